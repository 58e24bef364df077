#include "core/outliers/projection.h"

namespace sonde::outliers {
namespace {

// Its edges are sorted into level bands, so that a long lasso costs little more for each point than a box.
class Outline {
public:
    explicit Outline(std::span<const Eigen::Vector2f> corners) {
        for (const Eigen::Vector2f& corner : corners) box.extend(corner);
        for (std::size_t index = 0; index < corners.size(); ++index) {
            const Edge edge(corners[index], corners[(index + 1) % corners.size()]);
            const auto [first, last] = std::minmax({band_of(edge.first.y()), band_of(edge.second.y())});
            for (int band = first; band <= last; ++band) bands_[band].push_back(edge);
        }
    }

    // By the winding number, so that a lasso may overshoot its start.
    [[nodiscard]] bool contains(const Eigen::Vector2f& point) const {
        int turns = 0;
        for (const auto& [from, to] : bands_[band_of(point.y())]) {
            if ((from.y() > point.y()) == (to.y() > point.y())) continue;
            if (point.x() < std::lerp(from.x(), to.x(), (point.y() - from.y()) / (to.y() - from.y())))
                turns += to.y() > from.y() ? 1 : -1;
        }
        return turns != 0;
    }

    Eigen::AlignedBox2f box;

private:
    using Edge = std::pair<Eigen::Vector2f, Eigen::Vector2f>;
    static constexpr int band_count = 256;

    [[nodiscard]] int band_of(float y) const {
        return std::clamp(static_cast<int>((y - box.min().y()) / (box.sizes().y() + 1e-9F) * band_count), 0,
                          band_count - 1);
    }

    std::array<std::vector<Edge>, band_count> bands_;
};

}  // namespace

Projection Projection::plan(const Place& corner) {
    return {Eigen::Affine3f(Eigen::Translation3f(-corner.x(), -corner.y(), 0.0F))};
}

Projection Projection::profile(const Place& from, const Place& to, float reach_m, float datum_m) {
    const Place start(from.x(), from.y(), -datum_m);
    const Place run(to.x() - from.x(), to.y() - from.y(), 0.0F);
    const Place along = run.squaredNorm() > 0.0F ? run.normalized() : Place::UnitX();
    Projection projection;
    projection.to_view.linear() << along.transpose(), Place::UnitZ().transpose(),
        along.cross(Place::UnitZ()).transpose();
    projection.to_view.translate(-start);
    projection.limits = {Place(0.0F, -1e30F, -reach_m), Place(run.norm(), 1e30F, reach_m)};
    return projection;
}

Extent Projection::shown(const Octree& tree) const {
    Extent found;
    if (tree.size() == 0) return found;
    tree.visit(tree.root(), [&](const Octree::Cell& cell) {
        const Extent box = of(cell.box);
        if (!limits.intersects(box) || found.contains(box.intersection(limits))) return false;
        if (limits.contains(box)) found.extend(box);
        for (const Octree::Item& item : cell.children == 0 ? tree.items(cell) : std::span<const Octree::Item>()) {
            if (const Place place = to_view * item.place; limits.contains(place)) found.extend(place);
        }
        return !limits.contains(box);
    });
    return found;
}

std::vector<int> slots_inside(const Octree& tree, Projection projection, std::span<const Eigen::Vector2f> outline) {
    std::vector<int> slots;
    if (outline.size() < 3 || tree.size() == 0) return slots;
    const Outline shape(outline);
    projection.limits.clamp({Place(shape.box.min().x(), shape.box.min().y(), -1e30F),
                             Place(shape.box.max().x(), shape.box.max().y(), 1e30F)});
    tree.visit(tree.root(), [&](const Octree::Cell& cell) {
        if (!projection.limits.intersects(projection.of(cell.box))) return false;
        for (int slot = cell.members.first; cell.children == 0 && slot < cell.members.end; ++slot) {
            if (const Place place = projection.to_view * tree.place(slot);
                projection.limits.contains(place) && shape.contains(place.head<2>()))
                slots.push_back(slot);
        }
        return true;
    });
    return slots;
}

}  // namespace sonde::outliers
