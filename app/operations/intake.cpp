#include "app/operations/intake.h"

#include <set>

namespace sonde {
namespace {

using Merge =
    std::function<std::vector<Change<Finding>>(std::span<const Finding>, std::span<const Finding>, const Covers&)>;

// Exports and labels tell sources apart by name.
std::string unused_name(const Source& source, std::set<std::string>& taken) {
    std::string name = source.name;
    if (taken.contains(name)) name = (source.files.front().path.parent_path().filename() / source.name).string();
    for (int copy = 2; !taken.insert(name).second; ++copy) name = std::format("{} ({})", source.name, copy);
    return name;
}

std::vector<SourceId> record(Project& project, std::vector<Outcome> outcomes, const std::string& name,
                             const Merge& merge) {
    auto names =
        project.sources() | std::views::values | std::views::transform(&Source::name) | std::ranges::to<std::set>();
    SourceId next_id = project.next_source_id();
    Edit edit{.name = name};
    std::vector<SourceId> ids;
    for (Outcome& outcome : outcomes) {
        Source& source = outcome.dossier.source;
        const auto known = project.sources().find(source.id);
        const bool is_new = known == project.sources().end();
        if (is_new) std::tie(source.id, source.name) = std::pair(next_id++, unused_name(source, names));
        ids.push_back(source.id);
        edit.sources.push_back({is_new ? std::nullopt : std::optional(known->second), source});
        for (Finding& finding : outcome.dossier.findings) finding.source = source.id;
        if (merge)
            edit.findings.append_range(merge(project.findings_of(source.id), outcome.dossier.findings, outcome.covers));
    }
    project.commit(std::move(edit));
    for (const Outcome& outcome : outcomes) project.store_derived(outcome.dossier.source.id, outcome.dossier.derived);
    return ids;
}

}  // namespace

std::vector<Source> find_sources(const Workspace& workspace, std::span<const Path> inputs, const Settings& settings,
                                 Failures& failures, const std::map<SourceId, Source>& known) {
    std::map<Path, Settings> earlier;
    for (const Source& source : known | std::views::values) {
        for (const SourceFile& file : source.files) earlier[file.path] = source.settings;
    }
    // Settings decide which files are one source, so files are sorted by theirs first.
    std::map<std::map<std::string, std::string>, std::vector<Path>> groups;
    std::set<Path> seen;
    for (const Path& input : inputs) {
        failures.attempt([&] {
            for (const Path& file : workspace.files_in(std::array{input})) {
                const Path whole = std::filesystem::weakly_canonical(std::filesystem::absolute(file));
                if (seen.insert(whole).second) groups[earlier[whole].overridden_by(settings).values()].push_back(file);
            }
        });
    }
    std::vector<Source> sources;
    for (const auto& [values, files] : groups)
        sources.append_range(workspace.sources(files, Settings(values), failures));
    return sources;
}

Dossier dossier_for(const Source& source, const Project& project) {
    for (const auto& [id, known] : project.sources()) {
        if (!is_same_data(source, known)) continue;
        Dossier dossier = project.dossier(id);
        dossier.source.files = source.files;
        dossier.source.settings = known.settings.overridden_by(source.settings);
        return dossier;
    }
    return {source};
}

std::vector<Outcome> detect_all(const Workspace& workspace, std::vector<Dossier> dossiers, const Path& model,
                                Failures& failures, const Progress& progress,
                                const std::map<SourceId, Source>& others) {
    std::vector<Outcome> outcomes;
    if (dossiers.empty()) return outcomes;
    progress.part(0.0, 0.0, "Loading the model").report(0.0);
    auto company = dossiers | std::views::transform(&Dossier::source) | std::ranges::to<std::vector>();
    for (const auto& [id, source] : others) {
        if (!std::ranges::contains(company, id, &Source::id)) company.push_back(source);
    }
    const Workspace::Detector detect = workspace.detector(model, company);
    for (std::size_t index = 0; index < dossiers.size(); ++index) {
        failures.attempt(
            [&] { outcomes.push_back(detect(std::move(dossiers[index]), progress.step(index, dossiers.size()))); });
    }
    return outcomes;
}

std::vector<SourceId> record_sources(Project& project, std::span<const Source> sources) {
    std::vector<Outcome> outcomes;
    for (const Source& source : sources) outcomes.push_back({dossier_for(source, project)});
    return record(project, std::move(outcomes), "Add data", {});
}

std::vector<SourceId> record_proposals(Project& project, std::vector<Outcome> outcomes) {
    return record(project, std::move(outcomes), "Detect", merge_proposals);
}

std::vector<SourceId> record_labels(Project& project, std::vector<Outcome> outcomes) {
    for (Outcome& outcome : outcomes) outcome.dossier.source.is_checked = true;
    return record(project, std::move(outcomes), "Import labels", merge_labels);
}

std::vector<Dossier> reviewed_data(const Workspace& workspace, std::span<const Path> inputs, const Settings& settings,
                                   const Progress& progress) {
    std::vector<Dossier> dossiers;
    std::vector<Path> data;
    for (const Path& input : inputs) {
        if (is_project(input)) {
            dossiers.append_range(Project::open(input).dossiers());
        } else {
            data.push_back(input);
        }
    }
    Failures failures;
    const std::vector<Source> sources = find_sources(workspace, data, settings, failures);
    failures.throw_first();
    for (const Source& source : sources) {
        const std::optional<Path> labels = workspace.labels_beside(source);
        if (!labels) {
            progress.note({"{}: no labels lie beside it, so it is left out.", source.name});
            continue;
        }
        const std::vector<Outcome> outcomes =
            workspace.read_labels({{source}}, std::array{*labels}, failures, progress);
        failures.throw_first();
        dossiers.push_back(outcomes.front().dossier);
        dossiers.back().source.is_checked = true;
    }
    std::erase_if(dossiers, [](const Dossier& dossier) {
        const auto is_decided = [](const Finding& finding) { return finding.status != Status::proposed; };
        return !dossier.source.is_checked && std::ranges::none_of(dossier.findings, is_decided);
    });
    if (dossiers.empty() && !inputs.empty())
        throw Error("{}: nothing here is reviewed or labelled, so there is nothing to learn from.", inputs.front());
    return dossiers;
}

}  // namespace sonde
