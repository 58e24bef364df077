#include "core/outliers/detection/tiles.h"

#include "core/base/batch.h"
#include "core/outliers/formats/cloud_files.h"
#include "core/outliers/formats/las_layout.h"

namespace sonde::outliers {
namespace {

using Area = Eigen::AlignedBox2f;

// As far as the network looks in a cloud of ordinary density.
constexpr float rim_m = 64.0F;
constexpr std::int64_t most_kept_points = 30'000'000;

Area area_of(const Eigen::AlignedBox3d& bounds, const Frame& frame, float margin_m) {
    if (bounds.isEmpty()) return {};
    return {(frame.to_local(bounds.min()).head<2>().array() - margin_m).matrix(),
            (frame.to_local(bounds.max()).head<2>().array() + margin_m).matrix()};
}

// Two scans of the same ground are no tiles.
bool adjoin(const Area& one, const Area& other) {
    if (one.isEmpty() || other.isEmpty() || one.exteriorDistance(other) > rim_m) return false;
    return !one.intersects(other) || one.intersection(other).volume() < 0.5F * std::min(one.volume(), other.volume());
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
    const Area inside = area_of(cloud.bounds, cloud.frame, -1.5F * rim_m);
    Cloud rim{.frame = cloud.frame};
    for (int index = 0; index < cloud.size(); ++index) {
        if (inside.contains(cloud.places[index].head<2>())) continue;
        rim.places.push_back(cloud.places[index]);
        rim.echoes.push_back(cloud.echo(index));
    }
    bounds_[source.files.front().path] = cloud.bounds;
    return rims_[source.files.front().path] = std::move(rim);
}

void Tiles::add_context(const Source& source, Cloud& cloud, const Progress& progress) {
    const Area own = area_of(cloud.bounds, cloud.frame, 0.0F);
    const Area wanted = area_of(cloud.bounds, cloud.frame, rim_m);
    std::vector<const Source*> neighbours;
    for (const Source& other : all_) {
        if (other.files != source.files && adjoin(own, area_of(bounds_of(other), cloud.frame, 0.0F)))
            neighbours.push_back(&other);
    }
    if (neighbours.empty()) return;
    keep_rim(source, cloud);
    cloud.echoes.resize(cloud.size());
    Failures failures;
    for (const Source* neighbour : neighbours) {
        progress.report(0.0);
        failures.attempt([&] {
            const Cloud& rim = rim_of(*neighbour);
            for (const auto& [its_place, echo] : std::views::zip(rim.places, rim.echoes)) {
                const Place place = cloud.frame.to_local(rim.frame.to_file(its_place));
                const bool is_within = (place.head<2>().array() > own.min().array()).all() &&
                                       (place.head<2>().array() < own.max().array()).all();
                if (is_within || !wanted.contains(place.head<2>())) continue;
                cloud.places.push_back(place);
                cloud.echoes.push_back(echo);
            }
        });
    }
    for (const Text& text : failures.texts())
        progress.note({"{} is judged without a neighbour. {}", source.name, text.str()});
}

}  // namespace sonde::outliers
