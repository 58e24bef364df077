#include "core/lining/detection/keypoints.h"

#include <Eigen/Core>

namespace sonde::lining {
namespace {

constexpr int near_rows = 2;

// Real faces are steep in places, so any step up to about a period is free. A multiple or a bar lies further off.
Eigen::MatrixXf step_chances(int rows) {
    constexpr float free_step_rows = 9.0F;
    constexpr float jump_chance = 1e-3F;
    return Eigen::MatrixXf::NullaryExpr(rows, rows, [](Eigen::Index to, Eigen::Index from) {
        return 1.0F / (1.0F + std::pow(static_cast<float>(to - from) / free_step_rows, 6.0F)) + jump_chance;
    });
}

// The median has the least expected error. Around it the keypoint is the heatmap's expected row, as in DSNT.
Keypoint locate(const Eigen::ArrayXf& chances, const Eigen::ArrayXf& own) {
    const auto rows = static_cast<int>(chances.size());
    int middle = 0;
    for (float left = 0.5F * chances.sum(); middle < rows - 1 && left > chances[middle]; ++middle)
        left -= chances[middle];
    const auto near = [&](const Eigen::ArrayXf& values, int reach) {
        const int first = std::max(0, middle - reach);
        return Eigen::ArrayXf(values.segment(first, std::min(rows, middle + reach + 1) - first));
    };
    const Eigen::ArrayXf places = Eigen::ArrayXf::LinSpaced(rows, 0.0F, rows - 1.0F);
    const Eigen::ArrayXf weights = near(chances, 2 * near_rows);
    return {(weights * near(places, 2 * near_rows)).sum() / weights.sum(), near(own, near_rows).sum() / own.sum()};
}

}  // namespace

std::vector<Keypoint> keypoints_of(const Volume& heatmaps) {
    const int rows = heatmaps.samples();
    const int strips = heatmaps.traces();
    const Eigen::Map<const Eigen::ArrayXXf> own(heatmaps.values.data(), rows, strips);
    const Eigen::MatrixXf steps = step_chances(rows);
    const auto seen = [&](int strip) { return Eigen::ArrayXf(own.col(strip) + 1e-6F); };
    const auto carried = [&](const Eigen::ArrayXf& chances) {
        return Eigen::ArrayXf(steps * (chances / chances.sum()).matrix());
    };

    // The forward-backward algorithm.
    Eigen::ArrayXXf from_left = Eigen::ArrayXXf::Ones(rows, strips);
    for (int strip = 1; strip < strips; ++strip)
        from_left.col(strip) = carried(from_left.col(strip - 1) * seen(strip - 1));
    std::vector<Keypoint> keypoints(strips);
    Eigen::ArrayXf from_right = Eigen::ArrayXf::Ones(rows);
    for (int strip = strips - 1; strip >= 0; --strip) {
        const Eigen::ArrayXf onwards = from_right * seen(strip);
        keypoints[strip] = locate(from_left.col(strip) * onwards, own.col(strip) + 1e-9F);
        from_right = carried(onwards);
    }
    return keypoints;
}

}  // namespace sonde::lining
