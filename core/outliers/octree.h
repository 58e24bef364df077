#pragma once

#include <limits>

#include "core/outliers/cloud.h"

namespace sonde::outliers {

// KPConv's pyramid of grids, the neighbour search and the levels of detail for drawing, in one. A cell of level L is
// 2^L metres wide and is split only while it holds many points. A slot is a point's place in the tree's own order.
class Octree {
public:
    static constexpr int finest_level = -12;

    struct Item {
        Place place;
        int index = 0;
    };
    struct Cell {
        Extent box;  // Of its points.
        Place centre;
        Interval members;  // As slots.
        int first_child = 0;
        std::uint8_t children = 0;
        std::int8_t level = 0;
    };
    struct Near {
        float distance_squared = 0.0F;
        int slot = 0;
        const Cell* cell = nullptr;  // Null for a single point.
    };
    struct Search {
        int level = finest_level - 1;  // Cells of this level count as one point each.
        bool skips_same_place = true;
        float reach = std::numeric_limits<float>::infinity();
    };

    Octree() = default;
    explicit Octree(std::vector<Item> items);
    explicit Octree(std::span<const Place> places);

    [[nodiscard]] std::span<const Item> items() const { return items_; }
    [[nodiscard]] std::span<const Item> items(const Cell& cell) const {
        return items().subspan(cell.members.first, cell.members.size());
    }
    [[nodiscard]] std::span<const Cell> children(const Cell& cell) const {
        return std::span(cells_).subspan(cell.first_child, cell.children);
    }
    [[nodiscard]] int size() const { return static_cast<int>(items_.size()); }
    [[nodiscard]] const Cell& root() const { return cells_.front(); }
    [[nodiscard]] const Place& place(int slot) const { return items_[slot].place; }
    [[nodiscard]] const Place& place(const Near& near) const {
        return near.cell != nullptr ? near.cell->centre : place(near.slot);
    }

    // Fills the buffer with the nearest points, the nearest first, and returns the part that it filled.
    std::span<Near> nearest(const Place& place, std::span<Near> buffer, const Search& search) const;

    // Goes into each cell for which `enter` returns true, in the order of slots.
    template <typename Enter>
    void visit(const Cell& cell, const Enter& enter) const {
        if (!enter(cell)) return;
        for (const Cell& child : children(cell)) visit(child, enter);
    }

private:
    struct Searcher;

    void split_level(Interval level, std::vector<Eigen::Vector3d>& corners);
    void measure(Cell& cell) const;

    std::vector<Item> items_;
    std::vector<Cell> cells_ = {Cell()};
};

[[nodiscard]] inline float gap_squared(const Extent& one, const Extent& other) {
    return (one.min() - other.max()).cwiseMax(other.min() - one.max()).cwiseMax(0.0F).squaredNorm();
}

}  // namespace sonde::outliers
