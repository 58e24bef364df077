#pragma once

#include "core/outliers/screen/floors.h"

namespace sonde::outliers {

// Fewer points than this say nothing of what is usual among them.
inline constexpr int least_points_to_judge = 50;

// What geometry alone says of a cloud.
struct Survey {
    explicit Survey(std::span<const Place> places, const Progress& progress = {});

    [[nodiscard]] int body_points(int slot) const;
    // The floor and the top of what is solid around a point.
    [[nodiscard]] Floors::Column column_at(int slot) const {
        return floors.at(tree.place(slot), level_for(spacing.area[slot]));
    }
    [[nodiscard]] bool is_low(int slot) const {
        return tree.place(slot).z() < column_at(slot).lowest.z() + spacing.area[slot];
    }

    Octree tree;
    Spacing spacing;
    std::vector<Part> parts;
    int least_solid_points = 0;  // The size from which a body counts as solid.
    Floors floors;
    // The slots, rising, that the screen does not clear: lonely points, and bodies that lie apart from what is solid.
    std::vector<int> doubtful;
};

}  // namespace sonde::outliers
