#include "app/operations/pipes/training.h"

#include "app/operations/training.h"
#include "core/base/random.h"
#include "core/gpr/measure.h"
#include "core/gpr/radar_settings.h"
#include "core/gpr/radar_source.h"
#include "core/pipes/detection/detector.h"
#include "core/pipes/score.h"
#include "core/pipes/simulation/survey.h"

namespace sonde {
namespace {

using namespace pipes;

const Setting network{.name = "network",
                      .choices = {"both", "volume", "section"},
                      .help = "Unset, it is those that the input has data for, or both from scratch."};

struct Network {
    const char* name;
    bool is_volume;
    int full_steps;
    int tuning_steps;
};
constexpr std::array networks{Network{"volume", true, 10000, 1200}, Network{"section", false, 9000, 1200}};

std::vector<ReviewedSurvey> simulated_checks(bool is_volume) {
    constexpr std::uint64_t first_seed = 900'000;
    std::vector<ReviewedSurvey> surveys;
    for (std::uint64_t index = 0; index < (is_volume ? 4U : 16U); ++index) {
        const SimulatedSurvey survey =
            simulate_survey({.kind = is_volume ? SurveyKind::array : SurveyKind::line, .seed = first_seed + index});
        SurveyFacts facts = measure(survey.radargram);
        const Settings settings = Settings().set(setting::permittivity, survey.calibration.permittivity());
        surveys.push_back(
            {process(survey.radargram.samples, facts, settings, Sampling::compact, "simulation"), survey.truth, true});
    }
    return surveys;
}

// In a survey that is not checked, a prediction is false only where a person has rejected one.
double pipe_f1(Model& model, std::span<const ReviewedSurvey> surveys, const Progress& progress) {
    Tally total;
    for (const ReviewedSurvey& survey : surveys) {
        progress.report(0.0);
        const Calibration& calibration = survey.processed.calibration;
        const Covers covers = same_pipe_test(calibration);
        std::vector<Pipe> predicted = detect(model, survey.processed, {}).pipes;
        std::erase_if(predicted, [&](const Pipe& pipe) {
            const auto is_verdict_on_it = [&](const Finding& finding) {
                return finding.status != Status::proposed &&
                       covers(finding_from(pipe, calibration).shape, finding.shape);
            };
            return !survey.is_checked && std::ranges::none_of(survey.findings, is_verdict_on_it);
        });
        std::vector<Pipe> truth;
        for (const Finding& finding : survey.findings) {
            if (finding.status == Status::accepted) truth.push_back(placed(finding, calibration));
        }
        total += score(predicted, truth, calibration,
                       calibration.is_metric ? calibration.wavelength_m() : calibration.period_samples)
                     .pipes;
    }
    return rounded(total.f1(), 3);
}

ExampleSource mixture(bool is_volume, std::span<const ReviewedSurvey> reviewed, double reviewed_share) {
    return [=](std::uint64_t seed) {
        Random random(~seed);
        if (reviewed.empty() || !random.chance(reviewed_share)) return simulated_example(is_volume, seed);
        return reviewed_example(reviewed[random.integer(0, static_cast<int>(reviewed.size()) - 1)], seed);
    };
}

}  // namespace

SettingList pipes_training_settings() { return {&setting::start, &network, &setting::steps}; }

Json train_pipes(Training training, const Progress& progress) {
    const Settings& settings = training.settings;
    const bool is_from_scratch = sonde::is_from_scratch(training);
    const std::unique_ptr<Model> old = load_model<Model>(training.base_model);
    const std::unique_ptr<Model> model =
        is_from_scratch ? new_model<Model>({}, training.seed) : load_model<Model>(training.base_model);

    std::map<bool, std::vector<ReviewedSurvey>> reviewed;
    std::map<bool, std::vector<std::string>> names;
    for (Dossier& dossier : training.reviewed) {
        Processed survey = process_source(dossier, settings_for_detection(dossier.source.settings), Sampling::compact,
                                          progress.part(0.0, 0.0));
        const bool is_volume = survey.calibration.is_volume();
        names[is_volume].push_back(dossier.source.name);
        reviewed[is_volume].push_back({std::move(survey), dossier.findings, dossier.source.is_checked});
    }
    const auto is_wanted = [&](const Network& which) {
        if (const std::string named = settings.text(network); !named.empty())
            return named == "both" || named == which.name;
        return is_from_scratch || training.reviewed.empty() || !reviewed[which.is_volume].empty();
    };
    const auto wanted = networks | std::views::filter(is_wanted) | std::ranges::to<std::vector>();

    Json history = Json::array();
    Json scores = Json::object();
    for (int index = 0; const Network& which : wanted) {
        const Progress part = progress.step(index++, wanted.size());
        const std::vector<ReviewedSurvey>& own = reviewed[which.is_volume];
        const int count = nearest_int(
            settings.find_number(setting::steps).value_or(is_from_scratch ? which.full_steps : which.tuning_steps));
        model->train(
            {which.is_volume, count, training.seed, mixture(which.is_volume, own, is_from_scratch ? 0.3 : 0.5)}, part);

        const auto compare = [&](const char* data, std::span<const ReviewedSurvey> surveys) {
            const Progress scoring = part.part(1.0, 1.0, "Scoring");
            scores[std::format("{} F1, {}", which.name, data)] = {{"old", pipe_f1(*old, surveys, scoring)},
                                                                  {"new", pipe_f1(*model, surveys, scoring)}};
        };
        compare("simulated, not trained on", simulated_checks(which.is_volume));
        if (!own.empty()) compare("the input, trained on", own);
        history.push_back(history_entry(training, count, old->card(), names[which.is_volume]));
        history.back()["network"] = which.name;
    }
    model->save(training.output, training_notes(model->card(), history, scores));
    return scores;
}

}  // namespace sonde
