#pragma once

#include <span>

#include "core/base/json.h"
#include "core/review/finding.h"

namespace sonde {

// From indices that rise and do not repeat.
[[nodiscard]] std::vector<Interval> runs_of(std::span<const int> indices);
[[nodiscard]] std::vector<int> indices_of(const Region& region);
[[nodiscard]] int size_of(const Region& region);

[[nodiscard]] inline const Region& region_of(const Finding& finding) { return std::get<Region>(finding.shape); }

// Runs as pairs of the first index and the one after the last. Reading throws on runs that are empty or out of order.
[[nodiscard]] Json runs_record(std::span<const Interval> runs);
[[nodiscard]] std::vector<Interval> runs_from(const Json& record);

}  // namespace sonde
