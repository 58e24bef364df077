#include "app/operations/outliers/outliers_workspace.h"

#include <future>

#include "app/operations/outliers/simulation.h"
#include "app/operations/outliers/training.h"
#include "app/operations/outputs.h"
#include "app/operations/training.h"
#include "core/outliers/detection/detector.h"
#include "core/outliers/detection/judgement.h"
#include "core/outliers/exchange/exports.h"
#include "core/outliers/exchange/findings_file.h"
#include "core/outliers/formats/cloud_files.h"
#include "core/outliers/outlier_settings.h"
#include "core/outliers/run_record.h"
#include "core/outliers/score.h"
#include "views/paint/outliers/report.h"

namespace sonde {
namespace {

using namespace outliers;
namespace own = outliers::setting;

bool is_cloud_output(const Path& output) {
    return format_of(output) == "/" || is_las_file(output) || format_of(output) == ".ply";
}

// For each source, the cleaned file.
std::vector<Path> cloud_outputs(std::span<const Dossier> dossiers, const Path& output) {
    return file_per_source(dossiers, output, cleaned_name);
}

std::vector<std::string> names_of(std::span<const Dossier> dossiers) {
    return dossiers | std::views::transform([](const Dossier& dossier) { return dossier.source.name; }) |
           std::ranges::to<std::vector>();
}

std::vector<std::pair<std::string, Labels>> predictions_in(const Path& path, std::span<const Dossier> dossiers,
                                                           const Settings& settings) {
    std::vector<std::pair<std::string, Labels>> predictions;
    for (const auto& [source, derived, findings] : dossiers) {
        const auto kinds = scene_classes(derived) |
                           std::views::transform([](SceneClass scene) { return std::optional(Kind{scene.kind}); });
        predictions.emplace_back(source.name, Labels{path, run_record(derived).points,
                                                     kinds | std::ranges::to<std::vector>(), true, findings});
    }
    if (extension_of(path) == ".json") {
        for (const ListedSource& list : read_findings_file(path))
            predictions.emplace_back(list.name, Labels{path, list.points, {}, true, list.findings});
    } else if (!is_project(path)) {
        predictions.emplace_back(path.filename().string(), labels_in(path, settings));
    }
    return predictions;
}

class OutliersWorkspace final : public Workspace {
public:
    [[nodiscard]] const Description& about() const override {
        static const Description description{.name = "outliers",
                                             .title = "Outliers",
                                             .purpose = "Noise in a LiDAR point cloud",
                                             .extensions = cloud_extensions(),
                                             .methods = own::method.choices,
                                             .outputs = {{".laz", "Cleaned cloud"},
                                                         {".las", "Cleaned cloud, uncompressed"},
                                                         {".ply", "Cleaned cloud, from a file that is not LAS"},
                                                         {".pdf", "QC report", true},
                                                         {".csv", "QC table", true},
                                                         {".json", "Findings"},
                                                         {"/"}},
                                             .single_source_outputs = {".laz", ".las", ".ply"},
                                             .folder_output = "Cleaned Clouds",
                                             .label_extensions = {".las", ".laz", ".ply", ".json"},
                                             .setting_groups = {{"Cloud", own::reading},
                                                                {"Export", own::exporting, true},
                                                                {"Baselines", own::baselines, true}},
                                             .detect_settings = {&own::method, &own::threshold, &own::classify},
                                             .export_settings = own::exporting,
                                             .train_settings = outliers_training_settings(),
                                             .score_settings = {&own::noise_classes},
                                             .simulate_settings = outliers_simulation_settings(),
                                             .demo_settings = Settings().set(own::title, "Simulated town")};
        return description;
    }

    [[nodiscard]] Json describe(const Path& path) const override { return describe_cloud(path); }

    [[nodiscard]] std::vector<Source> sources(std::span<const Path> files, const Settings& settings,
                                              Failures& failures) const override {
        std::vector<Source> found;
        for (const Path& file : files) {
            failures.attempt([&] {
                check_cloud_file(file);
                found.push_back({.name = file.filename().string(), .files = {fingerprint(file)}, .settings = settings});
            });
        }
        return found;
    }

    [[nodiscard]] std::vector<std::string> describe_scales(std::vector<Dossier> dossiers) const override {
        std::vector<std::string> lines;
        for (const Dossier& dossier : dossiers) {
            const RunRecord run = run_record(dossier.derived);
            std::int64_t flagged = 0;
            for (const Finding& finding : dossier.findings)
                flagged += finding.status != Status::rejected ? size_of(region_of(finding)) : 0;
            lines.push_back(std::format(
                "{} of {} points are outliers{}. {}", flagged, run.points,
                run.already_marked > 0 ? std::format(", and {} were already marked", run.already_marked) : "",
                run.units));
        }
        return lines;
    }

    [[nodiscard]] Detector detector(const Path& folder, std::span<const Source> company) const override {
        // LibTorch loads while the first cloud is read, and not at all for the baselines.
        const bool is_needed = std::ranges::any_of(company, needs_model, &Source::settings);
        const auto model =
            std::async(is_needed ? std::launch::async : std::launch::deferred, load_model<Model>, folder).share();
        return [model, tiles = std::make_shared<Tiles>(company)](Dossier dossier, const Progress& progress) {
            return Outcome{
                detect(std::move(dossier), *tiles, [&]() -> const Model& { return *model.get(); }, progress)};
        };
    }

    [[nodiscard]] std::vector<Outcome> read_labels(std::vector<Dossier> dossiers, std::span<const Path> labels,
                                                   Failures& failures, const Progress& progress) const override {
        std::vector<Outcome> outcomes;
        const Settings settings = dossiers.empty() ? Settings() : dossiers.front().source.settings;
        for (const auto& [index, found] : outliers::read_labels(labels, names_of(dossiers), settings, failures)) {
            failures.attempt([&] {
                const Source& source = dossiers[index].source;
                outcomes.push_back(
                    {{source, {}, findings_from(found, OpenCloud(source, progress.step(index, dossiers.size())))}});
            });
        }
        return outcomes;
    }

    [[nodiscard]] std::optional<Path> labels_beside(const Source& source) const override {
        return outliers::labels_beside(source);
    }

    [[nodiscard]] std::vector<Path> written_files(std::span<const Dossier> dossiers,
                                                  const Path& output) const override {
        if (!is_cloud_output(output)) return {output};
        std::vector<Path> files;
        for (const auto& [dossier, file] : std::views::zip(dossiers, cloud_outputs(dossiers, output)))
            files.append_range(cleaned_files(dossier.source, file));
        return files;
    }

    void write(std::vector<Dossier> dossiers, Include include, const Path& output,
               const Progress& progress) const override {
        // Reports say who decided what, so they see every finding.
        if (format_of(output) == ".pdf") return write_report(output, dossiers, progress);
        if (format_of(output) == ".csv") return write_qc_table(output, dossiers);
        keep_included(dossiers, include);
        if (!is_cloud_output(output)) return write_findings_file(output, dossiers);
        Failures failures;
        for (const auto& [index, file] : cloud_outputs(dossiers, output) | std::views::enumerate)
            failures.attempt([&] {
                write_cleaned_cloud(dossiers[index], file,
                                    progress.step(index, dossiers.size()).part(0.0, 1.0, "Writing"));
            });
        failures.throw_first();
    }

    [[nodiscard]] Json score(const Path& predicted, std::vector<Dossier> dossiers, std::span<const Path> truth,
                             const Settings& settings, const Progress& progress) const override {
        const auto predictions = predictions_in(predicted, dossiers, settings);
        Failures failures;
        const auto truths = outliers::read_labels(
            truth, predictions | std::views::keys | std::ranges::to<std::vector>(), settings, failures);
        failures.throw_first();
        if (truths.size() < predictions.size())
            progress.note({"Sources with no labels, which are not scored: {}.", predictions.size() - truths.size()});
        Confusion confusion;
        for (const auto& [index, labels] : truths) confusion.add(predictions[index].second, labels);
        return confusion.to_json();
    }

    [[nodiscard]] Json train(Training training, const Progress& progress) const override {
        return train_outliers(training, progress);
    }

    [[nodiscard]] std::vector<Path> simulate(const Path& folder, std::uint64_t seed, const Settings& settings,
                                             const Progress& progress) const override {
        return simulate_town(folder, seed, settings, progress.part(0.0, 1.0, "Simulating"));
    }
};

}  // namespace

const Workspace& outliers_workspace() {
    static const OutliersWorkspace workspace;
    return workspace;
}

}  // namespace sonde
