#include "core/review/horizons.h"

#include <algorithm>

#include "core/review/verdicts.h"

namespace sonde {

Finding part_of(const Finding& stretch, Interval traces) {
    const auto& whole = std::get<Horizon>(stretch.shape);
    const int first = std::max(traces.first, whole.first_trace);
    const int end = std::min(traces.end, whole.traces().end);
    const auto points = whole.points.begin();
    Finding part = stretch;
    part.id = 0;
    part.shape = Horizon{first, {points + (first - whole.first_trace), points + (end - whole.first_trace)}};
    return part;
}

std::vector<Finding> parts_outside(const Finding& stretch, std::span<const Finding> others) {
    const Interval own = std::get<Horizon>(stretch.shape).traces();
    std::vector<Interval> covered;
    for (const Finding& other : others) {
        if (const Horizon* horizon = horizon_of(other); horizon != nullptr && horizon->traces().overlaps(own))
            covered.push_back(horizon->traces());
    }
    if (covered.empty()) return {stretch};
    std::ranges::sort(covered, {}, &Interval::first);
    covered.push_back({own.end, own.end});
    std::vector<Finding> parts;
    for (int first = own.first; const Interval& cover : covered) {
        if (cover.first > first) parts.push_back(part_of(stretch, {first, cover.first}));
        first = std::max(first, cover.end);
    }
    return parts;
}

std::vector<Change<Finding>> overwrite(std::span<const Finding> existing, std::span<const Finding> stretches) {
    std::vector<Change<Finding>> changes;
    std::vector<Finding> replaced;
    for (const Finding& finding : existing) {
        if (horizon_of(finding) == nullptr) continue;
        std::vector<Finding> parts = parts_outside(finding, stretches);
        if (parts.empty()) replaced.push_back(finding);
        if (parts.empty() || parts.front() == finding) continue;
        parts.front().id = finding.id;
        for (const Finding& part : parts)
            changes.push_back({part.id == 0 ? std::nullopt : std::optional(finding), part});
    }
    // A new stretch takes over the id of one that goes, so that the whole horizon keeps its id, and the notes it
    // covers.
    std::ranges::sort(replaced, {}, &Finding::id);
    auto old = replaced.begin();
    for (Finding stretch : stretches) {
        for (const Finding& gone : replaced) {
            if (traces_of(gone.shape).overlaps(traces_of(stretch.shape)) && !stretch.note.contains(gone.note))
                stretch.note += (stretch.note.empty() ? "" : " ") + gone.note;
        }
        const std::optional<Finding> before = old == replaced.end() ? std::nullopt : std::optional(*old++);
        stretch.id = before ? before->id : 0;
        changes.push_back({before, stretch});
    }
    for (; old != replaced.end(); ++old) changes.push_back({*old, std::nullopt});
    return changes;
}

std::vector<Change<Finding>> decide_horizon(std::span<const Finding> findings, Status status) {
    const bool is_all_rejected = whole_horizon(findings).value_or(Finding()).status == Status::rejected;
    std::vector<Change<Finding>> changes;
    for (const Finding& finding : findings) {
        if (horizon_of(finding) != nullptr && (finding.status != Status::rejected || is_all_rejected))
            changes.push_back(decided(finding, status));
    }
    return changes;
}

std::vector<Finding> decided_parts(std::span<const Finding> findings, Interval traces, Status status) {
    std::vector<Finding> parts;
    for (const Finding& finding : findings) {
        if (horizon_of(finding) != nullptr && finding.status != status && traces.overlaps(traces_of(finding.shape)))
            parts.push_back(part_of(finding, traces));
    }
    const auto is_rejected = [](const Finding& part) { return part.status == Status::rejected; };
    const auto is_readable_here = [&](const Finding& finding) {
        return horizon_of(finding) != nullptr && !is_rejected(finding) && traces.overlaps(traces_of(finding.shape));
    };
    if (status == Status::accepted && std::ranges::any_of(findings, is_readable_here))
        std::erase_if(parts, is_rejected);
    for (Finding& part : parts) part.status = status;
    return parts;
}

std::optional<Finding> whole_horizon(std::span<const Finding> findings) {
    std::optional<Finding> whole;
    double traces = 0.0;
    for (const Finding& finding : findings) {
        const Horizon* horizon = horizon_of(finding);
        if (horizon == nullptr) continue;
        if (!whole)
            whole = {finding.id, finding.source, finding.label, {}, {}, 0.0, Status::rejected, {}, {}, Horizon()};
        whole->id = std::min(whole->id, finding.id);
        whole->status = std::min(whole->status, finding.status);
        if (whole->model.empty()) whole->model = finding.model;
        if (whole->reviewer.empty()) whole->reviewer = finding.reviewer;
        traces += horizon->traces().size();
        whole->confidence += (finding.confidence - whole->confidence) * horizon->traces().size() / traces;
    }
    return whole;
}

}  // namespace sonde
