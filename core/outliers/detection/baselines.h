#pragma once

#include "core/outliers/detection/judgement.h"

// The two filters that the paper compares with.
namespace sonde::outliers {

// Statistical outlier removal. The score is 0.5 at the limit, and nears 1 far beyond it.
[[nodiscard]] std::vector<Scored> sor_outliers(const Survey& survey, const Settings& settings,
                                               const Progress& progress);

// The points that DBSCAN puts in no cluster. The score rises as their neighbours get fewer.
[[nodiscard]] std::vector<Scored> dbscan_outliers(const Survey& survey, const Settings& settings,
                                                  const Progress& progress);

}  // namespace sonde::outliers
