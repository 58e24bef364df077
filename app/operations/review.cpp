#include "app/operations/review.h"

#include "app/operations/workspace.h"
#include "core/review/horizons.h"

namespace sonde {

std::map<FindingId, Finding> listed_findings(const Project& project) {
    std::vector<Dossier> dossiers = project.dossiers();
    std::map<FindingId, Finding> listed;
    for (const Dossier& dossier : dossiers) {
        if (const std::optional<Finding> whole = whole_horizon(dossier.findings)) listed[whole->id] = *whole;
        for (const Finding& finding : dossier.findings) {
            if (horizon_of(finding) == nullptr) listed[finding.id] = finding;
        }
    }
    for (const Finding& finding : workspace_named(project.workspace()).implied_findings(dossiers))
        listed[finding.id] = finding;
    return listed;
}

void record_verdicts(Project& project, const std::map<FindingId, Status>& verdicts,
                     std::optional<double> accept_above) {
    std::map<FindingId, Change<Finding>> changes;
    for (const auto& [id, finding] : project.findings()) {
        if (accept_above && finding.status == Status::proposed && finding.confidence >= *accept_above)
            changes[id] = decided(finding, Status::accepted);
    }
    const std::map<FindingId, Finding> listed =
        verdicts.empty() ? std::map<FindingId, Finding>() : listed_findings(project);
    std::map<SourceId, std::vector<Finding>> parts;
    for (const auto& [id, status] : verdicts) {
        if (!listed.contains(id)) throw Error("{}: there is no finding {}. Nothing was changed.", project.path(), id);
        const Finding& finding = listed.at(id);
        if (!project.findings().contains(id)) {
            parts[finding.source].append_range(
                decided_parts(project.findings_of(finding.source), traces_of(finding.shape), status));
        } else if (horizon_of(finding) == nullptr) {
            changes[id] = decided(finding, status);
        } else {
            for (const Change<Finding>& change : decide_horizon(project.findings_of(finding.source), status))
                changes[change.before.value_or(finding).id] = change;
        }
    }
    project.commit({.name = "Review", .findings = changes | std::views::values | std::ranges::to<std::vector>()});
    Edit edit{.name = "Review stretches"};
    for (const auto& [source, stretches] : parts)
        edit.findings.append_range(overwrite(project.findings_of(source), stretches));
    project.commit(std::move(edit));
}

}  // namespace sonde
