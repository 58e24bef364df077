#include "core/outliers/octree.h"

#include "core/base/blocks.h"
#include "core/base/numbers.h"

namespace sonde::outliers {
namespace {

constexpr int most_in_leaf = 16;
// A cell of the finest level may hold any number of points, but they are all in one place.
constexpr int most_searched_in_leaf = 64;
constexpr double aligned_m = 256.0;

// Without branches, which would be mispredicted half of the time.
int partition(std::span<Octree::Item> items, int first, int end, int axis, double middle) {
    const auto limit = static_cast<float>(middle);
    int below = first;
    for (int slot = first; slot < end; ++slot) {
        const Octree::Item item = items[slot];
        items[slot] = items[below];
        items[below] = item;
        below += item.place[axis] < limit ? 1 : 0;
    }
    return below;
}

std::vector<Octree::Item> numbered(std::span<const Place> places) {
    std::vector<Octree::Item> items;
    items.reserve(places.size());
    for (const Place& place : places) items.push_back({place, static_cast<int>(items.size())});
    return items;
}

}  // namespace

struct Octree::Searcher {
    const Octree& tree;
    Place place;
    std::span<Near> found;
    int level = 0;
    float least = 0.0F;
    float worst = 0.0F;
    std::size_t count = 0;

    void offer(const Near& near) {
        std::size_t position = count < found.size() ? count++ : count - 1;
        for (; position > 0 && found[position - 1].distance_squared > near.distance_squared; --position)
            found[position] = found[position - 1];
        found[position] = near;
        if (count == found.size()) worst = found.back().distance_squared;
    }

    void enter(const Cell& cell) {
        if (cell.level <= level) {
            if (const float distance = (cell.centre - place).squaredNorm(); distance < worst)
                offer({distance, cell.members.first, &cell});
            return;
        }
        if (cell.children == 0) {
            for (int slot = cell.members.first;
                 slot < std::min(cell.members.end, cell.members.first + most_searched_in_leaf); ++slot) {
                if (const float distance = (tree.place(slot) - place).squaredNorm();
                    distance < worst && distance > least)
                    offer({distance, slot});
            }
            return;
        }
        const std::span<const Cell> children = tree.children(cell);
        std::array<float, 8> gaps{};
        for (std::size_t child = 0; child < children.size(); ++child)
            gaps[child] = gap_squared(children[child].box, Extent(place));
        while (true) {
            std::size_t next = 0;
            for (std::size_t child = 1; child < children.size(); ++child)
                next = gaps[child] < gaps[next] ? child : next;
            if (!(gaps[next] < worst)) return;
            gaps[next] = std::numeric_limits<float>::infinity();
            enter(children[next]);
        }
    }
};

Octree::Octree(std::span<const Place> places) : Octree(numbered(places)) {}

Octree::Octree(std::vector<Item> items) : items_(std::move(items)) {
    if (items_.empty()) return;
    Extent all;
    for (const Item& item : items_) all.extend(item.place);
    std::vector<Eigen::Vector3d> corners{(all.min().cast<double>() / aligned_m).array().floor() * aligned_m};
    const double width = std::max(aligned_m, (all.max().cast<double>() - corners.front()).maxCoeff() * 1.001);
    cells_.reserve(items_.size() / 4);
    cells_.front() = {.members = {0, size()}, .level = static_cast<std::int8_t>(ceil_int(std::log2(width)))};

    std::vector<Interval> levels{{0, 1}};
    while (levels.back().size() > 0) {
        split_level(levels.back(), corners);
        levels.push_back({levels.back().end, static_cast<int>(cells_.size())});
    }
    for (const Interval& level : levels | std::views::reverse) {
        parallel_blocks(level.size(), 4096, [&](Interval block) {
            for (Cell& cell : std::span(cells_).subspan(level.first + block.first, block.size())) measure(cell);
        });
    }
}

void Octree::split_level(Interval level, std::vector<Eigen::Vector3d>& corners) {
    const int own_level = cells_[level.first].level;  // NOLINT(bugprone-signed-char-misuse): a number, not a letter.
    const double half = std::exp2(own_level - 1);
    std::vector<int> full;
    for (int number = level.first; number < level.end && own_level > finest_level; ++number) {
        if (cells_[number].members.size() > most_in_leaf) full.push_back(number);
    }
    std::vector<std::array<int, 9>> edges(full.size());
    const int count = static_cast<int>(full.size());
    parallel_blocks(count, count / 256 + 1, [&](Interval block) {
        for (int job = block.first; job < block.end; ++job) {
            std::array<int, 9>& edge = edges[job];
            edge.front() = cells_[full[job]].members.first;
            edge.back() = cells_[full[job]].members.end;
            for (int axis = 2, width = 8; axis >= 0; --axis, width /= 2) {
                const double middle = corners[full[job] - level.first][axis] + half;
                for (int start = 0; start < 8; start += width)
                    edge[start + width / 2] = partition(items_, edge[start], edge[start + width], axis, middle);
            }
        }
    });
    std::vector<Eigen::Vector3d> next_corners;
    for (const auto& [number, edge] : std::views::zip(full, edges)) {
        cells_[number].first_child = static_cast<int>(cells_.size());
        for (int octant = 0; octant < 8; ++octant) {
            if (edge[octant] == edge[octant + 1]) continue;
            ++cells_[number].children;
            cells_.push_back(
                {.members = {edge[octant], edge[octant + 1]}, .level = static_cast<std::int8_t>(own_level - 1)});
            next_corners.emplace_back(corners[number - level.first] +
                                      half * Eigen::Vector3d(octant & 1, octant >> 1 & 1, octant >> 2));
        }
    }
    corners = std::move(next_corners);
}

void Octree::measure(Cell& cell) const {
    Extent box;
    Eigen::Vector3d sum = Eigen::Vector3d::Zero();
    for (const Cell& child : children(cell)) {
        box.extend(child.box);
        sum += child.centre.cast<double>() * child.members.size();
    }
    for (const Item& item : cell.children == 0 ? items(cell) : std::span<const Item>()) {
        box.extend(item.place);
        sum += item.place.cast<double>();
    }
    cell.box = box;
    cell.centre = (sum / cell.members.size()).cast<float>();
}

std::span<Octree::Near> Octree::nearest(const Place& place, std::span<Near> buffer, const Search& search) const {
    Searcher searcher{
        *this, place, buffer, search.level, search.skips_same_place ? 0.0F : -1.0F, search.reach * search.reach};
    if (!items_.empty()) searcher.enter(root());
    return buffer.first(searcher.count);
}

}  // namespace sonde::outliers
