#pragma once

#include "core/outliers/classes.h"
#include "core/review/dossier.h"

// What a detection leaves with a source besides its findings.
namespace sonde::outliers {

struct RunRecord {
    int points = 0;
    int already_marked = 0;
    double spacing_m = 0.0;
    std::string units;
    std::string method;  // In words, with its settings. Empty if no detection has run.
};

struct PointScore {
    std::int32_t index = 0;
    float score = 0.0F;
};

void remember(const RunRecord& record, std::span<const PointScore> scores, std::span<const SceneClass> classes,
              Derived& derived);

[[nodiscard]] RunRecord run_record(const Derived& derived);
// By rising index. The points that are left out scored about zero.
[[nodiscard]] std::vector<PointScore> point_scores(const Derived& derived);
// Empty unless every point was classified.
[[nodiscard]] std::vector<SceneClass> scene_classes(const Derived& derived);

}  // namespace sonde::outliers
