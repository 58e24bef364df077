#include "core/pipes/score.h"

#include "core/pipes/label_volume.h"
#include "core/review/entries.h"

namespace sonde::pipes {
namespace {

// Above zero for a pair, and larger for a better one.
double fit(const Pipe& predicted, const Pipe& truth, double tolerance) {
    const Point3& apex = predicted.top.front();
    const double closeness = 1.0 / (1.0 + nearest_on(truth.top, apex).distance / tolerance);
    if (truth.box) return truth.box->contains(apex.x(), apex.z()) ? closeness : 0.0;
    const double share =
        std::min(share_near(predicted.top, truth.top, tolerance), share_near(truth.top, predicted.top, tolerance));
    return share >= 0.5 ? share + 0.01 * closeness : 0.0;
}

void add_lengths(std::span<const Pipe> pipes, std::span<const Pipe> others, double tolerance, double& whole,
                 double& near) {
    for (const Pipe& pipe : pipes) {
        const Polyline points = evenly_spaced(pipe.top, tolerance / 4.0);
        const auto is_near = [&](const Point3& point) {
            return std::ranges::any_of(
                others, [&](const Pipe& other) { return nearest_on(other.top, point).distance <= tolerance; });
        };
        whole += length_of(pipe.top);
        near += length_of(pipe.top) * static_cast<double>(std::ranges::count_if(points, is_near)) /
                static_cast<double>(points.size());
    }
}

Tally voxel_tally(const Mask& predicted, const Mask& truth) {
    std::array<std::size_t, 4> counts{};
    for (std::size_t index = 0; index < truth.values.size(); ++index)
        ++counts[(predicted.values[index] & 1U) | (truth.values[index] & 2U)];
    return {static_cast<double>(counts[3]), static_cast<double>(counts[1]), static_cast<double>(counts[2])};
}

}  // namespace

Score& Score::operator+=(const Score& other) {
    pipes += other.pipes;
    voxels += other.voxels;
    true_length += other.true_length;
    followed_length += other.followed_length;
    reported_length += other.reported_length;
    real_length += other.real_length;
    depth_errors.insert(depth_errors.end(), other.depth_errors.begin(), other.depth_errors.end());
    return *this;
}

Score score(std::span<const Pipe> predicted, std::span<const Pipe> truth, const Calibration& calibration,
            double tolerance) {
    std::vector<std::tuple<double, std::size_t, std::size_t>> pairs;
    for (std::size_t one = 0; one < predicted.size(); ++one) {
        for (std::size_t other = 0; other < truth.size(); ++other) {
            if (const double quality = fit(predicted[one], truth[other], tolerance); quality > 0.0)
                pairs.emplace_back(quality, one, other);
        }
    }
    std::ranges::sort(pairs, std::greater());

    Score result;
    std::vector<bool> is_used(predicted.size());
    std::vector<bool> is_found(truth.size());
    for (const auto& [quality, one, other] : pairs) {
        if (is_used[one] || is_found[other]) continue;
        is_used[one] = true;
        is_found[other] = true;
        ++result.pipes.hits;
        if (truth[other].box) continue;
        const Polyline points = evenly_spaced(predicted[one].top, tolerance);
        const Point3& middle = points[points.size() / 2];
        result.depth_errors.push_back(std::abs(middle.z() - nearest_on(truth[other].top, middle).point.z()));
    }
    result.pipes.false_alarms = static_cast<double>(predicted.size()) - result.pipes.hits;
    result.pipes.misses = static_cast<double>(truth.size()) - result.pipes.hits;
    add_lengths(truth, predicted, tolerance, result.true_length, result.followed_length);
    add_lengths(predicted, truth, tolerance, result.reported_length, result.real_length);

    const bool has_diameters = std::ranges::all_of(truth, [](const Pipe& pipe) { return pipe.diameter_m.has_value(); });
    if (calibration.is_metric && calibration.grid.size() > 1 && has_diameters) {
        result.voxels = voxel_tally(label_volume(predicted, calibration), label_volume(truth, calibration));
    }
    return result;
}

Json to_json(const Score& score) {
    Json json = rates(score.pipes);
    if (score.voxels.hits + score.voxels.misses > 0.0) json["voxels"] = rates(score.voxels);
    if (score.true_length > 0.0) json["true_length_followed"] = rounded(score.followed_length / score.true_length, 4);
    if (score.reported_length > 0.0)
        json["reported_length_real"] = rounded(score.real_length / score.reported_length, 4);
    if (!score.depth_errors.empty()) json["median_depth_error"] = rounded(median(score.depth_errors), 4);
    return json;
}

}  // namespace sonde::pipes
