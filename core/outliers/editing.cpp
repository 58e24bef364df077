#include "core/outliers/editing.h"

#include "core/outliers/noise_kinds.h"
#include "core/review/verdicts.h"

namespace sonde::outliers {
namespace {

std::vector<bool> chosen_points(const OpenCloud& open, std::span<const int> chosen_slots) {
    std::vector<bool> is_chosen(open.cloud.size());
    for (const int slot : chosen_slots) is_chosen[open.survey.tree.items()[slot].index] = true;
    return is_chosen;
}

struct Split {
    std::vector<int> chosen;
    std::vector<int> rest;
};

Split split(const Finding& finding, const std::vector<bool>& is_chosen) {
    Split parts;
    for (const int index : indices_of(region_of(finding)))
        (is_chosen.at(index) ? parts.chosen : parts.rest).push_back(index);
    return parts;
}

Finding with_points(Finding finding, const Cloud& cloud, std::span<const int> indices) {
    finding.shape = cloud.region(indices);
    return finding;
}

// Gives the chosen part of each finding the status, and takes those points off the choice.
std::vector<Change<Finding>> decide_parts(const Cloud& cloud, std::span<const Finding> findings, Status status,
                                          std::vector<bool>& is_chosen) {
    std::vector<Change<Finding>> changes;
    for (const Finding& finding : findings) {
        const auto [chosen, rest] = split(finding, is_chosen);
        for (const int index : chosen) is_chosen[index] = false;
        if (chosen.empty() || finding.status == status) continue;
        if (rest.empty()) {
            changes.push_back(decided(finding, status));
            continue;
        }
        Finding part = with_points(finding, cloud, chosen);
        std::tie(part.id, part.status) = std::pair(0, status);
        changes.push_back({finding, with_points(finding, cloud, rest)});
        changes.push_back({std::nullopt, part});
    }
    return changes;
}

}  // namespace

std::vector<Change<Finding>> mark_points(const OpenCloud& open, SourceId source, std::span<const Finding> findings,
                                         std::span<const int> chosen_slots) {
    std::vector<bool> is_chosen = chosen_points(open, chosen_slots);
    for (const int index : open.marked) is_chosen[index] = false;
    std::vector<Change<Finding>> changes = decide_parts(open.cloud, findings, Status::accepted, is_chosen);
    std::map<std::string, std::vector<int>> sides;
    for (const int slot : chosen_slots) {
        if (const int index = open.survey.tree.items()[slot].index; is_chosen[index])
            sides[open.survey.is_low(slot) ? low_side : high_side].push_back(index);
    }
    for (auto& [side, indices] : sides) {
        std::ranges::sort(indices);
        changes.push_back(
            {std::nullopt,
             with_points({.source = source, .label = outlier_label, .type = side, .status = Status::accepted},
                         open.cloud, indices)});
    }
    return changes;
}

std::vector<Change<Finding>> clear_points(const OpenCloud& open, std::span<const Finding> findings,
                                          std::span<const int> chosen_slots) {
    std::vector<bool> is_chosen = chosen_points(open, chosen_slots);
    return decide_parts(open.cloud, findings, Status::rejected, is_chosen);
}

}  // namespace sonde::outliers
