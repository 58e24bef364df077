#include "core/outliers/formats/units.h"

#include <cpl_error.h>
#include <ogr_spatialref.h>

#include <numbers>

#include "core/base/byte_reader.h"
#include "core/base/numbers.h"
#include "core/outliers/outlier_settings.h"

namespace sonde::outliers {
namespace {

struct NamedUnit {
    std::string_view choice;
    std::string_view plural;
    int epsg_code = 0;
    double metres = 1.0;
};

constexpr std::array named_units{NamedUnit{"metre", "metres", 9001, 1.0}, NamedUnit{"foot", "feet", 9002, 0.3048},
                                 NamedUnit{"us-foot", "US survey feet", 9003, 1200.0 / 3937.0}};

std::optional<double> metres_where(const auto& key, auto member) {
    const auto found = std::ranges::find(named_units, key, member);
    return found == named_units.end() ? std::nullopt : std::optional(found->metres);
}

std::string name_of_unit(double metres) {
    const auto found =
        std::ranges::find_if(named_units, [&](const NamedUnit& unit) { return std::abs(unit.metres - metres) < 1e-8; });
    return found == named_units.end() ? std::format("units of {:g} m", metres) : std::string(found->plural);
}

Units units_of(const OGRSpatialReference& system) {
    if (system.IsEmpty()) return {};
    Units units{system.GetName() != nullptr ? system.GetName() : "", system.IsGeographic() != 0,
                system.IsGeocentric() != 0};
    if (system.IsProjected() != 0 || system.IsLocal() != 0) units.plan_m = system.GetLinearUnits();
    if (system.IsVertical() != 0) units.height_m = system.GetTargetLinearUnits("VERT_CS");
    return units;
}

Units units_of_epsg(int code) {
    constexpr int user_defined = 32767;
    OGRSpatialReference system;
    if (code > 0 && code < user_defined) system.importFromEPSG(code);
    return units_of(system);
}

// Degrees beside heights in metres make a needle.
bool looks_like_degrees(std::span<const Eigen::Vector3d> sample) {
    Eigen::AlignedBox3d box;
    for (const Eigen::Vector3d& place : sample) box.extend(place);
    const double width = box.sizes().head<2>().maxCoeff();
    return width > 0.0 && width < 1.0 && box.sizes().z() > 50.0 * width &&
           box.center().head<2>().cwiseAbs().maxCoeff() <= 360.0;
}

// On the WGS 84 ellipsoid.
Eigen::Vector2d metres_per_degree(double latitude_deg) {
    constexpr double radians = std::numbers::pi / 180.0;
    constexpr double eccentricity_squared = 6.69437999e-3;
    const double flattening = 1.0 - eccentricity_squared * squared(std::sin(latitude_deg * radians));
    const double along_equator_m = 6378137.0 * radians / std::sqrt(flattening);
    return {along_equator_m * std::max(1e-3, std::cos(latitude_deg * radians)),
            along_equator_m * (1.0 - eccentricity_squared) / flattening};
}

}  // namespace

Units units_of_wkt(const std::string& wkt) {
    const CPLErrorHandlerPusher quiet(CPLQuietErrorHandler);
    OGRSpatialReference system;
    system.importFromWkt(wkt.c_str());
    return units_of(system);
}

Units units_of_geotiff(std::string_view key_directory) {
    enum Key : std::uint16_t {
        model = 1024,
        geographic = 2048,
        projected = 3072,
        plan_unit = 3076,
        vertical = 4096,
        height_unit = 4099
    };
    const CPLErrorHandlerPusher quiet(CPLQuietErrorHandler);
    const ByteReader reader(key_directory, {});
    std::map<int, int> values;
    for (std::size_t entry = 8; entry + 8 <= key_directory.size(); entry += 8) {
        if (reader.at<std::uint16_t>(entry + 2) == 0)
            values[reader.at<std::uint16_t>(entry)] = reader.at<std::uint16_t>(entry + 6);
    }
    const bool is_geographic = values[model] == 2 && values[projected] == 0;
    Units units = units_of_epsg(values[is_geographic ? geographic : projected]);
    units.is_in_degrees = units.is_in_degrees || is_geographic;
    units.is_geocentric = values[model] == 3;
    if (const auto stated = metres_where(values[plan_unit], &NamedUnit::epsg_code)) units.plan_m = stated;
    units.height_m = metres_where(values[height_unit], &NamedUnit::epsg_code).or_else([&] {
        return units_of_epsg(values[vertical]).height_m;
    });
    return units;
}

Frame frame_for(Units units, const Settings& settings, std::span<const Eigen::Vector3d> sample, const Path& path) {
    // Tiles of one survey get origins that differ by whole cells of any size that is used.
    constexpr double origin_step_m = 256.0;
    Eigen::Vector3d middle;
    for (int axis = 0; axis < 3; ++axis)
        middle[axis] =
            median(sample | std::views::transform([&](const Eigen::Vector3d& place) { return place[axis]; }) |
                   std::ranges::to<std::vector>());

    if (const std::string plan = settings.text(setting::unit); plan != "file") {
        units.is_in_degrees = plan == "degree";
        units.plan_m = metres_where(plan, &NamedUnit::choice);
    } else if (units.is_geocentric) {
        throw UnitError("{}: its coordinates are geocentric, so z is not up. Reproject it first.", path);
    } else if (!units.is_in_degrees && !units.plan_m && looks_like_degrees(sample)) {
        throw UnitError(
            "{}: it names no reference system, and x and y look like degrees. Set unit to say what they are.", path);
    }
    if (units.is_in_degrees && std::abs(middle.y()) > 90.0)
        throw UnitError("{}: x and y are said to be degrees, but {} is no latitude. Set unit to say what they are.",
                        path, middle.y());
    if (const auto height = metres_where(settings.text(setting::height_unit), &NamedUnit::choice))
        units.height_m = height;

    Frame frame{.is_in_degrees = units.is_in_degrees};
    const double plan_m = units.is_in_degrees ? 1.0 : units.plan_m.value_or(1.0);
    frame.metres_per_unit = {plan_m, plan_m, units.height_m.value_or(plan_m)};
    if (!(frame.metres_per_unit.minCoeff() > 0.0))
        throw UnitError("{}: its reference system has a unit of no length. Set unit and height_unit.", path);
    if (units.is_in_degrees) frame.metres_per_unit.head<2>() = metres_per_degree(middle.y());
    frame.origin = (middle.array() * frame.metres_per_unit.array() / origin_step_m).round() * origin_step_m /
                   frame.metres_per_unit.array();
    frame.description = std::format(
        "{}; x and y {}in {}, z {}in {}", units.system.empty() ? "No named reference system" : units.system,
        units.is_in_degrees || units.plan_m ? "" : "assumed ", units.is_in_degrees ? "degrees" : name_of_unit(plan_m),
        units.height_m ? "" : "assumed ", name_of_unit(frame.metres_per_unit.z()));
    return frame;
}

}  // namespace sonde::outliers
