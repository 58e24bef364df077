#include "core/outliers/detection/clusters.h"

#include "core/base/blocks.h"
#include "core/base/numbers.h"
#include "core/outliers/disjoint_sets.h"
#include "core/outliers/noise_kinds.h"

namespace sonde::outliers {

std::vector<Finding> clustered(const Cloud& cloud, const Survey& survey, std::span<const Scored> points) {
    constexpr float reach_in_spacings = 12.0F;
    // The further a sheet of noise is from everything, the thinner it may be and still be one thing to review.
    constexpr float reach_per_metre_apart = 0.3F;
    constexpr int most_links = 8;
    const int count = static_cast<int>(points.size());
    const Octree tree(points |
                      std::views::transform([&](const Scored& point) { return survey.tree.place(point.slot); }) |
                      std::ranges::to<std::vector>());
    std::vector<std::uint8_t> is_low(count);
    std::vector<std::array<int, most_links>> links(count);
    parallel_blocks(count, 1024, [&](Interval block) {
        for (int number = block.first; number < block.end; ++number) {
            const int slot = points[number].slot;
            const Place& place = survey.tree.place(slot);
            const Floors::Column column = survey.column_at(slot);
            const float apart_m = std::max(column.lowest.z() - place.z(), place.z() - column.top);
            const float reach =
                std::max(reach_in_spacings * survey.spacing.area[slot], reach_per_metre_apart * apart_m);
            std::array<Octree::Near, most_links> buffer;
            links[number].fill(number);
            for (const auto& [near, link] : std::views::zip(
                     tree.nearest(place, buffer, {.skips_same_place = false, .reach = reach}), links[number]))
                link = tree.items()[near.slot].index;
            is_low[number] = survey.is_low(slot) ? 1 : 0;
        }
    });
    DisjointSets sets(count);
    for (int number = 0; number < count; ++number) {
        for (const int other : links[number]) {
            if (is_low[other] == is_low[number]) sets.join(number, other);
        }
    }

    struct Member {
        int set = 0;
        int index = 0;
        float score = 0.0F;
    };
    std::vector<Member> members;
    members.reserve(count);
    for (const auto& [number, point] : points | std::views::enumerate)
        members.push_back({sets.root(static_cast<int>(number)), survey.tree.items()[point.slot].index, point.score});
    std::ranges::sort(members, {}, [](const Member& member) { return std::pair(member.set, member.index); });
    std::vector<Finding> findings;
    for (const auto set :
         members | std::views::chunk_by([](const Member& one, const Member& next) { return one.set == next.set; })) {
        const double sum = std::ranges::fold_left(set | std::views::transform(&Member::score), 0.0, std::plus());
        findings.push_back(
            {.label = outlier_label,
             .type = is_low[set.front().set] != 0 ? low_side : high_side,
             .confidence = rounded(sum / static_cast<double>(set.size()), 4),
             .shape = cloud.region(set | std::views::transform(&Member::index) | std::ranges::to<std::vector>())});
    }
    return findings;
}

}  // namespace sonde::outliers
