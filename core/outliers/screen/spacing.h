#pragma once

#include "core/base/progress.h"
#include "core/outliers/octree.h"

namespace sonde::outliers {

// How far apart points are, in metres and by slot. A point's spacing is the distance to its third neighbour.
struct Spacing {
    std::vector<float> own;   // Exact for lonely points, and a little too high for some others.
    std::vector<float> area;  // Typical of the several hundred points around.
    float typical = 1.0F;     // Of the whole cloud.
    std::vector<int>
        lonely;  // The slots, rising, of the points that are much further from their neighbours than those.
};

[[nodiscard]] Spacing measure_spacing(const Octree& tree, const Progress& progress);

// The level whose cells are five to ten spacings wide.
[[nodiscard]] inline int level_for(float spacing_m) { return std::ilogb(10.0F * spacing_m); }

}  // namespace sonde::outliers
