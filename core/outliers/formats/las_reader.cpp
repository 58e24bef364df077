#include "core/outliers/formats/las_reader.h"

#include "core/base/parallel.h"
#include "core/outliers/formats/laszip_access.h"

namespace sonde::outliers {

Cloud read_las(const Path& path, const Settings& settings, Purpose purpose, const Progress& progress) {
    constexpr int sample_points = 2000;
    const LasLayout layout = read_las_layout(path);
    const Eigen::Vector3d scales = layout.triple(las_field::scales);
    const Eigen::Vector3d offsets = layout.triple(las_field::offsets);
    const auto coordinates = [&](const LasPoint& point) -> Eigen::Vector3d {
        return Eigen::Vector3d(point.X, point.Y, point.Z).cwiseProduct(scales) + offsets;
    };
    std::vector<Eigen::Vector3d> sample;
    if (layout.count > 0) {
        read_las_points(layout, {0, std::min(layout.count, sample_points)}, laszip_DECOMPRESS_SELECTIVE_Z,
                        [&](int /*index*/, const LasPoint& point) { sample.push_back(coordinates(point)); });
    }
    Cloud cloud{layout.format(), frame_for(layout.units(), settings, sample, path)};
    cloud.frame.step = scales;
    cloud.frame.step_offset = offsets;

    const bool has_colour = std::ranges::contains(std::array{2, 3, 5, 7, 8, 10}, layout.point_format());
    const bool has_intensity = purpose == Purpose::viewing;
    cloud.places.resize(layout.count);
    cloud.echoes.resize(layout.count);
    cloud.classes.resize(layout.count);
    cloud.withheld.resize(layout.count);
    cloud.colours.resize(has_colour ? layout.count : 0);
    cloud.intensities.resize(has_intensity ? layout.count : 0);
    const std::uint32_t layers = laszip_DECOMPRESS_SELECTIVE_Z | laszip_DECOMPRESS_SELECTIVE_CLASSIFICATION |
                                 laszip_DECOMPRESS_SELECTIVE_FLAGS | laszip_DECOMPRESS_SELECTIVE_RGB |
                                 (has_intensity ? laszip_DECOMPRESS_SELECTIVE_INTENSITY : 0);
    const ClassField class_field(layout);
    const std::vector<Interval> groups = chunk_groups(layout.chunks);
    std::vector<Eigen::AlignedBox3d> bounds(groups.size());
    const auto read_group = [&](int group) {
        Eigen::AlignedBox3d box;
        const Interval points{layout.chunks[groups[group].first].first, layout.chunks[groups[group].end - 1].end};
        read_las_points(layout, points, layers, [&](int index, const LasPoint& point) {
            const Eigen::Vector3d place = coordinates(point);
            box.extend(place);
            cloud.places[index] = cloud.frame.to_local(place);
            cloud.echoes[index] = point.extended_point_type != 0
                                      ? echo_of(point.extended_return_number, point.extended_number_of_returns)
                                      : echo_of(point.return_number, point.number_of_returns);
            cloud.classes[index] = class_field.of(point);
            cloud.withheld[index] = class_field.is_withheld(point) ? 1 : 0;
            if (has_colour) cloud.colours[index] = {point.rgb[0], point.rgb[1], point.rgb[2]};
            if (has_intensity) cloud.intensities[index] = point.intensity;
        });
        bounds[group] = box;
    };
    parallel_for(static_cast<int>(groups.size()), read_group, progress);
    for (const Eigen::AlignedBox3d& box : bounds) cloud.bounds.extend(box);
    return cloud;
}

}  // namespace sonde::outliers
