#pragma once

#include "core/outliers/detection/model.h"

namespace sonde::outliers {

struct Scored {
    int slot = 0;
    float score = 0.0F;
};

struct Judgement {
    std::vector<Scored> scores;       // By rising slot. A point that is left out is plainly no outlier.
    float threshold = 0.0F;           // The least score of an outlier.
    std::vector<SceneClass> classes;  // If they were asked for, what each point is, were it no outlier.
};

// The points from `own_points` on are context, and are not judged. The model may be null unless it is needed.
[[nodiscard]] Judgement judge(const Cloud& cloud, int own_points, const Survey& survey, const Settings& settings,
                              const Model* model, const Progress& progress);

[[nodiscard]] bool needs_model(const Settings& settings);

}  // namespace sonde::outliers
