#include "core/outliers/detection/judgement.h"

#include "core/base/blocks.h"
#include "core/outliers/detection/baselines.h"
#include "core/outliers/outlier_settings.h"

namespace sonde::outliers {
namespace {

constexpr int batch_points = 128;
constexpr float least_kept_score = 0.01F;

bool is_baseline(const Settings& settings) {
    return settings.text(setting::method) == "sor" || settings.text(setting::method) == "dbscan";
}

std::vector<Scored> run_network(const Cloud& cloud, const Survey& survey, std::span<const int> slots,
                                const Model& model, std::span<SceneClass> classes, const Progress& progress) {
    const Sampler sampler(cloud, survey);
    std::vector<std::vector<Scored>> scores(slots.size() / batch_points + 1);
    parallel_blocks(
        static_cast<int>(slots.size()), batch_points,
        [&](Interval block) {
            const std::span<const int> own = slots.subspan(block.first, block.size());
            std::vector<Sample> samples(own.size());
            for (const auto& [slot, sample] : std::views::zip(own, samples)) sampler.describe(slot, sample);
            for (const auto& [slot, probabilities] : std::views::zip(own, model.predict(samples))) {
                if (probabilities.back() >= least_kept_score)
                    scores[block.first / batch_points].push_back({slot, probabilities.back()});
                if (classes.empty()) continue;
                const auto kind = static_cast<Kind>(std::max_element(probabilities.begin(), probabilities.end() - 1) -
                                                    probabilities.begin());
                const float height_m = survey.tree.place(slot).z() - survey.column_at(slot).lowest.z();
                classes[survey.tree.items()[slot].index] = scene_class(kind, height_m);
            }
        },
        progress);
    return scores | std::views::join | std::ranges::to<std::vector>();
}

}  // namespace

bool needs_model(const Settings& settings) {
    return !is_baseline(settings) || settings.text(setting::classify) == "all";
}

Judgement judge(const Cloud& cloud, int own_points, const Survey& survey, const Settings& settings, const Model* model,
                const Progress& progress) {
    const std::string method = settings.text(setting::method);
    const bool classifies = settings.text(setting::classify) == "all";
    const auto is_context = [&](int slot) { return survey.tree.items()[slot].index >= own_points; };
    if (cloud.size() < least_points_to_judge) return {};

    Judgement judgement{.classes = std::vector<SceneClass>(classifies ? own_points : 0)};
    if (needs_model(settings)) {
        std::vector<int> slots = classifies || method == "kpconv"
                                     ? std::views::iota(0, cloud.size()) | std::ranges::to<std::vector>()
                                     : survey.doubtful;
        std::erase_if(slots, is_context);
        judgement.scores = run_network(cloud, survey, slots, *model, judgement.classes, progress);
        judgement.threshold = static_cast<float>(settings.number(setting::threshold));
    }
    if (is_baseline(settings)) {
        judgement.scores = (method == "sor" ? sor_outliers : dbscan_outliers)(
            survey, settings, needs_model(settings) ? progress.part(1.0, 1.0) : progress);
        judgement.threshold = 0.0F;
    }
    std::erase_if(judgement.scores, [&](const Scored& point) {
        return is_context(point.slot) ||
               (method == "screened" && !std::ranges::binary_search(survey.doubtful, point.slot));
    });
    return judgement;
}

}  // namespace sonde::outliers
