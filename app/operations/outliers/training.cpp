#include "app/operations/outliers/training.h"

#include "app/operations/training.h"
#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/outliers/detection/examples.h"
#include "core/outliers/formats/cloud_files.h"

namespace sonde {
namespace {

using namespace outliers;

const Setting input_share = setting::input_share.reworded("0.5", setting::input_share.help);

constexpr int full_steps = 42'000;
constexpr int tuning_steps = 4000;

struct Marks {
    Tally outliers;
    Tally classes;
};

// On the examples of fresh pieces, with noise added.
Marks marks_of(const Model& model, const std::function<std::vector<Example>(std::uint64_t)>& examples, int pieces,
               const Progress& progress) {
    constexpr std::uint64_t first_seed = 900'000;
    std::vector<Marks> each(pieces);
    parallel_for(
        pieces,
        [&](int piece) {
            const std::vector<Example> made = examples(first_seed + piece);
            if (made.empty()) return;
            const auto samples = made | std::views::transform(&Example::sample) | std::ranges::to<std::vector>();
            auto& [noise, classes] = each[piece];
            for (const auto& [example, answer] : std::views::zip(made, model.predict(samples))) {
                const bool is_flagged = answer.back() >= 0.5F;
                if (example.kinds == only(Kind::outlier)) ++(is_flagged ? noise.hits : noise.misses);
                if (example.kinds != only(Kind::outlier) && is_flagged) ++noise.false_alarms;
                const auto kind = static_cast<Kind>(std::ranges::max_element(answer) - answer.begin());
                if (std::has_single_bit(example.kinds)) ++(example.kinds == only(kind) ? classes.hits : classes.misses);
            }
        },
        progress);
    Marks all;
    for (const Marks& marks : each) {
        all.outliers += marks.outliers;
        all.classes += marks.classes;
    }
    return all;
}

}  // namespace

SettingList outliers_training_settings() { return {&setting::start, &setting::steps, &input_share}; }

Json train_outliers(const Training& training, const Progress& progress) {
    const std::unique_ptr<Model> model =
        is_from_scratch(training) ? new_model<Model>({}, training.seed) : load_model<Model>(training.base_model);
    const std::unique_ptr<Model> old = load_model<Model>(training.base_model);
    const int steps = nearest_int(
        training.settings.find_number(setting::steps).value_or(is_from_scratch(training) ? full_steps : tuning_steps));

    std::vector<LabelledCloud> clouds;
    std::vector<std::string> names;
    // A large file is drawn more often than a small one, but not so often that it is all there is.
    std::vector<double> summed_weights;
    for (const Dossier& dossier : training.reviewed) {
        const Source& source = dossier.source;
        clouds.push_back(labelled(
            read_cloud(verified_paths(source).front(), source.settings, Purpose::judging, progress.part(0.0, 0.0)),
            dossier));
        names.push_back(source.name);
        summed_weights.push_back((summed_weights.empty() ? 0.0 : summed_weights.back()) +
                                 std::sqrt(clouds.back().cloud.size()));
    }
    const auto from_input = [&](std::uint64_t seed) {
        const auto chosen =
            std::ranges::lower_bound(summed_weights, Random(seed + 1).uniform(0.0, summed_weights.back()));
        return examples_from(clouds[chosen - summed_weights.begin()], seed);
    };
    const double share = clouds.empty() ? 0.0 : training.settings.number(input_share);
    model->train(
        {steps, training.seed,
         [&](std::uint64_t seed) { return Random(~seed).chance(share) ? from_input(seed) : simulated_examples(seed); }},
        progress);

    Json scores;
    const auto compare = [&](const std::string& data, const auto& examples) {
        const int pieces = std::clamp(steps / 20, 4, 60);
        for (const auto& [side, which] : {std::pair("old", old.get()), std::pair("new", model.get())}) {
            const Marks marks = marks_of(*which, examples, pieces, progress.part(1.0, 1.0, "Scoring"));
            scores["outlier F1, " + data][side] = rounded(marks.outliers.f1(), 3);
            scores["class accuracy, " + data][side] = rounded(marks.classes.recall(), 3);
        }
    };
    compare("simulated, not trained on", simulated_examples);
    if (!clouds.empty()) compare("the input, trained on", from_input);
    model->save(
        training.output,
        training_notes(model->card(), Json::array({history_entry(training, steps, old->card(), names)}), scores));
    return scores;
}

}  // namespace sonde
