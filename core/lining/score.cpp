#include "core/lining/score.h"

#include <numeric>

#include "core/lining/labels.h"
#include "core/review/entries.h"

namespace sonde::lining {
namespace {

auto labelled(const Drawing& drawing, std::string_view label) {
    return drawing.outlines | std::views::filter([=](const Outline& outline) { return outline.label == label; });
}

void add_errors(std::span<const Eigen::Vector2d> predicted, Outline truth, std::vector<double>& errors) {
    const auto along = [](const Eigen::Vector2d& point) { return point.x(); };
    std::ranges::stable_sort(truth.points, {}, along);
    for (const Eigen::Vector2d& point : predicted) {
        const auto after = std::ranges::lower_bound(truth.points, point.x(), {}, along);
        const auto holds = [&](const std::array<double, 2>& run) { return point.x() >= run[0] && point.x() <= run[1]; };
        if (after == truth.points.end() || point.x() < truth.points.front().x() ||
            std::ranges::any_of(truth.unreadable, holds))
            continue;
        const Eigen::Vector2d& before = after == truth.points.begin() ? *after : *(after - 1);
        const double share = after->x() > before.x() ? (point.x() - before.x()) / (after->x() - before.x()) : 0.0;
        errors.push_back(std::abs(point.y() - std::lerp(before.y(), after->y(), share)));
    }
}

Tally paired(const Drawing& predicted, const Drawing& truth, std::string_view label) {
    auto unfound = labelled(truth, label) | std::views::transform(&Outline::box) | std::ranges::to<std::vector>();
    Tally tally;
    for (const Box& box : labelled(predicted, label) | std::views::transform(&Outline::box)) {
        const auto match = std::ranges::find_if(unfound, [&](const Box& other) {
            return 3.0 * (std::min(box.right, other.right) - std::max(box.left, other.left)) >=
                   std::min(box.right - box.left, other.right - other.left);
        });
        ++(match == unfound.end() ? tally.false_alarms : tally.hits);
        if (match != unfound.end()) unfound.erase(match);
    }
    tally.misses = static_cast<double>(unfound.size());
    return tally;
}

}  // namespace

double Score::mean_error() const {
    return std::reduce(errors.begin(), errors.end()) / std::max<double>(1.0, errors.size());
}

Score& Score::operator+=(const Score& other) {
    errors.append_range(other.errors);
    for (const auto& [label, tally] : other.boxes) boxes[label] += tally;
    return *this;
}

Score score(const Drawing& predicted, const Drawing& truth) {
    Score result;
    for (const Outline& curve : labelled(predicted, lining_label)) {
        for (const Outline& true_curve : labelled(truth, lining_label))
            add_errors(curve.points, true_curve, result.errors);
    }
    for (const char* label : {void_label, loose_label, arch_label, thin_label})
        result.boxes[label] = paired(predicted, truth, label);
    return result;
}

Json to_json(const Score& score, bool is_metric) {
    Json json{{"unit", is_metric ? "m" : "px"}, {"points", score.errors.size()}};
    if (!score.errors.empty()) {
        json["mean_error"] = rounded(score.mean_error(), 4);
        json["median_error"] = rounded(median(score.errors), 4);
        json["error_95th_percentile"] = rounded(quantile(score.errors, 0.95), 4);
    }
    for (const auto& [label, tally] : score.boxes) {
        if (tally.hits + tally.misses + tally.false_alarms > 0.0) json[label] = rates(tally);
    }
    return json;
}

}  // namespace sonde::lining
