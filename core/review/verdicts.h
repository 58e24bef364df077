#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/review/edit.h"

namespace sonde {

// Whether the first shape is already accounted for by the second. Each workspace has its own measure.
using Covers = std::function<bool(const Shape& candidate, const Shape& known)>;

[[nodiscard]] Change<Finding> decided(const Finding& finding, Status status);

// A person's correction, which also accepts the finding and keeps what the model had proposed.
[[nodiscard]] Change<Finding> corrected(const Finding& before, Finding after);

// Replaces a source's unreviewed proposals. What a person decided stays, and is not proposed again.
[[nodiscard]] std::vector<Change<Finding>> merge_proposals(std::span<const Finding> existing,
                                                           std::span<const Finding> proposals, const Covers& covers);

// Adds labels as accepted findings in place of the proposals they match, and rejects the other proposals.
// A label that matches an accepted finding corrects it, so that no pipe is there twice.
[[nodiscard]] std::vector<Change<Finding>> merge_labels(std::span<const Finding> existing,
                                                        std::span<const Finding> labels, const Covers& covers);

struct Tally {
    double hits = 0.0;
    double false_alarms = 0.0;
    double misses = 0.0;

    [[nodiscard]] double precision() const { return hits > 0.0 ? hits / (hits + false_alarms) : 0.0; }
    [[nodiscard]] double recall() const { return hits > 0.0 ? hits / (hits + misses) : 0.0; }
    [[nodiscard]] double f1() const { return hits > 0.0 ? 2.0 * hits / (2.0 * hits + false_alarms + misses) : 0.0; }
    Tally& operator+=(const Tally& other) {
        hits += other.hits;
        false_alarms += other.false_alarms;
        misses += other.misses;
        return *this;
    }
};

}  // namespace sonde
