#include "core/outliers/detection/baselines.h"

#include "core/base/blocks.h"
#include "core/base/numbers.h"
#include "core/outliers/outlier_settings.h"

namespace sonde::outliers {
namespace {

// One value for each slot, from its nearest points, itself included.
template <typename Value>
std::vector<float> from_nearest(const Octree& tree, int count, float reach, const Progress& progress,
                                const Value& value_of) {
    std::vector<float> values(tree.size());
    parallel_blocks(
        tree.size(), 4096,
        [&](Interval block) {
            std::vector<Octree::Near> buffer(count);
            for (int slot = block.first; slot < block.end; ++slot)
                values[slot] =
                    value_of(tree.nearest(tree.place(slot), buffer, {.skips_same_place = false, .reach = reach}));
        },
        progress);
    return values;
}

}  // namespace

std::vector<Scored> sor_outliers(const Survey& survey, const Settings& settings, const Progress& progress) {
    const int neighbours = nearest_int(settings.number(setting::sor_neighbours));
    const std::vector<float> distances = from_nearest(survey.tree, neighbours + 1, Octree::Search().reach, progress,
                                                      [](std::span<const Octree::Near> found) {
                                                          float sum = 0.0F;
                                                          for (const Octree::Near& near : found)
                                                              sum += std::sqrt(near.distance_squared);
                                                          return sum / static_cast<float>(found.size() - 1);
                                                      });
    const auto values = Eigen::Map<const Eigen::ArrayXf>(distances.data(), std::ssize(distances)).cast<double>();
    const double mean = values.mean();
    const auto limit = static_cast<float>(mean + settings.number(setting::sor_deviations) *
                                                     std::sqrt((values - mean).square().mean()));
    std::vector<Scored> found;
    for (int slot = 0; slot < survey.tree.size(); ++slot) {
        if (distances[slot] > limit) found.push_back({slot, 1.0F - 0.5F * limit / distances[slot]});
    }
    return found;
}

std::vector<Scored> dbscan_outliers(const Survey& survey, const Settings& settings, const Progress& progress) {
    const Octree& tree = survey.tree;
    const int least = nearest_int(settings.number(setting::dbscan_points));
    const auto radius_m =
        static_cast<float>(settings.find_number(setting::dbscan_radius_m).value_or(10.0 * survey.spacing.typical));
    const std::vector<float> counts =
        from_nearest(tree, least, radius_m, progress,
                     [](std::span<const Octree::Near> found) { return static_cast<float>(found.size()); });
    const auto is_core = [&](const Octree::Near& near) { return counts[near.slot] >= static_cast<float>(least); };
    std::vector<Scored> found;
    std::vector<Octree::Near> buffer(least);
    for (int slot = 0; slot < tree.size(); ++slot) {
        if (!is_core({.slot = slot}) &&
            std::ranges::none_of(tree.nearest(tree.place(slot), buffer, {.reach = radius_m}), is_core))
            found.push_back({slot, 1.0F - 0.5F * counts[slot] / static_cast<float>(least)});
    }
    return found;
}

}  // namespace sonde::outliers
