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

std::vector<Keypoint> weighed_together(const Eigen::ArrayXXf& own, const Eigen::ArrayXXf& expected) {
    const auto rows = static_cast<int>(own.rows());
    const auto strips = static_cast<int>(own.cols());
    const Eigen::MatrixXf steps = step_chances(rows);
    const auto seen = [&](int strip) { return Eigen::ArrayXf((own.col(strip) + 1e-6F) * expected.col(strip)); };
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

// A lining keeps to about one thickness for longer than a window, so a hidden face is looked for near the seen one.
Eigen::ArrayXXf rows_near(std::span<const Keypoint> keypoints, int rows) {
    constexpr double reach_strips = 60.0;
    constexpr float spread = 0.2F;
    constexpr float floor_chance = 0.3F;
    std::vector<float> weights;
    std::vector<float> weighted_rows;
    weighted_rows.reserve(keypoints.size());
    for (const Keypoint& keypoint : keypoints)
        weighted_rows.push_back(keypoint.row * weights.emplace_back(std::pow(keypoint.confidence, 4.0F) + 1e-6F));
    weights = smoothed(weights, reach_strips);
    weighted_rows = smoothed(weighted_rows, reach_strips);
    return Eigen::ArrayXXf::NullaryExpr(rows, std::ssize(keypoints), [&](Eigen::Index row, Eigen::Index strip) {
        const float usual = weighted_rows[strip] / weights[strip];
        return floor_chance + static_cast<float>(std::exp(-0.5 * squared((row - usual) / (spread * usual + 1.0))));
    });
}

}  // namespace

std::vector<Keypoint> keypoints_of(const Volume& heatmaps) {
    const Eigen::ArrayXXf own = Eigen::ArrayXXf::Map(heatmaps.values.data(), heatmaps.samples(), heatmaps.traces());
    return weighed_together(
        own, rows_near(weighed_together(own, Eigen::ArrayXXf::Ones(own.rows(), own.cols())), heatmaps.samples()));
}

}  // namespace sonde::lining
