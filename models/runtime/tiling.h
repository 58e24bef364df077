#pragma once

#include <algorithm>
#include <vector>

namespace sonde::models {

// A stretch of one axis that is given to a network, and the middle of it whose answer is kept.
struct Tile {
    int first = 0;
    int end = 0;
    int first_kept = 0;
    int end_kept = 0;
};

// Tiles of at most `size` cells whose kept parts cover the axis once, with `halo` cells of context on inner sides.
[[nodiscard]] inline std::vector<Tile> tiles_along(int count, int size, int halo) {
    std::vector<Tile> tiles;
    for (int kept = 0; kept < count; kept = tiles.back().end_kept) {
        const int first = std::max(0, kept - halo);
        const int end = std::min(count, first + size);
        tiles.push_back({first, end, kept, end == count ? end : end - halo});
    }
    return tiles;
}

}  // namespace sonde::models
