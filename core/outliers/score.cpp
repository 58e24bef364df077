#include "core/outliers/score.h"

#include "core/base/numbers.h"
#include "core/review/entries.h"

namespace sonde::outliers {
namespace {

constexpr int outlier = std::to_underlying(Kind::outlier);

bool is_scene_kind(std::optional<Kind> kind) { return kind && kind != Kind::outlier; }

Json share(double part, double whole) { return whole > 0.0 ? Json(rounded(part / whole, 4)) : Json(); }

}  // namespace

void Confusion::add(const Labels& predicted, const Labels& truth) {
    const int points = predicted.points > 0 ? predicted.points : truth.points;
    const auto classes_of = [&](const Labels& labels) {
        const std::vector<int> outliers = labels.outliers(points);
        std::vector<std::uint8_t> classes(points, other);
        for (const auto& [number, kind] : std::views::zip(classes, labels.kinds)) {
            const Kind own = kind.value_or(Kind::outlier);
            if (own != Kind::outlier && (own <= Kind::vegetation || predicted.tells_small_things))
                number = std::to_underlying(own);
        }
        for (const int index : outliers) classes[index] = outlier;
        return classes;
    };
    for (const auto& [row, column] : std::views::zip(classes_of(truth), classes_of(predicted))) ++counts_(row, column);
    has_scene_classes_ = has_scene_classes_ && std::ranges::any_of(predicted.kinds, is_scene_kind) &&
                         std::ranges::any_of(truth.kinds, is_scene_kind);
}

Tally Confusion::outliers() const {
    const double hits = counts_(outlier, outlier);
    return {hits, counts_.col(outlier).sum() - hits, counts_.row(outlier).sum() - hits};
}

Json Confusion::to_json() const {
    const Tally tally = outliers();
    Counts counts = counts_;
    counts.row(other).setZero();
    if (!has_scene_classes_) {
        counts.setZero();
        counts.bottomRightCorner<2, 2>() << tally.hits, tally.misses, tally.false_alarms,
            counts_.sum() - tally.hits - tally.misses - tally.false_alarms;
    }
    const auto name = [](int number) { return number == other ? "other" : kind_names.at(number); };
    const auto occurs = [&](int number) { return counts.row(number).sum() + counts.col(number).sum() > 0.0; };
    Json result = rates(tally);
    for (const int row : std::views::iota(0, other + 1) | std::views::filter(occurs)) {
        for (const int column : std::views::iota(0, other + 1) | std::views::filter(occurs))
            result["confusion_matrix"][name(row)][name(column)] = std::llround(counts(row, column));
        result["producers_accuracy"][name(row)] = share(counts(row, row), counts.row(row).sum());
        result["users_accuracy"][name(row)] = share(counts(row, row), counts.col(row).sum());
    }
    const double total = counts.sum();
    const double by_chance = counts.rowwise().sum().dot(counts.colwise().sum()) / std::max(total, 1.0);
    result.update({{"points", std::llround(total)},
                   {"overall_accuracy", share(counts.trace(), total)},
                   {"kappa", share(counts.trace() - by_chance, total - by_chance)}});
    return result;
}

}  // namespace sonde::outliers
