#include "core/outliers/screen/bodies.h"

#include "core/base/blocks.h"
#include "core/outliers/disjoint_sets.h"

namespace sonde::outliers {
namespace {

// In spacings.
constexpr float widest_gap = 4.0F;
constexpr float widest_leaf = 16.0F;
constexpr int block_parts = 2048;

bool is_part(const Octree::Cell& cell, const Spacing& spacing) {
    const float area_m = spacing.area[cell.members.first];
    if (cell.level <= std::max(level_for(area_m), Octree::finest_level)) return true;
    return cell.members.size() <= 32 && cell.box.sizes().squaredNorm() < widest_leaf * widest_leaf * area_m * area_m;
}

}  // namespace

std::vector<Part> find_parts(const Octree& tree, const Spacing& spacing, const Progress& progress) {
    std::vector<Part> parts;
    if (tree.size() == 0) return parts;
    std::vector<int> part_of(tree.size());  // At each part's first slot.
    const auto add = [&](const Extent& box, Interval slots) {
        part_of[slots.first] = static_cast<int>(parts.size());
        parts.push_back({box, slots});
    };
    tree.visit(tree.root(), [&](const Octree::Cell& cell) {
        if (is_part(cell, spacing)) {
            add(cell.box, cell.members);
            return false;
        }
        for (int slot = cell.members.first; cell.children == 0 && slot < cell.members.end; ++slot)
            add(Extent(tree.place(slot)), {slot, slot + 1});
        return true;
    });

    const int count = static_cast<int>(parts.size());
    std::vector<std::vector<std::pair<int, int>>> links(count / block_parts + 1);
    parallel_blocks(
        count, block_parts,
        [&](Interval block) {
            auto& found = links[block.first / block_parts];
            for (int number = block.first; number < block.end; ++number) {
                const Part& part = parts[number];
                const float gap_m = widest_gap * spacing.area[part.members.first];
                const auto is_near = [&](const Extent& box) { return gap_squared(box, part.box) <= gap_m * gap_m; };
                tree.visit(tree.root(), [&](const Octree::Cell& cell) {
                    if (cell.members.first >= part.members.first || !is_near(cell.box)) return false;
                    if (parts[part_of[cell.members.first]].members.end == cell.members.end) {
                        found.emplace_back(number, part_of[cell.members.first]);
                        return false;
                    }
                    for (int slot = cell.members.first; cell.children == 0 && slot < cell.members.end; ++slot) {
                        if (is_near(Extent(tree.place(slot)))) found.emplace_back(number, part_of[slot]);
                    }
                    return true;
                });
            }
        },
        progress);

    DisjointSets bodies(count);
    for (const auto& [one, other] : links | std::views::join) bodies.join(one, other);
    for (int number = 0; number < count; ++number)
        parts[bodies.root(number)].body_points += parts[number].members.size();
    for (int number = 0; number < count; ++number) parts[number].body_points = parts[bodies.root(number)].body_points;
    return parts;
}

}  // namespace sonde::outliers
