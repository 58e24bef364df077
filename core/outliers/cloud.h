#pragma once

#include <Eigen/Geometry>
#include <span>
#include <string>
#include <vector>

#include "core/base/settings.h"
#include "core/outliers/classes.h"
#include "core/review/finding.h"

namespace sonde::outliers {

// In metres from a cloud's origin.
using Place = Eigen::Vector3f;
using Extent = Eigen::AlignedBox3f;

inline constexpr std::int64_t limit_points = 500'000'000;

// How a file's coordinates relate to metres.
struct Frame {
    Eigen::Vector3d origin = Eigen::Vector3d::Zero();  // In the file's units.
    Eigen::Vector3d metres_per_unit = Eigen::Vector3d::Ones();
    // A LAS file's coordinates lie on a lattice. Other files have no step.
    Eigen::Vector3d step = Eigen::Vector3d::Zero();
    Eigen::Vector3d step_offset = Eigen::Vector3d::Zero();
    bool is_in_degrees = false;
    std::string description;  // The reference system and its units, and what was assumed.

    [[nodiscard]] Place to_local(const Eigen::Vector3d& file) const {
        return (file - origin).cwiseProduct(metres_per_unit).cast<float>();
    }
    [[nodiscard]] Eigen::Vector3d to_file(const Place& place) const;
    // The height of the origin.
    [[nodiscard]] float datum_m() const { return static_cast<float>(origin.z() * metres_per_unit.z()); }
};

// Which of a pulse's returns a point is.
enum class Echo : std::uint8_t { unknown, only, not_last, last };

[[nodiscard]] Echo echo_of(int number, int of);

using Colour = std::array<std::uint16_t, 3>;

// A file's points in its own order. An attribute that the file lacks is empty.
struct Cloud {
    std::string format;
    Frame frame;
    Eigen::AlignedBox3d bounds;  // In the file's coordinates.
    Legend legend = Legend::asprs;
    std::vector<Place> places;
    std::vector<Echo> echoes;
    std::vector<std::uint8_t> classes;
    std::vector<std::uint8_t> withheld;
    std::vector<std::uint16_t> intensities;
    std::vector<Colour> colours;

    [[nodiscard]] int size() const { return static_cast<int>(places.size()); }
    // Points that were added for context have no attributes.
    [[nodiscard]] Echo echo(int index) const { return index < std::ssize(echoes) ? echoes[index] : Echo::unknown; }
    // For indices that rise.
    [[nodiscard]] Region region(std::span<const int> indices) const;
};

// For each point, whether the file itself calls it noise.
[[nodiscard]] std::vector<bool> already_marked(const Cloud& cloud, const Settings& settings);

}  // namespace sonde::outliers
