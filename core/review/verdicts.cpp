#include "core/review/verdicts.h"

#include <algorithm>

namespace sonde {

Change<Finding> decided(const Finding& finding, Status status) {
    Finding after = finding;
    after.status = status;
    return {finding, after};
}

Change<Finding> corrected(const Finding& before, Finding after) {
    if (after == before) return {before, before};
    if (!before.model.empty() && !before.proposed_shape && after.shape != before.shape) {
        after.proposed_shape = before.shape;
    }
    // Writing down why something was rejected must not bring it back.
    if (before.status == Status::proposed) after.status = Status::accepted;
    return {before, after};
}

std::vector<Change<Finding>> merge_proposals(std::span<const Finding> existing, std::span<const Finding> proposals,
                                             const Covers& covers) {
    std::vector<Change<Finding>> changes;
    std::vector<const Shape*> settled;
    for (const Finding& finding : existing) {
        if (finding.status == Status::proposed && finding.reviewer.empty()) {
            changes.push_back({finding, std::nullopt});
            continue;
        }
        settled.push_back(&finding.shape);
        if (finding.proposed_shape) settled.push_back(&*finding.proposed_shape);
    }
    for (const Finding& proposal : proposals) {
        if (std::ranges::none_of(settled, [&](const Shape* known) { return covers(proposal.shape, *known); })) {
            changes.push_back({std::nullopt, proposal});
        }
    }
    return changes;
}

std::vector<Change<Finding>> merge_labels(std::span<const Finding> existing, std::span<const Finding> labels,
                                          const Covers& covers) {
    std::vector<Change<Finding>> changes;
    for (const Finding& finding : existing) {
        if (finding.status != Status::proposed) continue;
        const bool is_matched =
            std::ranges::any_of(labels, [&](const Finding& label) { return covers(finding.shape, label.shape); });
        changes.push_back(is_matched ? Change<Finding>{finding, std::nullopt} : decided(finding, Status::rejected));
    }
    for (Finding label : labels) {
        label.status = Status::accepted;
        const auto repeats = [&](const Finding& finding) {
            return finding.status == Status::accepted && covers(label.shape, finding.shape);
        };
        if (std::ranges::none_of(existing, repeats)) changes.push_back({std::nullopt, label});
    }
    return changes;
}

}  // namespace sonde
