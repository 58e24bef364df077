#pragma once

#include "core/base/json.h"
#include "core/outliers/exchange/labels.h"
#include "core/review/verdicts.h"

namespace sonde::outliers {

// Points counted by what they are and what they were called.
class Confusion {
public:
    void add(const Labels& predicted, const Labels& truth);

    [[nodiscard]] Tally outliers() const;
    // By scene class where both sides have them, leaving out the points whose true class is unknown. Otherwise the
    // classes are "outlier" and "other".
    [[nodiscard]] Json to_json() const;

private:
    static constexpr int other = kind_count;
    using Counts = Eigen::Matrix<double, kind_count + 1, kind_count + 1>;

    Counts counts_ = Counts::Zero();  // A row for each true class.
    bool has_scene_classes_ = true;
};

}  // namespace sonde::outliers
