#pragma once

#include "core/base/json.h"
#include "core/outliers/formats/las_reader.h"

namespace sonde::outliers {

[[nodiscard]] std::vector<std::string_view> cloud_extensions();
[[nodiscard]] bool is_las_file(const Path& path);

// Throws if the start of the file shows that it cannot be read.
void check_cloud_file(const Path& path);

[[nodiscard]] Cloud read_cloud(const Path& path, const Settings& settings, Purpose purpose = Purpose::judging,
                               const Progress& progress = {});

// For `sonde info`.
[[nodiscard]] Json describe_cloud(const Path& path);

}  // namespace sonde::outliers
