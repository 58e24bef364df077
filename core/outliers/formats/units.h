#pragma once

#include <optional>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/outliers/cloud.h"

namespace sonde::outliers {

// What a file says of its coordinates.
struct Units {
    std::string system;
    bool is_in_degrees = false;
    bool is_geocentric = false;
    std::optional<double> plan_m;
    std::optional<double> height_m;
};

// The coordinates cannot be turned into metres until a setting says how.
class UnitError : public Error {
public:
    using Error::Error;
};

// What cannot be understood is left unsaid.
[[nodiscard]] Units units_of_wkt(const std::string& wkt);
[[nodiscard]] Units units_of_geotiff(std::string_view key_directory);

// With its origin near the middle of the sample, which is some of the file's coordinates.
[[nodiscard]] Frame frame_for(Units units, const Settings& settings, std::span<const Eigen::Vector3d> sample,
                              const Path& path);

}  // namespace sonde::outliers
