#pragma once

#include "core/outliers/detection/judgement.h"

namespace sonde::outliers {

// One finding for each group of points that belong together, and lie on one side of the ground.
[[nodiscard]] std::vector<Finding> clustered(const Cloud& cloud, const Survey& survey, std::span<const Scored> points);

}  // namespace sonde::outliers
