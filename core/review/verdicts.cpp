#include "core/review/verdicts.h"

#include <algorithm>

#include <set>

namespace sonde {
namespace {

// What the label leaves unsaid stays as it was.
Finding updated_by(Finding finding, const Finding& label) {
    Tube tube = std::get<Tube>(label.shape);
    if (!tube.diameter_m) tube.diameter_m = std::get<Tube>(finding.shape).diameter_m;
    finding.shape = tube;
    if (!label.type.empty()) finding.type = label.type;
    if (!label.note.empty()) finding.note = label.note;
    return finding;
}

}  // namespace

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
    std::set<FindingId> updated;
    for (auto label = labels.begin(); label != labels.end(); ++label) {
        if (std::ranges::contains(labels.begin(), label, label->shape, &Finding::shape)) continue;
        const auto same = std::ranges::find_if(existing, [&](const Finding& finding) {
            return finding.status == Status::accepted && !updated.contains(finding.id) &&
                   covers(label->shape, finding.shape);
        });
        if (same == existing.end()) {
            changes.push_back({std::nullopt, decided(*label, Status::accepted).after});
            continue;
        }
        updated.insert(same->id);
        changes.push_back(corrected(*same, updated_by(*same, *label)));
    }
    return changes;
}

}  // namespace sonde
