#pragma once

#include "core/outliers/octree.h"

namespace sonde::outliers {

// A flat view of a cloud, in metres: x to the right, y up, and z towards the eye. It shows what lies within its limits.
struct Projection {
    Eigen::Affine3f to_view = Eigen::Affine3f::Identity();
    Extent limits{Place::Constant(-1e30F), Place::Constant(1e30F)};

    // From above, measured from a corner.
    [[nodiscard]] static Projection plan(const Place& corner);
    // From the side, along a line and within `reach_m` of it. Heights are raised by `datum_m`.
    [[nodiscard]] static Projection profile(const Place& from, const Place& to, float reach_m, float datum_m);

    [[nodiscard]] Extent of(const Extent& box) const { return box.transformed(to_view); }
    // What it shows of the tree, to within a cell at the limits.
    [[nodiscard]] Extent shown(const Octree& tree) const;

    bool operator==(const Projection& other) const {
        return to_view.matrix() == other.to_view.matrix() && limits.min() == other.limits.min() &&
               limits.max() == other.limits.max();
    }
};

// The rising slots of all the points that it shows inside the outline, however few of them are drawn.
[[nodiscard]] std::vector<int> slots_inside(const Octree& tree, Projection projection,
                                            std::span<const Eigen::Vector2f> outline);

}  // namespace sonde::outliers
