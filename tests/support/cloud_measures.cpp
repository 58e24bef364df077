#include "tests/support/cloud_measures.h"

#include "app/operations/training.h"
#include "core/base/numbers.h"
#include "core/outliers/detection/judgement.h"
#include "core/outliers/formats/cloud_files.h"
#include "core/outliers/outlier_settings.h"
#include "core/outliers/simulation/noise.h"
#include "tests/support/samples.h"

namespace sonde::testing {
namespace {

using namespace outliers;

Cloud real_cloud(const std::string& file) { return read_cloud(shared_data() / "lidar" / (file + ".laz"), {}); }

// The classes play no part in a judgement.
Judgement judged(const Cloud& cloud, const Survey& survey, const Settings& settings = {}) {
    static const std::unique_ptr<Model> model = load_model<Model>({});
    return judge(cloud, cloud.size(), survey, settings, model.get(), {});
}

std::vector<bool> flagged(const Cloud& cloud, const Survey& survey) {
    const Judgement judgement = judged(cloud, survey);
    std::vector<bool> is_flagged(cloud.size());
    for (const Scored& point : judgement.scores)
        is_flagged[survey.tree.items()[point.slot].index] = point.score >= judgement.threshold;
    return is_flagged;
}

bool is_far(const Place& place, const Octree& real) {
    std::array<Octree::Near, 20> around;
    std::vector<float> spacings;
    for (const Octree::Near& near : real.nearest(place, around, {.skips_same_place = false})) {
        std::array<Octree::Near, 5> own;
        float sum = 0.0F;
        for (const Octree::Near& other : real.nearest(real.place(near), own, {.skips_same_place = false}))
            sum += std::sqrt(other.distance_squared);
        spacings.push_back(sum / 4.0F);
    }
    return std::sqrt(around.front().distance_squared) > 3.0F * median(spacings);
}

float nearest_distance(const Octree& tree, const Place& place) {
    std::array<Octree::Near, 2> pair;
    return std::sqrt(tree.nearest(place, pair, {.skips_same_place = false}).back().distance_squared);
}

// Each is a distance, and whether the point was injected.
double best_f1_by_distance(std::vector<std::pair<float, bool>> points) {
    std::ranges::sort(points, std::greater());
    Tally tally{.misses = static_cast<double>(std::ranges::count(points | std::views::values, true))};
    double best = 0.0;
    for (const bool is_injected : points | std::views::values) {
        tally += is_injected ? Tally{1.0, 0.0, -1.0} : Tally{0.0, 1.0, 0.0};
        best = std::max(best, tally.f1());
    }
    return best;
}

void count(Tally& tally, bool is_outlier, bool is_flagged) {
    if (is_outlier) ++(is_flagged ? tally.hits : tally.misses);
    if (!is_outlier && is_flagged) ++tally.false_alarms;
}

}  // namespace

InjectionMeasure measure_injection(const std::string& file, int seeds) {
    const Cloud real = real_cloud(file);
    const Survey clean(real.places);
    const std::vector<bool> before = flagged(real, clean);
    InjectionMeasure measure;
    std::vector<std::pair<float, bool>> distances;
    for (int seed = 0; seed < seeds; ++seed) {
        Dice dice(7000 + seed);
        LabelledCloud noisy{real, std::vector<Kinds>(real.size())};
        inject_outliers(noisy, nearest_int(0.0005 * real.size()), dice);
        const Survey survey(noisy.cloud.places);
        const std::vector<bool> after = flagged(noisy.cloud, survey);
        for (const Octree::Item& item : survey.tree.items()) {
            const bool is_injected = item.index >= real.size();
            const bool is_flagged = after[item.index];
            count(measure.plain, is_injected, is_flagged);
            count(measure.forgiving, is_injected || (before[item.index] && is_flagged), is_flagged);
            if (is_injected && !is_far(item.place, clean.tree)) continue;
            count(measure.far, is_injected, is_flagged);
            if (const float distance = nearest_distance(survey.tree, item.place);
                is_injected || distance > 2.0F * clean.spacing.typical)
                distances.emplace_back(distance, is_injected);
        }
    }
    measure.rule_f1 = best_f1_by_distance(distances);
    return measure;
}

CleanMeasure measure_clean(const std::string& file) {
    constexpr int wire = 14;
    constexpr double jib_above_m = 20.0;
    const Cloud cloud = real_cloud(file);
    const std::vector<bool> is_flagged = flagged(cloud, Survey(cloud.places));
    CleanMeasure measure{static_cast<double>(std::ranges::count(is_flagged, true)) / cloud.size()};
    for (int index = 0; index < cloud.size(); ++index) {
        if (cloud.classes[index] != wire &&
            !(file.contains("crane") && cloud.frame.to_file(cloud.places[index]).z() > jib_above_m))
            continue;
        ++measure.thin_points;
        measure.thin_flagged += is_flagged[index] ? 1 : 0;
    }
    return measure;
}

Tally measure_blunders(const std::string& file) {
    constexpr int artefact = 65;
    const Cloud cloud = real_cloud(file);
    std::vector<bool> is_blunder(cloud.size());
    read_json(shared_data() / "lidar/expected.json", [&](const Json& expected) {
        for (const char* side : {"low", "high"}) {
            for (const int index :
                 expected.at(file + ".laz").value("rule_blunders", Json::object()).value(side, std::vector<int>()))
                is_blunder[index] = true;
        }
    });
    // Of this file's artefacts, only the cluster a kilometre up is trusted.
    const double trusted_above_m = file.contains("crop_3") ? 1000.0 : -1e9;
    const std::vector<bool> is_flagged = flagged(cloud, Survey(cloud.places));
    Tally tally;
    for (int index = 0; index < cloud.size(); ++index)
        count(tally,
              is_blunder[index] ||
                  (cloud.classes[index] == artefact && cloud.frame.to_file(cloud.places[index]).z() > trusted_above_m),
              is_flagged[index]);
    return tally;
}

double measure_scene_accuracy(const std::string& file) {
    const Cloud cloud = real_cloud(file);
    const Judgement judgement = judged(cloud, Survey(cloud.places), Settings().set(outliers::setting::classify, "all"));
    Tally tally;
    for (const auto& [code, scene] : std::views::zip(cloud.classes, judgement.classes)) {
        if (code >= asprs::ground && code <= asprs::building)
            count(tally, true, kind_of(code, Legend::asprs) == Kind{scene.kind});
    }
    return tally.recall();
}

}  // namespace sonde::testing
