#include "core/outliers/detection/tiles.h"

#include "core/base/batch.h"
#include "core/base/numbers.h"
#include "core/outliers/formats/cloud_files.h"
#include "core/outliers/formats/las_layout.h"
#include "core/outliers/octree.h"

namespace sonde::outliers {
namespace {

using Area = Eigen::AlignedBox2f;

// As far as the network looks in a cloud of ordinary density.
constexpr float rim_m = 64.0F;
constexpr std::int64_t most_kept_points = 30'000'000;

Area widened(const Area& area, float margin_m) {
    return {(area.min().array() - margin_m).matrix(), (area.max().array() + margin_m).matrix()};
}

Area area_of(const Eigen::AlignedBox3d& bounds, const Frame& frame) {
    return bounds.isEmpty() ? Area()
                            : Area(frame.to_local(bounds.min()).head<2>(), frame.to_local(bounds.max()).head<2>());
}

// Of nearly all its points, since a stray may lie anywhere.
Eigen::AlignedBox3d usual_bounds(const Cloud& cloud) {
    if (cloud.size() == 0) return {};
    Extent extent;
    for (int axis = 0; axis < 3; ++axis) {
        const auto values = cloud.places | std::views::stride(cloud.size() / 20'000 + 1) |
                            std::views::transform([&](const Place& place) { return place[axis]; }) |
                            std::ranges::to<std::vector>();
        std::tie(extent.min()[axis], extent.max()[axis]) = std::pair(quantile(values, 0.002), quantile(values, 0.998));
    }
    return {cloud.frame.to_file(extent.min()), cloud.frame.to_file(extent.max())};
}

bool are_scans_of_one_place(const Area& one, const Area& other) {
    return one.intersects(other) && one.intersection(other).volume() >= 0.5F * std::min(one.volume(), other.volume());
}

// Tiles with a buffer repeat each other's points.
void add_new_points(const Cloud& rim, const Area& wanted, int own_points, Cloud& cloud) {
    std::vector<std::pair<Place, Echo>> offered;
    Area reach;
    for (const auto& [its_place, echo] : std::views::zip(rim.places, rim.echoes)) {
        if (const Place place = cloud.frame.to_local(rim.frame.to_file(its_place)); wanted.contains(place.head<2>()))
            reach.extend(offered.emplace_back(place, echo).first.head<2>());
    }
    const Octree own(cloud.places | std::views::take(own_points) |
                     std::views::filter([&](const Place& place) { return reach.contains(place.head<2>()); }) |
                     std::ranges::to<std::vector>());
    for (std::array<Octree::Near, 1> twin; const auto& [place, echo] : offered) {
        if (!own.nearest(place, twin, {.skips_same_place = false, .reach = 1e-3F}).empty()) continue;
        cloud.places.push_back(place);
        cloud.echoes.push_back(echo);
    }
}

}  // namespace

Eigen::AlignedBox3d Tiles::bounds_of(const Source& source) {
    const Path& path = source.files.front().path;
    if (!bounds_.contains(path)) {
        bounds_[path] = {};
        Failures().attempt([&] {
            if (!is_las_file(path)) return static_cast<void>(rim_of(source));
            const LasLayout layout = read_las_layout(path);
            bounds_[path] = {layout.triple(las_field::bounds + 8, 16), layout.triple(las_field::bounds, 16)};
        });
    }
    return bounds_[path];
}

const Cloud& Tiles::rim_of(const Source& source) {
    const auto found = rims_.find(source.files.front().path);
    return found != rims_.end() ? found->second
                                : keep_rim(source, read_cloud(verified_paths(source).front(), source.settings));
}

const Cloud& Tiles::keep_rim(const Source& source, const Cloud& cloud) {
    if (std::ranges::fold_left(rims_ | std::views::values | std::views::transform(&Cloud::size), std::int64_t{0},
                               std::plus()) > most_kept_points)
        rims_.clear();
    // Tiles may overlap by a buffer, which the rim must reach past.
    Cloud rim{.frame = cloud.frame, .bounds = usual_bounds(cloud)};
    const Area inside = widened(area_of(rim.bounds, cloud.frame), -1.5F * rim_m);
    for (int index = 0; index < cloud.size(); ++index) {
        if (inside.contains(cloud.places[index].head<2>())) continue;
        rim.places.push_back(cloud.places[index]);
        rim.echoes.push_back(cloud.echo(index));
    }
    bounds_[source.files.front().path] = rim.bounds;
    return rims_[source.files.front().path] = std::move(rim);
}

void Tiles::add_context(const Source& source, Cloud& cloud, const Progress& progress) {
    const Area own = area_of(usual_bounds(cloud), cloud.frame);
    const Area wanted = widened(own, rim_m);
    const int own_points = cloud.size();
    std::vector<const Source*> neighbours;
    for (const Source& other : all_) {
        if (other.files != source.files && wanted.intersects(area_of(bounds_of(other), cloud.frame)))
            neighbours.push_back(&other);
    }
    if (neighbours.empty()) return;
    keep_rim(source, cloud);
    cloud.echoes.resize(own_points);
    Failures failures;
    for (const Source* neighbour : neighbours) {
        progress.report(0.0);
        failures.attempt([&] {
            const Cloud& rim = rim_of(*neighbour);
            if (!are_scans_of_one_place(own, area_of(rim.bounds, cloud.frame)))
                add_new_points(rim, wanted, own_points, cloud);
        });
    }
    for (const Text& text : failures.texts())
        progress.note({"{} is judged without a neighbour. {}", source.name, text.str()});
}

}  // namespace sonde::outliers
