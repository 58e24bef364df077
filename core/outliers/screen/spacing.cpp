#include "core/outliers/screen/spacing.h"

#include "core/base/blocks.h"
#include "core/base/numbers.h"

namespace sonde::outliers {
namespace {

constexpr int patch_points = 64;
constexpr int least_for_median = 8;
constexpr int area_points = 600;
constexpr float far_m = 1e12F;
constexpr float least_spacing_m = 1e-4F;
// In spacings of the patch, of the nearest points, and of the area.
constexpr float suspect_ratio = 1.9F;
constexpr float lonely_ratio = 2.0F;
constexpr float lonely_in_area_ratio = 5.0F;
// Keeps a large sheet of noise from being its own measure.
constexpr float widest_area_ratio = 4.0F;

// A cell small enough to compare all of its points with each other.
struct Patch {
    Interval members;  // As slots.
    Interval area;
    float median_m = 0.0F;  // Zero if it has too few points to tell.
    float area_m = 0.0F;
};

void collect_patches(const Octree& tree, const Octree::Cell& cell, Interval area, std::vector<Patch>& patches) {
    if (cell.members.size() >= area_points) area = cell.members;
    if (cell.members.size() > patch_points && cell.children > 0) {
        for (const Octree::Cell& child : tree.children(cell)) collect_patches(tree, child, area, patches);
        return;
    }
    for (int first = cell.members.first; first < cell.members.end; first += patch_points)
        patches.push_back({{first, std::min(cell.members.end, first + patch_points)}, area});
}

// Points in the very same place do not count as each other's neighbours.
void measure_patch(std::span<const Octree::Item> items, std::span<float> spacing, Patch& patch) {
    using Lanes = Eigen::Array<float, 8, 1>;
    const int count = static_cast<int>(items.size());
    for (int first = 0; first < count; first += Lanes::SizeAtCompileTime) {
        Eigen::Array<float, 8, 3> own;
        for (int lane = 0; lane < own.rows(); ++lane) own.row(lane) = items[std::min(first + lane, count - 1)].place;
        Lanes nearest = Lanes::Constant(far_m * far_m);
        Lanes second = nearest;
        Lanes third = nearest;
        for (const Octree::Item& other : items) {
            Lanes distance = (own.col(0) - other.place.x()).square() + (own.col(1) - other.place.y()).square() +
                             (own.col(2) - other.place.z()).square();
            distance = distance.max(far_m * far_m - distance * 1e36F);
            third = third.min(second.max(distance));
            second = second.min(nearest.max(distance));
            nearest = nearest.min(distance);
        }
        third = third.sqrt();
        std::copy_n(third.begin(), std::min(8, count - first), spacing.begin() + first);
    }
    if (count < least_for_median) return;
    std::array<float, 7> some{};
    for (std::size_t index = 0; index < some.size(); ++index)
        some[index] = spacing[(2 * index + 1) * count / (2 * some.size())];
    std::ranges::sort(some);
    if (some[3] < 0.5F * far_m) patch.median_m = std::max(some[3], least_spacing_m);
}

void measure_areas(std::span<Patch> patches, float typical_m) {
    std::vector<Eigen::Array2d> sums{Eigen::Array2d::Zero()};
    for (const Patch& patch : patches)
        sums.emplace_back(sums.back() + (patch.median_m > 0.0F
                                             ? Eigen::Array2d(std::log(patch.median_m), 1.0) * patch.members.size()
                                             : Eigen::Array2d::Zero().eval())
                                            .eval());
    const auto sum_before = [&](int slot) {
        return sums[std::ranges::lower_bound(patches, slot, {},
                                             [](const Patch& patch) { return patch.members.first; }) -
                    patches.begin()];
    };
    for (const Patch* previous = nullptr; Patch& patch : patches) {
        if (previous != nullptr && previous->area == patch.area) {
            patch.area_m = previous->area_m;
        } else {
            const Eigen::Array2d sum = sum_before(patch.area.end) - sum_before(patch.area.first);
            patch.area_m = sum[1] > 0.0
                               ? std::min(static_cast<float>(std::exp(sum[0] / sum[1])), widest_area_ratio * typical_m)
                               : typical_m;
        }
        previous = &patch;
    }
}

struct Suspect {
    int slot = 0;
    float spacing_m = 0.0F;
    float area_m = 0.0F;
    bool is_lonely = false;
};

Suspect look_closer(const Octree& tree, const Spacing& spacing, int slot, float usual_m) {
    std::array<Octree::Near, 7> buffer;
    const float reach = spacing.own[slot] * 1.001F;
    std::span<const Octree::Near> found = tree.nearest(tree.place(slot), std::span(buffer).first(3), {.reach = reach});
    const float own_m = found.size() == 3 ? std::sqrt(found.back().distance_squared) : far_m;
    if (own_m <= suspect_ratio * usual_m) return {slot, own_m, spacing.area[slot], false};
    found = tree.nearest(tree.place(slot), buffer, {});
    // The cell around a lone point may hold only others like it, with the surface just across its border.
    const float area_m =
        std::min(spacing.area[slot], spacing.area[found.empty() ? slot : found[found.size() / 2].slot]);
    const auto closer = std::ranges::count_if(
        found, [&](const Octree::Near& near) { return lonely_ratio * spacing.own[near.slot] < own_m; });
    const bool is_lonely = own_m > lonely_in_area_ratio * area_m || 2 * closer >= std::ssize(found) - 1;
    return {slot, own_m, is_lonely ? area_m : spacing.area[slot], is_lonely};
}

}  // namespace

Spacing measure_spacing(const Octree& tree, const Progress& progress) {
    constexpr int block_patches = 512;
    std::vector<Patch> patches;
    collect_patches(tree, tree.root(), tree.root().members, patches);
    const int count = static_cast<int>(patches.size());
    Spacing spacing{std::vector<float>(tree.size())};
    parallel_blocks(
        count, block_patches,
        [&](Interval block) {
            for (Patch& patch : std::span(patches).subspan(block.first, block.size()))
                measure_patch(tree.items().subspan(patch.members.first, patch.members.size()),
                              std::span(spacing.own).subspan(patch.members.first, patch.members.size()), patch);
        },
        progress.part(0.0, 0.3));

    auto medians = patches | std::views::transform(&Patch::median_m) | std::ranges::to<std::vector>();
    std::erase(medians, 0.0F);
    if (!medians.empty()) spacing.typical = median(std::move(medians));
    measure_areas(patches, spacing.typical);
    spacing.area.reserve(tree.size());
    for (const Patch& patch : patches) spacing.area.insert(spacing.area.end(), patch.members.size(), patch.area_m);

    std::vector<std::vector<Suspect>> suspects(count / block_patches + 1);
    parallel_blocks(
        count, block_patches,
        [&](Interval block) {
            for (const Patch& patch : std::span(patches).subspan(block.first, block.size())) {
                const float usual_m =
                    std::min({patch.median_m > 0.0F ? patch.median_m : far_m, patch.area_m, 1.5F * spacing.typical});
                for (int slot = patch.members.first; slot < patch.members.end; ++slot) {
                    if (spacing.own[slot] > suspect_ratio * usual_m)
                        suspects[block.first / block_patches].push_back(look_closer(tree, spacing, slot, usual_m));
                }
            }
        },
        progress.part(0.3, 1.0));
    for (const Suspect& suspect : suspects | std::views::join) {
        spacing.own[suspect.slot] = suspect.spacing_m;
        spacing.area[suspect.slot] = suspect.area_m;
        if (suspect.is_lonely) spacing.lonely.push_back(suspect.slot);
    }
    return spacing;
}

}  // namespace sonde::outliers
