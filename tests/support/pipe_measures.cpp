#include "tests/support/pipe_measures.h"

#include "app/operations/intake.h"
#include "app/operations/training.h"
#include "core/gpr/measure.h"
#include "core/gpr/radar_settings.h"
#include "core/gpr/radar_source.h"
#include "core/pipes/detection/detector.h"
#include "core/pipes/exchange/labels.h"
#include "core/pipes/simulation/survey.h"
#include "tests/support/samples.h"

namespace sonde::testing {
namespace {

using namespace pipes;

std::vector<Sheet> detect_in(const std::vector<Path>& inputs, const Settings& settings) {
    const Workspace& workspace = workspace_named("pipes");
    Failures failures;
    std::vector<Dossier> dossiers;
    for (const Source& source : find_sources(workspace, inputs, settings, failures)) dossiers.push_back({source});
    std::vector<Sheet> sheets;
    for (Outcome& outcome : detect_all(workspace, dossiers, {}, failures, {})) {
        sheets.push_back({outcome.dossier.source, calibration_of(outcome.dossier), outcome.dossier.findings});
    }
    failures.throw_first();
    return sheets;
}

Pipe course_in(const Json& target) {
    Pipe pipe;
    for (const Json& point : target.at("plan_xy_m"))
        pipe.top.emplace_back(point.at(0).get<double>(), point.at(1).get<double>(), 0.0);
    return pipe;
}

PictureMeasure measure_pictures(const Path& folder, const std::function<bool(const std::string&)>& is_wanted) {
    const auto is_picture = [&](const Path& path) {
        return extension_of(path) != ".txt" && is_wanted(path.filename().string());
    };
    const std::vector<Sheet> sheets = detect_in(expand_folders(std::array{folder}, is_picture), {});
    PictureMeasure result;
    for (const auto& [index, labels] : read_labels(std::array{folder}, sheets)) {
        const Sheet& sheet = sheets[index];
        const Tally tally = score(sheet.pipes(), placed(labels, sheet.calibration), sheet.calibration, 1.0).pipes;
        const Covers is_inside = same_pipe_test(sheet.calibration);
        const auto is_in_a_box = [&](const Finding& finding) {
            return std::ranges::any_of(labels,
                                       [&](const Finding& label) { return is_inside(finding.shape, label.shape); });
        };
        ++result.pictures;
        result.targets += tally;
        result.further_apexes_in_boxes +=
            static_cast<int>(std::ranges::count_if(sheet.findings, is_in_a_box)) - nearest_int(tally.hits);
    }
    return result;
}

}  // namespace

GridMeasure measure_grid(const std::string& name, double line_spacing_m) {
    const Json truth = Json::parse(content_of(shared_data() / "gpr/truth.json")).at(name);
    std::vector<Pipe> found =
        detect_in({shared_data() / "gpr" / name}, Settings().set(setting::line_spacing_m, line_spacing_m))
            .at(0)
            .pipes();
    for (Pipe& pipe : found) std::ranges::for_each(pipe.top, [](Point3& point) { point.z() = 0.0; });
    const auto compare = [&](std::span<const Pipe> own, std::span<const Pipe> others) {
        return score(own, others, {}, truth.at("plan_tolerance_m"));
    };

    GridMeasure result;
    std::vector<Pipe> sure;
    std::vector<Pipe> known;
    for (const Json& target : truth.at("targets")) {
        known.push_back(course_in(target));
        if (target.at("confidence") != "high") continue;
        const Score own = compare(found, std::array{sure.emplace_back(known.back())});
        result.followed[target.at("id")] = own.followed_length / own.true_length;
    }
    for (const Json& target : truth.at("ignore")) known.push_back(course_in(target));
    double reported_m = 0.0;
    for (const Pipe& pipe : found) {
        const double on_sure_m = compare(std::array{pipe}, sure).real_length;
        const double on_known_m = compare(std::array{pipe}, known).real_length;
        result.labels.push_back(pipe.label);
        result.false_pipes += on_known_m < 0.5 * length_of(pipe.top) ? 1 : 0;
        result.real_share += on_sure_m;
        reported_m += length_of(pipe.top) - (on_known_m - on_sure_m);
    }
    result.real_share /= std::max(reported_m, 1e-9);
    return result;
}

SceneMeasure measure_full_wave_scenes() {
    const auto is_scene = [](const Path& path) {
        return path.filename().string().starts_with("pipe_") && extension_of(path) == ".out";
    };
    SceneMeasure result;
    for (const Path& path : expand_folders(std::array{shared_data() / "fdtd"}, is_scene)) {
        const Json truth = Json::parse(content_of(Path(path).replace_extension(".truth.json")));
        Settings settings;
        for (const Setting* given : {&setting::permittivity, &setting::trace_spacing_m, &setting::antenna_mhz})
            settings.set(*given, truth.at(given->name).get<double>());
        std::vector<Pipe> found = detect_in({path}, settings).at(0).pipes();
        for (const Json& pipe : truth.at("pipes")) {
            ++result.pipes;
            const auto match = std::ranges::find_if(found, [&](const Pipe& one) {
                return std::abs(one.top.front().x() - pipe.at("x_m").get<double>()) <= 0.15;
            });
            if (match == found.end()) continue;
            const double depth_m = pipe.at("top_depth_m");
            ++result.found;
            result.at_right_depth +=
                std::abs(match->top.front().z() - depth_m) <= std::max(0.05, 0.1 * depth_m) ? 1 : 0;
            found.erase(match);
        }
        result.most_false_in_a_scene = std::max(result.most_false_in_a_scene, static_cast<int>(found.size()));
    }
    return result;
}

PictureMeasure measure_walls() {
    return measure_pictures(shared_data() / "gpr/pipes-in-walls", [](const std::string& name) {
        return name.starts_with("AIR_103") || name.starts_with("AIR_104") || name.starts_with("IECAS_01");
    });
}

PictureMeasure measure_morocco() {
    return measure_pictures(shared_data() / "gpr/utilities-morocco/utility", [](const std::string&) { return true; });
}

ArrayMeasure measure_simulated_arrays(int count, bool is_permittivity_given) {
    constexpr std::uint64_t first_seed = 7001;
    constexpr double tolerance_m = 0.3;
    const std::unique_ptr<Model> model = load_model<pipes::Model>({});
    ArrayMeasure result;
    for (int index = 0; index < count; ++index) {
        const SimulatedSurvey survey = simulate_survey({.seed = first_seed + index});
        SurveyFacts facts = measure(survey.radargram);
        Settings settings;
        if (is_permittivity_given) settings.set(setting::permittivity, survey.calibration.permittivity());
        const Processed processed = process(survey.radargram.samples, facts, settings, Sampling::compact, "simulation");
        // Both sets of voxels are drawn on the file's grid with the true velocity.
        std::vector<Pipe> found;
        for (const Pipe& pipe : detect(*model, processed, settings).pipes)
            found.push_back(placed(finding_from(pipe, processed.calibration), survey.calibration));
        const std::vector<Pipe> truth = placed(survey.truth, survey.calibration);
        result.found += score(found, truth, survey.calibration, tolerance_m);
        for (Pipe& pipe : found) {
            for (const Pipe& real : truth) {
                if (share_near(pipe.top, real.top, tolerance_m) >= 0.5) pipe.diameter_m = real.diameter_m;
            }
        }
        result.with_true_diameters += score(found, truth, survey.calibration, tolerance_m);
    }
    return result;
}

}  // namespace sonde::testing
