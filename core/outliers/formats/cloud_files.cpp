#include "core/outliers/formats/cloud_files.h"

#include "core/outliers/formats/columns.h"
#include "core/outliers/formats/las_layout.h"
#include "core/outliers/outlier_settings.h"

namespace sonde::outliers {

std::vector<std::string_view> cloud_extensions() {
    return {".las", ".laz", ".ply", ".e57", ".xyz", ".pts", ".txt", ".csv", ".asc"};
}

bool is_las_file(const Path& path) { return extension_of(path) == ".las" || extension_of(path) == ".laz"; }

void check_cloud_file(const Path& path) {
    if (!std::ranges::contains(cloud_extensions(), extension_of(path)))
        throw Error("{}: not a kind of point cloud that Sonde reads ({}).", path, joined(cloud_extensions()));
    if (is_las_file(path)) static_cast<void>(read_las_layout(path));
}

Cloud read_cloud(const Path& path, const Settings& settings, Purpose purpose, const Progress& progress) {
    constexpr double limit_reach_m = 1e9;
    if (!is_las_file(path)) check_cloud_file(path);  // The LAS reader parses the layout itself.
    Cloud cloud =
        is_las_file(path) ? read_las(path, settings, purpose, progress) : cloud_of(read_columns(path), settings, path);
    if (cloud.size() > 0 &&
        !(cloud.bounds.sizes().cwiseProduct(cloud.frame.metres_per_unit).maxCoeff() < limit_reach_m))
        throw Error("{}: its points lie more than a million kilometres apart, so its scale or its data is damaged.",
                    path);
    return cloud;
}

Json describe_cloud(const Path& path) {
    Cloud cloud;
    try {
        cloud = read_cloud(path, {});
    } catch (const UnitError& error) {
        cloud = read_cloud(path, Settings().set(setting::unit, "metre"));
        cloud.frame.description = error.what();
    }
    std::array<int, 256> counts{};
    for (const std::uint8_t code : cloud.classes) ++counts[code];
    Json description{{"format", cloud.format},
                     {"points", cloud.size()},
                     {"bounds", nullptr},
                     {"classes", Json::object()},
                     {"withheld", std::ranges::count(cloud.withheld, 1)},
                     {"units", cloud.frame.description}};
    for (const auto& [code, count] : counts | std::views::enumerate) {
        if (count > 0) description["classes"][std::to_string(code)] = count;
    }
    if (cloud.size() > 0) {
        for (const Eigen::Vector3d& corner : {cloud.bounds.min(), cloud.bounds.max()}) {
            for (const double value : corner) description["bounds"].push_back(value);
        }
    }
    return description;
}

}  // namespace sonde::outliers
