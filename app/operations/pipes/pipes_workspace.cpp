#include "app/operations/pipes/pipes_workspace.h"

#include "app/operations/outputs.h"
#include "app/operations/pipes/training.h"
#include "app/operations/training.h"
#include "core/gpr/formats/radar_files.h"
#include "core/gpr/formats/tiff.h"
#include "core/gpr/label_pairing.h"
#include "core/gpr/radar_settings.h"
#include "core/gpr/radar_source.h"
#include "core/pipes/detection/detector.h"
#include "core/pipes/exchange/exports.h"
#include "core/pipes/exchange/findings_file.h"
#include "core/pipes/exchange/labels.h"
#include "core/pipes/label_volume.h"
#include "core/pipes/score.h"
#include "core/pipes/simulation/survey.h"
#include "views/paint/pipes/overview.h"

namespace sonde {
namespace {

using namespace pipes;

const Setting tolerance{.name = "tolerance_m",
                        .unit = "m",
                        .minimum = 0.001,
                        .maximum = 10,
                        .fallback = "0.3",
                        .help = "How near a predicted pipe must lie to a true one. In a picture it is one period."};
const Setting survey_kind{.name = "kind",
                          .choices = {"array", "grid", "slab", "line"},
                          .fallback = "array",
                          .help = "A 30-channel array, coarse parallel lines, a reinforced slab, or one line."};
const Setting survey_lines{.name = "lines", .minimum = 2, .maximum = 200, .help = "Lines or channels."};
const Setting survey_traces{.name = "traces", .minimum = 64, .maximum = 20000, .help = "Traces a line."};
const Setting survey_samples{.name = "samples", .minimum = 128, .maximum = 2048, .help = "Samples a trace."};

const Setting survey_pipes{.name = "pipes", .minimum = 0, .maximum = 200, .help = "Pipes. Unset, about one in 6 m."};

std::vector<Sheet> sheets_of(std::span<Dossier> dossiers, const Progress& progress) {
    std::vector<Sheet> sheets;
    for (Dossier& dossier : dossiers) {
        // A source that was never opened or detected may lack a scale, and must not block the others.
        Failures failures;
        Calibration calibration;
        failures.attempt([&] { calibration = calibration_of(dossier, progress.step(sheets.size(), dossiers.size())); });
        if (dossiers.size() == 1 || !dossier.findings.empty()) failures.throw_first();
        sheets.push_back({dossier.source, calibration, dossier.findings});
    }
    return sheets;
}

class PipesWorkspace final : public Workspace {
public:
    [[nodiscard]] const Description& about() const override {
        static const Description description{
            .name = "pipes",
            .title = "Pipes",
            .purpose = "Buried pipes and rebar in ground radar",
            .extensions = radar_extensions(),
            .methods = {"ru-net"},
            .outputs = {{".csv", "Table of top points"},
                        {".dxf", "CAD drawing"},
                        {".gpkg", "GeoPackage"},
                        {".json", "Findings"},
                        {".tif", "Label volume"},
                        {".tiff"},
                        {".png"},
                        {"/"}},
            .single_source_outputs = {".tif", ".tiff", ".png"},
            .setting_groups = {{"Process", setting::radar}},
            .detect_settings = {&setting::pipe_threshold, &setting::gating},
            .train_settings = pipes_training_settings(),
            .score_settings = {&tolerance},
            .simulate_settings = {&survey_kind, &survey_lines, &survey_traces, &survey_samples, &survey_pipes}};
        return description;
    }

    [[nodiscard]] Json describe(const Path& path) const override { return describe_radar_file(path); }

    [[nodiscard]] const Setting* grouping(std::span<const Path> files) const override {
        const auto is_line = [](const Path& path) {
            bool result = false;
            Failures().attempt([&] {
                const RadarFile file = open_radar_file(path);
                result = !file.header.is_picture && (file.header.lines == 1 || !file.channels.empty());
            });
            return result;
        };
        const bool is_array =
            files.size() == 1 && is_line(files.front()) && open_radar_file(files.front()).header.lines > 2;
        return is_array || std::ranges::count_if(files, is_line) > 1 ? &setting::line_spacing_m : nullptr;
    }

    [[nodiscard]] std::vector<Source> sources(std::span<const Path> files, const Settings& settings,
                                              Failures& failures) const override {
        return radar_sources(files, settings, failures);
    }

    [[nodiscard]] std::vector<std::string> describe_scales(std::vector<Dossier> dossiers) const override {
        return dossiers |
               std::views::transform([](Dossier& dossier) { return calibration_of(dossier).describe_velocity(); }) |
               std::ranges::to<std::vector>();
    }

    [[nodiscard]] Detector detector(const Path& folder, std::span<const Source> /*company*/) const override {
        return [model = std::shared_ptr(load_model<Model>(folder))](Dossier dossier, const Progress& progress) {
            const Settings settings = settings_for_detection(dossier.source.settings);
            const Processed survey = process_source(dossier, settings, Sampling::compact, progress.part(0.0, 0.6));
            const Detection detection = detect(*model, survey, settings, progress.part(0.6, 1.0));
            dossier.source.score = detection.score;
            dossier.derived[voxels_key] = encode_mask(detection.voxels);
            dossier.findings.clear();
            for (const Pipe& pipe : detection.pipes) {
                dossier.findings.push_back(finding_from(pipe, survey.calibration));
                dossier.findings.back().model = model->card().value("id", "unnamed");
            }
            return Outcome{std::move(dossier), same_pipe_test(survey.calibration)};
        };
    }

    [[nodiscard]] std::vector<Outcome> read_labels(std::vector<Dossier> dossiers, std::span<const Path> labels,
                                                   Failures& failures, const Progress& progress) const override {
        const std::vector<Sheet> sheets = sheets_of(dossiers, progress);
        std::vector<Outcome> outcomes;
        for (const auto& [index, findings] : pipes::read_labels(labels, sheets, failures, progress)) {
            Dossier& dossier = dossiers[index];
            const Covers covers = same_pipe_test(calibration_of(dossier));
            outcomes.push_back({{dossier.source, dossier.derived, findings}, covers});
        }
        return outcomes;
    }

    [[nodiscard]] std::optional<Path> labels_beside(const Source& source) const override {
        return sonde::labels_beside(source);
    }

    [[nodiscard]] std::vector<Path> written_files(std::span<const Dossier> dossiers,
                                                  const Path& output) const override {
        const bool is_per_source =
            !output.has_filename() || std::ranges::contains(about().single_source_outputs, format_of(output));
        return is_per_source ? file_per_source(dossiers, output, ".tif") : std::vector{output};
    }

    void write(std::vector<Dossier> dossiers, Include include, const Path& output,
               const Progress& progress) const override {
        keep_included(dossiers, include);
        const std::vector<Sheet> sheets = sheets_of(dossiers, progress);
        const std::string format = format_of(output);
        if (format == ".json") return write_findings_file(output, sheets);
        if (format == ".csv") return write_csv(output, sheets);
        if (format == ".dxf") return write_dxf(output, sheets);
        if (format == ".gpkg") return write_geopackage(output, sheets);
        const std::vector<Path> files = written_files(dossiers, output);
        if (format == ".png") {
            const Processed survey =
                process_source(dossiers.front(), sheets.front().source.settings, Sampling::compact, progress);
            return write_overview(output, sheets.front(), survey);
        }
        Failures failures;
        for (std::size_t index = 0; index < files.size(); ++index) {
            progress.part(0.0, 1.0, "Writing").report(static_cast<double>(index) / files.size());
            failures.attempt([&] { write_label_tiff(files[index], sheets[index]); });
        }
        failures.throw_first();
    }

    [[nodiscard]] Json score(const Path& predicted, std::vector<Dossier> dossiers, std::span<const Path> truth,
                             const Settings& settings, const Progress& progress) const override {
        const std::vector<Sheet> sheets =
            is_project(predicted) ? sheets_of(dossiers, progress) : read_findings_file(predicted);
        const Labels labels = pipes::read_labels(truth, sheets, progress);
        Score total;
        Json each = Json::array();
        for (const auto& [index, findings] : labels) {
            const Calibration& calibration = sheets[index].calibration;
            const Score own =
                pipes::score(sheets[index].pipes(), placed(findings, calibration), calibration,
                             calibration.is_metric ? settings.number(tolerance) : calibration.period_samples);
            total += own;
            each.push_back(to_json(own));
            each.back()["path"] = sheets[index].source.name;
        }
        if (labels.size() < sheets.size())
            progress.note({"Sources with no labels, which are not scored: {}.", sheets.size() - labels.size()});
        Json result = to_json(total);
        result["sources"] = each;
        return result;
    }

    [[nodiscard]] Json train(Training training, const Progress& progress) const override {
        return train_pipes(std::move(training), progress);
    }

    [[nodiscard]] std::vector<Path> simulate(const Path& folder, std::uint64_t seed, const Settings& settings,
                                             const Progress& /*progress*/) const override {
        const auto size = [&](const Setting& which) { return settings.find_number(which).transform(nearest_int); };
        const auto kind = static_cast<SurveyKind>(std::ranges::find(survey_kind.choices, settings.text(survey_kind)) -
                                                  survey_kind.choices.begin());
        SimulatedSurvey survey = simulate_survey({.kind = kind,
                                                  .seed = seed,
                                                  .lines = size(survey_lines),
                                                  .traces = size(survey_traces),
                                                  .samples = size(survey_samples),
                                                  .pipes = size(survey_pipes)});
        const std::string stem = std::format("simulated-{}-{}", settings.text(survey_kind), seed);
        std::vector<Path> files{folder / (stem + ".tif"), folder / (stem + ".truth.csv")};
        Json description = tiff_description(survey.calibration.grid, survey.calibration);
        description["simulated"] = true;
        write_tiff(files.front(), survey.radargram.samples, description);
        for (FindingId id = 0; Finding& finding : survey.truth) finding.id = ++id;
        write_csv(files.back(), std::array{Sheet{{.name = stem + ".tif"}, survey.calibration, survey.truth}});
        return files;
    }
};

}  // namespace

const Workspace& pipes_workspace() {
    static const PipesWorkspace workspace;
    return workspace;
}

}  // namespace sonde
