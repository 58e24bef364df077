#pragma once

#include <span>

#include "core/review/edit.h"

// Regions are merged point by point, so that no point loses its verdict or ends up in two findings.
namespace sonde {

[[nodiscard]] std::vector<Change<Finding>> merge_region_proposals(std::span<const Finding> existing,
                                                                  std::span<const Finding> proposals);
[[nodiscard]] std::vector<Change<Finding>> merge_region_labels(std::span<const Finding> existing,
                                                               std::span<const Finding> labels);

}  // namespace sonde
