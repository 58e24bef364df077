#include "app/operations/lining/training.h"

#include "app/operations/training.h"
#include "core/base/parallel.h"
#include "core/gpr/measure.h"
#include "core/gpr/radar_source.h"
#include "core/lining/detection/detector.h"
#include "core/lining/lining_settings.h"
#include "core/lining/profile.h"

namespace sonde {
namespace {

using namespace lining;

constexpr int full_steps = 16'000;
constexpr int tuning_steps = 1500;
// A full-wave scene takes as long as several steps, so each is made once and varied afterwards.
constexpr int steps_per_scene = 6;
constexpr int limit_scenes = 4000;

std::vector<ReviewedLine> simulated_checks(const Progress& progress) {
    constexpr std::uint64_t first_seed = 900'000;
    std::vector<ReviewedLine> lines(12);
    parallel_for(
        static_cast<int>(lines.size()),
        [&](int index) {
            const SimulatedLine simulated = simulate_line({.seed = first_seed + index});
            const Settings gap = Settings().set(lining::setting::antenna_separation_m, simulated.antenna_separation_m);
            const Scale scale = scale_of(measure(simulated.radargram), gap, "");
            lines[index] = {line_of(simulated.radargram.samples, scale, Depth::working),
                            truth_of(simulated, scale.radar)};
        },
        progress);
    return lines;
}

// In the network's rows, wherever the curve has been accepted.
double mean_error_rows(Model& model, std::span<const ReviewedLine> lines, const Progress& progress) {
    double sum = 0.0;
    double count = 0.0;
    for (const auto& [line, findings, is_checked] : lines) {
        const int traces = nearest_int(line.echoes.grid.trace.last()) + 1;
        const Profile found = profile_of(detect(model, line, 1.0, progress), traces);
        for (int trace = 0; const Pick& truth : profile_of(findings, traces)) {
            const Pick& pick = found[trace++];
            if (truth.status != Status::accepted || !pick.status) continue;
            sum += std::abs(pick.sample - truth.sample) / line.working.sample.step;
            ++count;
        }
    }
    return rounded(sum / std::max(1.0, count), 3);
}

}  // namespace

SettingList lining_training_settings() {
    return {&sonde::setting::start, &sonde::setting::steps, &sonde::setting::input_share};
}

Json train_lining(Training training, const Progress& progress) {
    const std::unique_ptr<Model> old = load_model<Model>(training.base_model);
    const std::unique_ptr<Model> model =
        is_from_scratch(training) ? new_model<Model>({}, training.seed) : load_model<Model>(training.base_model);
    const int steps = nearest_int(training.settings.find_number(sonde::setting::steps)
                                      .value_or(is_from_scratch(training) ? full_steps : tuning_steps));

    std::vector<ReviewedLine> reviewed;
    std::vector<std::string> names;
    for (const Dossier& dossier : training.reviewed) {
        const LoadedSurvey survey = load_survey(dossier, progress.part(0.0, 0.0));
        const Source& source = dossier.source;
        reviewed.push_back({line_of(survey.raw, scale_of(survey.facts, source.settings, source.name), Depth::whole),
                            dossier.findings, source.is_checked});
        names.push_back(source.name);
    }
    std::vector<SimulatedLine> scenes(std::clamp(steps / steps_per_scene, 4, limit_scenes));
    parallel_for(
        static_cast<int>(scenes.size()),
        [&](int index) {
            scenes[index] = simulate_line({.seed = training.seed * limit_scenes + index, .is_for_training = true});
        },
        progress.part(0.0, 0.2, "Simulating tunnels"));

    const double reviewed_share = reviewed.empty() ? 0.0 : training.settings.number(sonde::setting::input_share);
    const auto example = [&](std::uint64_t seed) {
        Random random(~seed);
        const auto any_of = [&](const auto& all) -> auto& {
            return all[random.integer(0, static_cast<int>(all.size()) - 1)];
        };
        return random.chance(reviewed_share) ? reviewed_example(any_of(reviewed), seed)
                                             : simulated_example(any_of(scenes), seed);
    };
    model->train({steps, training.seed, example}, progress.part(0.2, 1.0));

    const Progress scoring = progress.part(1.0, 1.0, "Scoring");
    Json scores;
    const auto compare = [&](const char* name, std::span<const ReviewedLine> lines) {
        scores[name] = {{"old", mean_error_rows(*old, lines, scoring)},
                        {"new", mean_error_rows(*model, lines, scoring)}};
    };
    compare("error in rows, simulated, not trained on", simulated_checks(scoring));
    if (!reviewed.empty()) compare("error in rows, the input, trained on", reviewed);
    model->save(
        training.output,
        training_notes(model->card(), Json::array({history_entry(training, steps, old->card(), names)}), scores));
    return scores;
}

}  // namespace sonde
