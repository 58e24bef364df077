#include "app/operations/outputs.h"

#include <set>

#include "app/operations/intake.h"
#include "core/gpr/formats/radar_files.h"
#include "core/gpr/formats/tiff.h"
#include "core/gpr/radar_source.h"
#include "core/review/horizons.h"

namespace sonde {
namespace {

bool is_included(const Finding& finding, Include include) {
    return include == Include::accepted ? finding.status == Status::accepted : finding.status != Status::rejected;
}

void require_no_input(std::span<const Path> outputs, std::span<const Dossier> dossiers) {
    for (const Path& output : outputs) {
        if (!std::filesystem::exists(output)) continue;
        for (const Dossier& dossier : dossiers) require_not_input(output, dossier.source);
    }
}

}  // namespace

void keep_included(std::span<Dossier> dossiers, Include include) {
    for (Dossier& dossier : dossiers)
        std::erase_if(dossier.findings, [&](const Finding& finding) {
            return horizon_of(finding) == nullptr && !is_included(finding, include);
        });
}

void require_known_format(const Workspace& workspace, const Path& output) {
    const auto known = workspace.about().outputs | std::views::transform(&OutputFormat::extension);
    if (!std::ranges::contains(known, format_of(output)))
        throw UsageError("{}: the name must end in one of {}.", output, joined(known, " "));
}

void require_not_input(const Path& output, const Source& source) {
    for (const SourceFile& file : source.files) {
        if (std::error_code ignored; std::filesystem::equivalent(output, file.path, ignored)) {
            throw Error("{}: this is an input, which is never overwritten. Choose another name.", output);
        }
    }
}

Exported export_findings(const Workspace& workspace, std::vector<Dossier> dossiers, Include include, const Path& output,
                         const Progress& progress) {
    require_known_format(workspace, output);
    require_no_input(workspace.written_files(dossiers, output), dossiers);
    Exported result{
        .is_report =
            std::ranges::find(workspace.about().outputs, format_of(output), &OutputFormat::extension)->is_report};
    for (const Finding& finding : dossiers | std::views::transform(&Dossier::findings) | std::views::join) {
        result.unreviewed += finding.status == Status::proposed ? 1 : 0;
        result.written += is_included(finding, include) ? 1 : 0;
        result.has_horizons = result.has_horizons || horizon_of(finding) != nullptr;
    }
    workspace.write(std::move(dossiers), include, output, progress);
    return result;
}

Text describe_export(const Exported& exported, Include include, const Path& output) {
    if (exported.has_horizons)
        return {"Wrote {}. Stretches and findings still unreviewed: {}.", output, exported.unreviewed};
    if (exported.is_report) return {"Wrote {}. Findings still unreviewed: {}.", output, exported.unreviewed};
    return {include == Include::accepted ? "Wrote {}. Accepted findings: {}. Unreviewed, and left out: {}."
                                         : "Wrote {}. Findings: {}. Of those, unreviewed: {}.",
            output, exported.written, exported.unreviewed};
}

std::vector<Path> file_per_source(std::span<const Dossier> dossiers, const Path& output, std::string_view extension) {
    return file_per_source(dossiers, output, [&](const Source& source) {
        const Path name = Path(source.name).filename();
        return (is_radar_file(name) ? name.stem() : name).string().append(extension);
    });
}

std::vector<Path> file_per_source(std::span<const Dossier> dossiers, const Path& output,
                                  const std::function<Path(const Source&)>& name_of) {
    if (output.has_filename()) {
        if (dossiers.size() != 1)
            throw Error("{}: holds one source, but there are {}. Give a folder, its name ending in /.", output,
                        dossiers.size());
        return {output};
    }
    std::vector<Path> files;
    std::set<std::string> taken;
    for (const Dossier& dossier : dossiers) {
        const Path name = name_of(dossier.source);
        std::string unique = name.string();
        for (int copy = 2; !taken.insert(lower_case(unique)).second; ++copy)
            unique = std::format("{} ({}){}", name.stem().string(), copy, name.extension().string());
        files.push_back(output / unique);
    }
    return files;
}

std::vector<std::string> process_radar(std::span<const Path> inputs, const Settings& settings, const Path& output,
                                       Failures& failures, const Progress& progress) {
    if (!std::ranges::contains(std::array{".tif", ".tiff", "/"}, format_of(output)))
        throw UsageError("{}: the name must end in .tif or /.", output);
    std::vector<Dossier> dossiers;
    for (const Source& source : find_sources(workspace_named("pipes"), inputs, settings, failures))
        dossiers.push_back({source});
    if (dossiers.empty()) return {};
    const std::vector<Path> files = file_per_source(dossiers, output, ".tif");
    require_no_input(files, dossiers);

    std::vector<std::string> lines;
    for (std::size_t index = 0; index < files.size(); ++index) {
        failures.attempt([&] {
            const Processed survey =
                process_source(dossiers[index], settings, Sampling::native, progress.step(index, files.size()));
            if (!survey.calibration.is_metric) {
                throw Error("{}: a picture has no scale. Set trace_spacing_m and time_window_ns.",
                            dossiers[index].source.name);
            }
            write_tiff(files[index], survey.best(), tiff_description(survey.best().grid, survey.calibration));
            lines.push_back(
                std::format("Wrote {}. {}.", files[index].string(), survey.calibration.describe_velocity()));
        });
    }
    return lines;
}

}  // namespace sonde
