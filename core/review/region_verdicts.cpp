#include "core/review/region_verdicts.h"

#include "core/review/regions.h"

namespace sonde {
namespace {

std::vector<Interval> union_of(std::span<const Finding> findings, const std::function<bool(Status)>& is_wanted) {
    std::vector<Interval> runs;
    for (const Finding& finding : findings) {
        if (is_wanted(finding.status)) runs.append_range(region_of(finding).runs);
    }
    std::ranges::sort(runs, {}, &Interval::first);
    std::vector<Interval> merged;
    for (const Interval& run : runs) {
        if (merged.empty() || run.first > merged.back().end) merged.push_back(run);
        merged.back().end = std::max(merged.back().end, run.end);
    }
    return merged;
}

// Nothing if no point is left. The bounds stay, and may then be wider than they need be.
std::optional<Finding> without(Finding finding, std::span<const Interval> taken) {
    std::vector<Interval> left;
    for (Interval run : region_of(finding).runs) {
        for (auto next = std::ranges::upper_bound(taken, run.first, {}, &Interval::end);
             next != taken.end() && next->first < run.end; ++next) {
            if (next->first > run.first) left.push_back({run.first, next->first});
            run.first = next->end;
        }
        if (run.size() > 0) left.push_back(run);
    }
    if (left.empty()) return std::nullopt;
    std::get<Region>(finding.shape).runs = std::move(left);
    return finding;
}

}  // namespace

std::vector<Change<Finding>> merge_region_proposals(std::span<const Finding> existing,
                                                    std::span<const Finding> proposals) {
    const std::vector<Interval> decided = union_of(existing, [](Status status) { return status != Status::proposed; });
    std::vector<Change<Finding>> changes;
    for (const Finding& finding : existing) {
        if (finding.status == Status::proposed) changes.push_back({finding, std::nullopt});
    }
    for (const Finding& proposal : proposals) changes.push_back({std::nullopt, without(proposal, decided)});
    return changes;
}

std::vector<Change<Finding>> merge_region_labels(std::span<const Finding> existing, std::span<const Finding> labels) {
    const std::vector<Interval> labelled = union_of(labels, [](Status /*any*/) { return true; });
    const std::vector<Interval> accepted = union_of(existing, [](Status status) { return status == Status::accepted; });
    std::vector<Change<Finding>> changes;
    for (Finding finding : existing) {
        if (finding.status == Status::accepted) continue;
        Change<Finding>& change = changes.emplace_back(finding);
        finding.status = Status::rejected;
        change.after = without(std::move(finding), labelled);
    }
    for (Finding label : labels) {
        label.status = Status::accepted;
        changes.push_back({std::nullopt, without(std::move(label), accepted)});
    }
    return changes;
}

}  // namespace sonde
