#include "core/review/verdicts.h"

#include <algorithm>

#include <set>
#include <utility>
#include "core/review/horizons.h"
#include "core/review/region_verdicts.h"

namespace sonde {
namespace {

bool are_regions(std::span<const Finding> findings) {
    return !findings.empty() && std::holds_alternative<Region>(findings.front().shape);
}

// What the label leaves unsaid stays as it was.
Finding updated_by(Finding finding, const Finding& label) {
    const Shape before = std::exchange(finding.shape, label.shape);
    if (auto* tube = std::get_if<Tube>(&finding.shape); tube != nullptr && !tube->diameter_m)
        tube->diameter_m = std::get<Tube>(before).diameter_m;
    if (!label.type.empty()) finding.type = label.type;
    if (!label.note.empty()) finding.note = label.note;
    return finding;
}

// Labelled stretches replace what they cover, and what they leave of the proposed ones is rejected.
std::vector<Change<Finding>> merge_stretches(std::span<const Finding> existing, std::span<const Finding> labels) {
    std::vector<Finding> stretches;
    for (const Finding& label : labels) {
        if (horizon_of(label) != nullptr) stretches.append_range(parts_outside(label, stretches));
    }
    if (stretches.empty()) return {};
    for (const Finding& finding : existing) {
        if (horizon_of(finding) == nullptr || finding.status != Status::proposed) continue;
        for (Finding part : parts_outside(finding, labels)) {
            std::tie(part.id, part.status) = std::pair(0, Status::rejected);
            stretches.push_back(part);
        }
    }
    return overwrite(existing, stretches);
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
    if (are_regions(existing) || are_regions(proposals)) return merge_region_proposals(existing, proposals);
    std::vector<Change<Finding>> changes;
    std::vector<const Shape*> settled;
    std::vector<Finding> settled_stretches;
    for (const Finding& finding : existing) {
        if (finding.status == Status::proposed && finding.reviewer.empty()) {
            changes.push_back({finding, std::nullopt});
            continue;
        }
        if (horizon_of(finding) != nullptr) settled_stretches.push_back(finding);
        settled.push_back(&finding.shape);
        if (finding.proposed_shape) settled.push_back(&*finding.proposed_shape);
    }
    for (const Finding& proposal : proposals) {
        if (horizon_of(proposal) != nullptr) {
            for (const Finding& part : parts_outside(proposal, settled_stretches))
                changes.push_back({std::nullopt, part});
        } else if (std::ranges::none_of(settled, [&](const Shape* known) { return covers(proposal.shape, *known); })) {
            changes.push_back({std::nullopt, proposal});
        }
    }
    return changes;
}

std::vector<Change<Finding>> merge_labels(std::span<const Finding> existing, std::span<const Finding> labels,
                                          const Covers& covers) {
    if (are_regions(existing) || are_regions(labels)) return merge_region_labels(existing, labels);
    std::vector<Change<Finding>> changes = merge_stretches(existing, labels);
    for (const Finding& finding : existing) {
        if (finding.status != Status::proposed || horizon_of(finding) != nullptr) continue;
        const bool is_matched =
            std::ranges::any_of(labels, [&](const Finding& label) { return covers(finding.shape, label.shape); });
        changes.push_back(is_matched ? Change<Finding>{finding, std::nullopt} : decided(finding, Status::rejected));
    }
    std::set<FindingId> updated;
    for (auto label = labels.begin(); label != labels.end(); ++label) {
        if (horizon_of(*label) != nullptr ||
            std::ranges::contains(labels.begin(), label, label->shape, &Finding::shape))
            continue;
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
