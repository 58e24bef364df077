#include "app/cli/commands.h"

#include "app/operations/intake.h"
#include "app/operations/outputs.h"
#include "app/operations/review.h"
#include "core/gpr/radar_settings.h"

namespace sonde {
namespace {

Json verdict_counts(const Project& project) {
    Json counts;
    for (const Status status : {Status::proposed, Status::accepted, Status::rejected}) {
        counts[name_of(status)] = std::ranges::count(project.findings() | std::views::values, status, &Finding::status);
    }
    return counts;
}

void print_verdicts(const Project& project, Terminal& terminal) {
    const Json counts = verdict_counts(project);
    terminal.print(std::format("{} accepted, {} rejected, {} to review.", counts["accepted"].dump(),
                               counts["rejected"].dump(), counts["proposed"].dump()));
}

}  // namespace

void run_info(const Arguments& arguments, Terminal& terminal) {
    if (!is_project(arguments.file))
        return terminal.print(workspaces_for(arguments.file).front()->describe(arguments.file), arguments.as_json);
    const Project project = Project::open(arguments.file);
    terminal.print({{"format", "Sonde project"},
                    {"workspace", project.workspace()},
                    {"sources", project.sources().size()},
                    {"findings", verdict_counts(project)}},
                   arguments.as_json);
}

void run_detect(const Arguments& arguments, Terminal& terminal) {
    const Workspace& workspace = workspace_named(arguments.workspace);
    const Workspace::Description& about = workspace.about();
    Settings settings = Settings::parse(arguments.settings, all_in({about.data_settings(), about.detect_settings}));
    if (!arguments.method.empty() && !std::ranges::contains(about.methods, lower_case(arguments.method))) {
        throw UsageError("There is no method '{}' here. Choose from: {}.", arguments.method, joined(about.methods));
    }
    if (const Setting* method = about.method_setting(); method != nullptr && !arguments.method.empty())
        settings.set(*method, arguments.method);
    std::vector<Path> exports;
    Path project_path;
    for (const Path& output : arguments.outputs) {
        if (is_project(output) && !project_path.empty()) throw UsageError("Give at most one project to write.");
        if (!is_project(output)) require_known_format(workspace, output);
        (is_project(output) ? project_path : exports.emplace_back()) = output;
    }

    const bool is_existing = std::filesystem::exists(project_path);
    Project project = is_existing ? Project::open(project_path) : Project::create({}, about.name);
    if (project.workspace() != about.name) throw Error("{}: this is a {} project.", project_path, project.workspace());
    std::vector<Dossier> dossiers;
    for (const Source& source :
         find_sources(workspace, arguments.inputs, settings, terminal.failures(), project.sources())) {
        for (const Path& output : exports) require_not_input(output, source);
        dossiers.push_back(dossier_for(source, project));
    }
    std::vector<Outcome> outcomes = detect_all(workspace, std::move(dossiers), arguments.model, terminal.failures(),
                                               terminal.progress(), project.sources());
    if (outcomes.empty()) return;

    if (!is_existing) project = Project::create(project_path, about.name);
    project.refresh();
    std::vector<Dossier> detected;
    for (const SourceId id : record_proposals(project, std::move(outcomes))) detected.push_back(project.dossier(id));
    for (const auto& [dossier, scale] : std::views::zip(detected, workspace.describe_scales(detected))) {
        terminal.print(std::format("{}: {} to review. {}.", dossier.source.name,
                                   std::ranges::count(dossier.findings, Status::proposed, &Finding::status), scale));
    }
    for (const Path& output : exports) {
        terminal.failures().attempt(
            [&] { export_findings(workspace, detected, Include::unrejected, output, terminal.progress()); });
    }
}

void run_import(const Arguments& arguments, Terminal& terminal) {
    Project project = Project::open(arguments.file);
    const Workspace& workspace = workspace_named(project.workspace());
    const std::size_t checked = record_labels(project, workspace.read_labels(project.dossiers(), arguments.inputs,
                                                                             terminal.failures(), terminal.progress()))
                                    .size();
    terminal.print(std::format("Sources now checked by these labels: {}.", checked));
    print_verdicts(project, terminal);
}

void run_review(const Arguments& arguments, Terminal& terminal) {
    Project project = Project::open(arguments.file);
    std::map<FindingId, Status> verdicts;
    for (const FindingId id : arguments.accept) verdicts[id] = Status::accepted;
    for (const FindingId id : arguments.reject) {
        if (std::ranges::contains(arguments.accept, id))
            throw UsageError("Finding {} is both accepted and rejected.", id);
        verdicts[id] = Status::rejected;
    }
    if (verdicts.empty() && !arguments.accept_above) {
        for (const auto& [id, finding] : listed_findings(project)) {
            terminal.print(std::format("{:>6}  {:<8} {:.2f}  {:<9} {}", id, finding.label, finding.confidence,
                                       name_of(finding.status), project.sources().at(finding.source).name));
        }
    }
    record_verdicts(project, verdicts, arguments.accept_above);
    print_verdicts(project, terminal);
}

void run_export(const Arguments& arguments, Terminal& terminal) {
    const Project project = Project::open(arguments.file);
    const Workspace& workspace = workspace_named(project.workspace());
    const Include include = arguments.include == "accepted" ? Include::accepted : Include::unrejected;
    for (const Path& output : arguments.outputs) {
        if (!is_project(output)) require_known_format(workspace, output);
    }
    const Settings settings = Settings::parse(arguments.settings, workspace.about().export_settings);
    std::vector<Dossier> dossiers = project.dossiers();
    for (Dossier& dossier : dossiers) dossier.source.settings = dossier.source.settings.overridden_by(settings);
    for (const Path& output : arguments.outputs) {
        terminal.failures().attempt([&] {
            if (is_project(output)) return project.save_copy(output);
            terminal.print(describe_export(export_findings(workspace, dossiers, include, output, terminal.progress()),
                                           include, output)
                               .str());
        });
    }
}

void run_process(const Arguments& arguments, Terminal& terminal) {
    const Settings settings = Settings::parse(arguments.settings, setting::radar);
    for (const std::string& line :
         process_radar(arguments.inputs, settings, arguments.output, terminal.failures(), terminal.progress()))
        terminal.print(line);
}

void run_train(const Arguments& arguments, Terminal& terminal) {
    const Workspace& workspace = workspace_named(arguments.workspace);
    const Settings settings = Settings::parse(
        arguments.settings, all_in({workspace.about().data_settings(), workspace.about().train_settings}));
    if (std::error_code ignored; std::filesystem::equivalent(arguments.output, arguments.model, ignored)) {
        throw Error("{}: this is the model to start from, which is never overwritten.", arguments.output);
    }
    std::vector<Dossier> reviewed = reviewed_data(workspace, arguments.inputs, settings, terminal.progress());
    std::filesystem::create_directories(arguments.output);  // Fails now, not after the training.
    const Json scores = workspace.train(
        {std::move(reviewed), arguments.model, arguments.output, settings, arguments.seed, arguments.credit},
        terminal.progress());
    for (const auto& [name, pair] : scores.items()) {
        terminal.print(
            std::format("{:<40} old {:.3f}  new {:.3f}", name, pair["old"].get<double>(), pair["new"].get<double>()));
    }
    terminal.print(std::format("Wrote {}.", arguments.output.string()));
}

void run_score(const Arguments& arguments, Terminal& terminal) {
    std::string name;
    std::vector<Dossier> dossiers;
    if (is_project(arguments.file)) {
        const Project project = Project::open(arguments.file);
        name = project.workspace();
        dossiers = project.dossiers();
        keep_included(dossiers, Include::unrejected);
    } else if (extension_of(arguments.file) != ".json") {
        name = workspaces_for(arguments.file).front()->about().name;
    } else {
        read_json(arguments.file, [&](const Json& file) { name = file.at("workspace"); });
    }
    const Workspace& workspace = workspace_named(name);
    const Settings settings = Settings::parse(arguments.settings, workspace.about().score_settings);
    terminal.print(
        workspace.score(arguments.file, std::move(dossiers), arguments.inputs, settings, terminal.progress()),
        arguments.as_json);
}

void run_simulate(const Arguments& arguments, Terminal& terminal) {
    const Workspace& workspace = workspace_named(arguments.workspace);
    const Settings settings = Settings::parse(arguments.settings, workspace.about().simulate_settings);
    for (const Path& file : workspace.simulate(arguments.output, arguments.seed, settings, terminal.progress()))
        terminal.print(file.string());
}

}  // namespace sonde
