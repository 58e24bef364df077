#pragma once

#include "core/outliers/screen/spacing.h"

namespace sonde::outliers {

// A few points that lie close together, and the size of the body that such parts make where they nearly touch.
struct Part {
    Extent box;
    Interval members;  // As slots.
    int body_points = 0;
};

// They cover all slots, in order.
[[nodiscard]] std::vector<Part> find_parts(const Octree& tree, const Spacing& spacing, const Progress& progress);

}  // namespace sonde::outliers
