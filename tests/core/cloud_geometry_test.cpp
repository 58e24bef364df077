#include <set>

#include "core/outliers/detection/baselines.h"
#include "core/outliers/detection/clusters.h"
#include "core/outliers/editing.h"
#include "core/outliers/noise_kinds.h"
#include "core/outliers/outlier_settings.h"
#include "core/outliers/projection.h"
#include "core/outliers/score.h"
#include "core/outliers/simulation/site.h"
#include "core/project/project.h"
#include "tests/support/cloud_samples.h"
#include "tests/support/testing.h"

using namespace sonde::outliers;
using namespace sonde::testing;
using namespace sonde;

namespace {

constexpr int field_points = 120 * 120;

// Of very uneven density, with some points twice.
std::vector<Place> clumps(Dice& dice, int count) {
    std::vector<Place> places{Place::Zero()};
    while (std::ssize(places) < count)
        places.emplace_back(places[dice.integer(0, static_cast<int>(places.size()) - 1)] +
                            dice.scatter() * (dice.chance(0.05) ? 0.0F : dice.spread(0.01, 30)));
    return places;
}

std::vector<float> sorted_distances(std::span<const Place> places, const Place& from) {
    auto distances = places | std::views::transform([&](const Place& place) { return (place - from).norm(); }) |
                     std::ranges::to<std::vector>();
    std::ranges::sort(distances);
    return distances;
}

std::set<int> indices_at(const Octree& tree, auto slot_list) {
    return std::move(slot_list) | std::views::transform([&](int slot) { return tree.items()[slot].index; }) |
           std::ranges::to<std::set>();
}

}  // namespace

class CloudGeometryTest : public QObject {
    Q_OBJECT

private slots:
    void the_tree_finds_the_nearest_points() {
        Dice dice(1);
        const std::vector<Place> places = clumps(dice, 3000);
        const Octree tree(places);
        for (int trial = 0; trial < 100; ++trial) {
            const Place from = places[trial] + dice.scatter() * dice.spread(0.001, 100);
            const std::vector<float> distances = sorted_distances(places, from);
            std::array<Octree::Near, 9> buffer;
            QCOMPARE(tree.nearest(from, buffer, {}).size(), buffer.size());
            for (const auto& [near, distance] : std::views::zip(buffer, distances))
                VERIFY_NEAR(std::sqrt(near.distance_squared), distance, 1e-4);
        }
    }

    void the_baselines_follow_their_definitions() {
        Dice dice(2);
        const std::vector<Place> places = clumps(dice, 1200);
        const Survey survey(places);
        Eigen::ArrayXd means(places.size());
        std::vector<Place> cores;
        for (int index = 0; const Place& place : places) {
            const std::vector<float> distances = sorted_distances(places, place);
            means[index++] = std::accumulate(distances.begin(), distances.begin() + 21, 0.0) / 20.0;
            if (distances[9] < 3.0F) cores.push_back(place);
        }
        std::set<int> beyond_limit;
        std::set<int> unreached;
        for (int index = 0; index < std::ssize(places); ++index) {
            if (means[index] > means.mean() + 2.0 * std::sqrt((means - means.mean()).square().mean()))
                beyond_limit.insert(index);
            if (sorted_distances(cores, places[index]).front() >= 3.0F) unreached.insert(index);
        }
        QVERIFY(!beyond_limit.empty() && !unreached.empty());
        const Settings settings = Settings().set(setting::dbscan_radius_m, 3.0);
        QCOMPARE(indices_at(survey.tree, sor_outliers(survey, settings, {}) | std::views::transform(&Scored::slot)),
                 beyond_limit);
        QCOMPARE(indices_at(survey.tree, dbscan_outliers(survey, settings, {}) | std::views::transform(&Scored::slot)),
                 unreached);
    }

    void the_screen_clears_the_ground_but_no_noise() {
        Dice dice(3);
        std::vector<Place> noise{{20, 20, 102}, {40, 10, 98}, {-9000, 40, 100}};
        for (int index = 0; index < 30; ++index) noise.emplace_back(Place(30, 45, 80) + dice.scatter() * 0.3F);
        for (int index = 0; index < 3000; ++index)
            noise.emplace_back(dice.within({Place(10, 10, 600), Place(40, 40, 601)}));
        const Cloud cloud = field_with(noise);
        const Survey survey(cloud.places);
        const std::set<int> doubtful = indices_at(survey.tree, survey.doubtful);
        QCOMPARE(std::distance(doubtful.lower_bound(field_points), doubtful.end()), std::ssize(noise));
        QCOMPARE_LT(doubtful.size() - noise.size(), 20U);

        std::vector<Scored> flagged;
        for (const int slot : survey.doubtful) {
            if (survey.tree.items()[slot].index >= field_points) flagged.push_back({slot, 1.0F});
        }
        std::multiset<std::string> kinds;
        for (const Finding& finding : clustered(cloud, survey, flagged)) kinds.insert(noise_kind(finding));
        QCOMPARE(kinds,
                 (std::multiset<std::string>{"air point", "low point", "low point", "low cluster", "air layer"}));
    }

    void an_outline_takes_exactly_the_points_inside_it() {
        Dice dice(4);
        const std::vector<Place> places = clumps(dice, 5000);
        const Octree tree(places);
        for (int trial = 0; trial < 20; ++trial) {
            const Place along = dice.heading();
            const std::array<Eigen::Vector2f, 3> triangle{{{10.5F, -20.5F}, {90.5F, -20.5F}, {10.5F, 59.5F}}};
            std::set<int> wanted;
            for (int index = 0; index < std::ssize(places); ++index) {
                const float x = places[index].dot(along) + 40.0F;
                const float y = places[index].z() + 5.0F;
                if (std::abs(places[index].cross(along).z()) <= 15.0F && x > 10.5F && x <= 80.0F && y > -20.5F &&
                    x + y < 70.0F)
                    wanted.insert(index);
            }
            QVERIFY(!wanted.empty());
            QCOMPARE(
                indices_at(tree, slots_inside(tree, Projection::profile(-40.0F * along, 40.0F * along, 15.0F, 5.0F),
                                              triangle)),
                wanted);
        }
    }

    void each_point_keeps_its_last_verdict_in_one_finding() {
        const Scratch scratch;
        save_cloud(scratch / "field.laz", field_with({}));
        const Source source{.id = 1, .name = "field.laz", .files = {fingerprint(scratch / "field.laz")}};
        const OpenCloud open(source);
        const Finding proposal{
            .source = 1, .model = "some", .shape = open.cloud.region(std::array{3, 4, 5, 20, 21, 39})};
        Project project = Project::create(scratch / "field.sonde", "outliers");
        project.commit({"Detect", {{std::nullopt, source}}, {{std::nullopt, proposal}}});
        std::map<int, Status> wanted;
        for (const int index : indices_of(region_of(proposal))) wanted[index] = Status::proposed;
        Dice dice(5);
        for (int step = 0; step < 80; ++step) {
            const int first = dice.integer(0, 120);
            const auto indices = std::views::iota(first, first + dice.integer(1, 20)) | std::ranges::to<std::vector>();
            const std::vector<Finding> existing = project.findings_of(1);
            const std::array fresh{Finding{.source = 1, .shape = open.cloud.region(indices)}};
            const int action = dice.integer(0, 3);
            if (action == 2) std::erase_if(wanted, [](const auto& point) { return point.second == Status::proposed; });
            for (Status& status : wanted | std::views::values)
                status = action == 3 && status == Status::proposed ? Status::rejected : status;
            for (const int index : indices) {
                if (action == 0 || action == 3) wanted[index] = Status::accepted;
                if (action == 1 && wanted.contains(index)) wanted[index] = Status::rejected;
                if (action == 2) wanted.emplace(index, Status::proposed);
            }
            const std::array changes{mark_points(open, 1, existing, open.slots_of(indices)),
                                     clear_points(open, existing, open.slots_of(indices)),
                                     merge_proposals(existing, fresh, {}), merge_labels(existing, fresh, {})};
            project.commit({.findings = changes.at(action)});
            std::map<int, Status> found;
            for (const Finding& finding : Project::open(project.path()).findings_of(1)) {
                for (const int index : indices_of(region_of(finding)))
                    QVERIFY(found.emplace(index, finding.status).second);
            }
            QCOMPARE(found, wanted);
        }
    }

    void the_score_is_the_confusion_matrix_and_what_follows_from_it() {
        Labels truth{.points = 101};
        Labels predicted{.points = 101};
        for (const auto& [is, called, count] :
             {std::tuple(Kind::ground, Kind::ground, 45), std::tuple(Kind::ground, Kind::outlier, 15),
              std::tuple(Kind::outlier, Kind::ground, 25), std::tuple(Kind::outlier, Kind::outlier, 15)}) {
            truth.kinds.insert(truth.kinds.end(), count, is);
            predicted.kinds.insert(predicted.kinds.end(), count, called);
        }
        truth.kinds.emplace_back();
        predicted.kinds.emplace_back(Kind::outlier);
        Confusion confusion;
        confusion.add(predicted, truth);
        const Json score = confusion.to_json();
        QCOMPARE(score["confusion_matrix"]["outlier"]["ground"], 25);
        QCOMPARE(score["overall_accuracy"], 0.6);
        QCOMPARE(score["kappa"], 0.1304);
        QCOMPARE(score["producers_accuracy"]["ground"], 0.75);
        QCOMPARE(score["users_accuracy"]["outlier"], 0.5);
        QCOMPARE(score["false"], 16);
        VERIFY_ERROR("same points", confusion.add(predicted, {.points = 7}));
    }
};

QTEST_GUILESS_MAIN(CloudGeometryTest)
#include "cloud_geometry_test.moc"
