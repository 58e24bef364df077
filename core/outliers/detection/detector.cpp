#include "core/outliers/detection/detector.h"

#include "core/base/numbers.h"
#include "core/outliers/detection/clusters.h"
#include "core/outliers/formats/cloud_files.h"
#include "core/outliers/outlier_settings.h"
#include "core/outliers/run_record.h"
#include "core/review/regions.h"

namespace sonde::outliers {
namespace {

std::string describe_method(const Settings& settings, const Model* model) {
    const std::string method = settings.text(setting::method);
    if (method == "sor")
        return std::format("Statistical outlier removal, {} neighbours and {} standard deviations",
                           settings.text(setting::sor_neighbours), settings.text(setting::sor_deviations));
    if (method == "dbscan") {
        const std::string radius = settings.text(setting::dbscan_radius_m);
        return std::format("DBSCAN, {} points within {}", settings.text(setting::dbscan_points),
                           radius.empty() ? "ten point spacings" : radius + " m");
    }
    return std::format("KPConv model {} on {}, threshold {}", model->card().value("id", "unnamed"),
                       method == "kpconv" ? "every point" : "what a geometric screen leaves",
                       settings.text(setting::threshold));
}

}  // namespace

Dossier detect(Dossier dossier, Tiles& tiles, const std::function<const Model&()>& model, const Progress& progress) {
    Source& source = dossier.source;
    Cloud cloud = read_cloud(verified_paths(source).front(), source.settings, Purpose::judging,
                             progress.part(0.0, 0.3, "Reading"));
    std::vector<bool> is_settled = already_marked(cloud, source.settings);
    RunRecord record{.points = cloud.size(),
                     .already_marked = static_cast<int>(std::ranges::count(is_settled, true)),
                     .units = cloud.frame.description};
    for (const Finding& finding : dossier.findings) {
        if (finding.status == Status::proposed) continue;
        for (const int index : indices_of(region_of(finding))) is_settled.at(index) = true;
    }
    tiles.add_context(source, cloud, progress.part(0.3, 0.3, "Reading adjoining tiles"));
    if (cloud.size() < least_points_to_judge)
        progress.note(
            {"{}: with fewer than {} points, none can be told to be noise.", source.name, least_points_to_judge});

    const Survey survey(cloud.places, progress.part(0.3, 0.6, "Screening"));
    const Model* network = needs_model(source.settings) ? &model() : nullptr;
    Judgement judgement =
        judge(cloud, record.points, survey, source.settings, network, progress.part(0.6, 1.0, "Judging"));
    std::vector<PointScore> scores;
    float highest = 0.0F;
    for (const Scored& point : judgement.scores) {
        scores.push_back({survey.tree.items()[point.slot].index, point.score});
        highest = std::max(highest, point.score);
    }
    std::ranges::sort(scores, {}, &PointScore::index);
    std::erase_if(judgement.scores, [&](const Scored& point) {
        return point.score < judgement.threshold || is_settled[survey.tree.items()[point.slot].index];
    });

    dossier.findings = clustered(cloud, survey, judgement.scores);
    const std::string maker = judgement.threshold > 0.0F && network != nullptr ? network->card().value("id", "unnamed")
                                                                               : source.settings.text(setting::method);
    for (Finding& finding : dossier.findings) finding.model = maker;
    source.score = rounded(highest, 3);
    record.spacing_m = survey.spacing.typical;
    record.method = describe_method(source.settings, network);
    remember(record, scores, judgement.classes, dossier.derived);
    return dossier;
}

}  // namespace sonde::outliers
