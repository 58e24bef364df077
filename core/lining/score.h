#pragma once

#include <map>

#include "core/base/json.h"
#include "core/lining/exchange/drawing.h"
#include "core/review/verdicts.h"

namespace sonde::lining {

struct Score {
    std::vector<double> errors;  // Down, at each predicted point that a true curve covers.
    std::map<std::string, Tally> boxes;

    [[nodiscard]] double mean_error() const;
    Score& operator+=(const Score& other);
};

// Both must be in one unit. Boxes pair one to one where they share a third of the shorter one's length.
[[nodiscard]] Score score(const Drawing& predicted, const Drawing& truth);

[[nodiscard]] Json to_json(const Score& score, bool is_metric);

}  // namespace sonde::lining
