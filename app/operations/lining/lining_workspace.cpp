#include "app/operations/lining/lining_workspace.h"

#include "app/operations/lining/simulation.h"
#include "app/operations/lining/training.h"
#include "app/operations/outputs.h"
#include "app/operations/training.h"
#include "core/gpr/formats/radar_files.h"
#include "core/gpr/label_pairing.h"
#include "core/gpr/radar_source.h"
#include "core/lining/assessment.h"
#include "core/lining/detection/detector.h"
#include "core/lining/editing.h"
#include "core/lining/exchange/exports.h"
#include "core/lining/exchange/findings_file.h"
#include "core/lining/exchange/label_files.h"
#include "core/lining/exchange/labelme.h"
#include "core/lining/lining_settings.h"
#include "core/lining/score.h"
#include "core/review/horizons.h"
#include "views/paint/lining/report.h"

namespace sonde {
namespace {

using namespace lining;
namespace own = lining::setting;

Outcome detect_on(Model& model, Dossier dossier, const Progress& progress) {
    Source& source = dossier.source;
    Line line;
    {
        // The samples as recorded are most of the memory, so they go before the network runs.
        const LoadedSurvey survey = load_survey(dossier, progress.part(0.0, 0.1));
        remember(survey.facts, dossier.derived);
        line = line_of(survey.raw, scale_of(survey.facts, source.settings, source.name), Depth::working,
                       progress.part(0.1, 0.2, "Filtering"));
    }
    dossier.findings = detect(model, line, source.settings.number(own::threshold), progress.part(0.2, 1.0));
    source.score = rounded(whole_horizon(dossier.findings).value_or(Finding()).confidence, 3);
    return {std::move(dossier), is_same_box};
}

// Pixels are a picture's own unit, but a raw line without a scale has no thickness to give.
std::vector<Sheet> exportable(std::span<Dossier> dossiers, Failures& failures, const Progress& progress) {
    std::vector<Sheet> sheets;
    for (Dossier& dossier : dossiers) failures.attempt([&] { sheets.push_back(sheet_of(dossier, progress)); });
    calibrate_on_cores(sheets);
    std::erase_if(sheets, [&](const Sheet& sheet) {
        const Scale& scale = sheet.scale;
        for (const std::string& remark : remarks_on(sheet, Design(sheet)))
            progress.note({"{}: {}", sheet.source.name, remark});
        if (scale.is_metric() || (scale.is_picture && !scale.radar.is_metric && scale.ties.empty())) return false;
        failures.attempt([&] {
            throw Error("{}: the file does not give its whole scale. Set {}.", sheet.source.name, scale.missing());
        });
        return true;
    });
    return sheets;
}

class LiningWorkspace final : public Workspace {
public:
    [[nodiscard]] const Description& about() const override {
        static const Description description{
            .name = "lining",
            .title = "Lining",
            .purpose = "Tunnel lining thickness, voids and arches",
            .extensions = radar_extensions(),
            .methods = {"keypoints"},
            .outputs = {{".pdf", "Report"},
                        {".xlsx", "Workbook"},
                        {".csv", "Thickness table"},
                        {".dxf", "CAD profile"},
                        {".json", "Findings"},
                        {"/"}},
            .setting_groups = {{"Radar", own::processing},
                               {"Line", own::placing},
                               {"Design", own::designed, true},
                               {"Report", own::reporting, true}},
            .detect_settings = {&own::threshold},
            .export_settings =
                all_in({{&own::permittivity, &own::antenna_separation_m, &own::cores}, own::designed, own::reporting}),
            .train_settings = lining_training_settings(),
            .simulate_settings = lining_simulation_settings(),
            .demo_settings = Settings()
                                 .set(own::chainage, "DK12+000")
                                 .set(own::design_thickness_m, 0.4)
                                 .set(own::arch_spacing_m, 1.0)
                                 .set(own::section_m, 10.0)
                                 .set(own::title, "Simulated tunnel")};
        return description;
    }

    [[nodiscard]] Json describe(const Path& path) const override { return describe_radar_file(path); }

    [[nodiscard]] bool suits(std::span<const Path> files) const override {
        bool is_volume = false;
        Failures().attempt([&] {
            const RadarFile file = open_radar_file(files.front());
            is_volume = file.header.lines > 1 && file.channels.empty();
        });
        return !is_volume;
    }

    [[nodiscard]] std::vector<Source> sources(std::span<const Path> files, const Settings& settings,
                                              Failures& failures) const override {
        return radar_sources(files, settings, failures);
    }

    [[nodiscard]] std::vector<std::string> describe_scales(std::vector<Dossier> dossiers) const override {
        return sheets_of(dossiers) | std::views::transform([](const Sheet& sheet) { return sheet.scale.describe(); }) |
               std::ranges::to<std::vector>();
    }

    [[nodiscard]] Detector detector(const Path& folder, std::span<const Source> /*company*/) const override {
        return [model = std::shared_ptr(load_model<Model>(folder))](Dossier dossier, const Progress& progress) {
            return detect_on(*model, std::move(dossier), progress);
        };
    }

    [[nodiscard]] std::vector<Finding> implied_findings(std::span<Dossier> dossiers) const override {
        std::vector<Finding> findings;
        for (const Sheet& sheet : sheets_of(dossiers)) findings.append_range(thin_stretches(sheet, Design(sheet)));
        return findings;
    }

    [[nodiscard]] std::vector<Outcome> read_labels(std::vector<Dossier> dossiers, std::span<const Path> labels,
                                                   Failures& failures, const Progress& progress) const override {
        const std::vector<Sheet> sheets = sheets_of(dossiers, progress);
        const auto names = sheets | std::views::transform([](const Sheet& sheet) { return sheet.source.name; }) |
                           std::ranges::to<std::vector>();
        std::map<std::size_t, std::vector<Finding>> found;
        lining::read_labels(
            labels, names, failures, progress, [&](std::size_t index, Drawing drawing, const Path& path) {
                const std::vector<Finding> findings = findings_from(std::move(drawing), sheets[index], path);
                found[index].append_range(findings);
            });
        std::vector<Outcome> outcomes;
        outcomes.reserve(found.size());
        for (const auto& [index, findings] : found)
            outcomes.push_back({{dossiers[index].source, dossiers[index].derived, findings}, is_same_box});
        return outcomes;
    }

    [[nodiscard]] std::optional<Path> labels_beside(const Source& source) const override {
        return sonde::labels_beside(source);
    }

    [[nodiscard]] std::vector<Path> written_files(std::span<const Dossier> dossiers,
                                                  const Path& output) const override {
        return output.has_filename() ? std::vector{output} : file_per_source(dossiers, output, ".json");
    }

    void write(std::vector<Dossier> dossiers, Include include, const Path& output,
               const Progress& progress) const override {
        const std::string format = format_of(output);
        // Tables and reports count what is still to review, so they see all of it.
        if (format != ".pdf" && format != ".xlsx") keep_included(dossiers, include);
        Failures failures;
        if (format == "/") {
            const std::vector<Path> files = written_files(dossiers, output);
            for (auto [file, dossier] : std::views::zip(files, dossiers))
                failures.attempt([&] { write_labelme(file, sheet_of(dossier)); });
        } else if (const std::vector<Sheet> sheets = exportable(dossiers, failures, progress.part(0.0, 0.0));
                   !sheets.empty() || dossiers.empty()) {
            if (format == ".json") write_findings_file(output, sheets, include == Include::unrejected);
            if (format == ".csv" || format == ".xlsx") write_thickness_table(output, sheets);
            if (format == ".dxf") write_profile_dxf(output, sheets);
            if (format == ".pdf") write_report(output, sheets, progress);
        }
        failures.throw_first();
    }

    [[nodiscard]] Json score(const Path& predicted, std::vector<Dossier> dossiers, std::span<const Path> truth,
                             const Settings& /*settings*/, const Progress& progress) const override {
        const std::vector<Drawing> drawings =
            is_project(predicted)
                ? sheets_of(dossiers, progress) | std::views::transform(drawing_of) | std::ranges::to<std::vector>()
                : read_drawings(predicted);
        const bool is_metric = std::ranges::all_of(drawings, &Drawing::is_metric);
        Score total;
        Json each = Json::array();
        Failures failures;
        lining::read_labels(truth, drawings | std::views::transform(&Drawing::source) | std::ranges::to<std::vector>(),
                            failures, progress, [&](std::size_t index, Drawing labels, const Path& /*path*/) {
                                const Drawing& found = drawings[index];
                                const Score part = lining::score(converted(found, is_metric, {}),
                                                                 converted(std::move(labels), is_metric, found.scale));
                                total += part;
                                each.push_back(to_json(part, is_metric));
                                each.back()["path"] = found.source;
                            });
        failures.throw_first();
        if (each.size() < drawings.size())
            progress.note({"Sources with no labels, which are not scored: {}.", drawings.size() - each.size()});
        Json result = to_json(total, is_metric);
        result["sources"] = each;
        return result;
    }

    [[nodiscard]] Json train(Training training, const Progress& progress) const override {
        return train_lining(std::move(training), progress);
    }

    [[nodiscard]] std::vector<Path> simulate(const Path& folder, std::uint64_t seed, const Settings& settings,
                                             const Progress& progress) const override {
        return simulate_tunnel(folder, seed, settings, progress.part(0.0, 1.0, "Simulating"));
    }
};

}  // namespace

const Workspace& lining_workspace() {
    static const LiningWorkspace workspace;
    return workspace;
}

}  // namespace sonde
