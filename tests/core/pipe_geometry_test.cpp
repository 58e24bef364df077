#include <numbers>

#include "core/base/random.h"
#include "core/pipes/detection/detector.h"
#include "core/pipes/detection/tracing.h"
#include "core/pipes/editing.h"
#include "core/pipes/label_volume.h"
#include "core/pipes/score.h"
#include "core/pipes/simulation/survey.h"
#include "tests/support/testing.h"

using namespace sonde;
using namespace sonde::pipes;
using namespace sonde::testing;

namespace {

Calibration square() {
    Calibration calibration = street();
    calibration.grid.line.count = 81;
    return calibration;
}

// What a perfect network would answer.
std::vector<Pipe> traced(const std::vector<Polyline>& tops) {
    Volume crown({{81}, {120, 0.0, 4.0 / 3.0}, {100, 20.0, 2.0}});
    for (const Polyline& top : tops) {
        visit_cells({top}, crown.grid, square(), 0.1, [&](std::size_t offset, double distance_m) {
            crown.values[offset] =
                std::max(crown.values[offset], static_cast<float>(std::min(1.0, 2.0 - 20.0 * distance_m)));
        });
    }
    return trace_pipes(crown, square());
}

}  // namespace

class PipeGeometryTest : public QObject {
    Q_OBJECT

private slots:
    void the_label_volume_is_the_cylinder_under_the_top() {
        Random random(7);
        for (int round = 0; round < 5; ++round) {
            const Pipe pipe{{{random.uniform(1.0, 3.0), 1.0, 0.8}, {random.uniform(4.0, 7.0), 7.0, 1.1}},
                            random.uniform(0.3, 0.7)};
            const Mask mask = label_volume(std::array{pipe}, square());
            const double volume_m3 = std::numbers::pi * squared(pipe.radius_m()) * length_of(pipe.top);
            VERIFY_NEAR(std::ranges::count(mask.values, 255) * 0.05 * 0.1 * 0.0125 / volume_m3, 1.0, 0.03);
            VERIFY_NEAR(
                square().depth(mask.grid.indices_of(std::ranges::find(mask.values, 255) - mask.values.begin()).sample),
                0.8 + pipe.radius_m(), pipe.radius_m());
            QVERIFY(decode_mask(encode_mask(mask)).values == mask.values);
        }
    }

    void the_outside_of_a_bend_is_filled() {
        const Mask mask = label_volume(std::array{Pipe{{{1, 4, 1}, {4, 4, 1}, {4, 1, 1}}, 0.5}}, square());
        QCOMPARE(mask(41, 82, 120), 255);
        QCOMPARE(mask(40, 40, 99), 0);
    }

    void straight_pipes_of_any_direction_are_traced_whole() {
        Random random(8);
        for (int round = 0; round < 12; ++round) {
            const double bearing = random.uniform(0.0, std::numbers::pi);
            const Point3 half = 3.0 * Point3(std::cos(bearing), std::sin(bearing), random.uniform(-0.1, 0.1));
            const Polyline top{Point3(4, 4, 1.2) - half, Point3(4, 4, 1.2) + half};
            const std::vector<Pipe> found = traced({top});
            QCOMPARE(found.size(), 1U);
            QCOMPARE(found[0].top.size(), 2U);
            QCOMPARE_GT(std::min(share_near(top, found[0].top, 0.04), share_near(found[0].top, top, 0.04)), 0.9);
        }
    }

    void a_bend_is_one_pipe_and_a_branch_ends_on_its_trunk() {
        const std::vector<Pipe> bent = traced({{{0, 2, 1}, {4, 2, 1}, {6, 8, 1}}});
        QCOMPARE(bent.size(), 1U);
        QCOMPARE(bent[0].top.size(), 3U);
        VERIFY_NEAR((bent[0].top[1] - Point3(4, 2, 1)).norm(), 0.0, 0.1);

        const std::vector<Pipe> tee = traced({{{6, 0, 1}, {6, 8, 1}}, {{0, 4, 1}, {5.8, 4, 1}}});
        QCOMPARE(tee.size(), 2U);
        VERIFY_NEAR((tee[1].top.back() - Point3(6, 4, 1)).norm(), 0.0, 0.05);
    }

    void only_a_regular_shallow_mesh_is_rebar() {
        const auto bars_among = [](const std::vector<double>& places_m, double depth_m) {
            std::vector<Pipe> row;
            row.reserve(places_m.size());
            for (const double along_m : places_m) row.push_back({{{along_m, 0, depth_m}, {along_m, 2, depth_m}}});
            label_meshes(row, 0.08);
            return std::ranges::count(row, rebar_label, &Pipe::label);
        };
        QCOMPARE(bars_among({0.2, 0.4, 0.61, 0.8, 1.0, 3.0}, 0.06), 5);
        QCOMPARE(bars_among({0.2, 0.4, 0.61, 0.8, 1.0}, 1.2), 0);
        QCOMPARE(bars_among({0.2, 0.3, 0.8, 1.0}, 0.06), 0);
    }

    void splitting_and_joining_keep_the_course() {
        Random random(9);
        const Tube whole{{{10, 0, 80}, {40, 30, 90}, {120, 35, 100}}, 0.2};
        const Polyline course = placed(whole, square()).top;
        const Polyline places = evenly_spaced(course, 0.1);
        for (int round = 0; round < 30; ++round) {
            auto [first, second] =
                split(whole, square().to_data(places[random.integer(1, places.size() - 2)]), square());
            if (random.chance(0.5)) std::ranges::reverse(second.top);
            if (random.chance(0.5)) std::swap(first, second);
            VERIFY_NEAR(length_of(placed(linked(first, second, square()), square()).top), length_of(course), 1e-9);
        }
        VERIFY_ERROR("between the pipe's ends", split(whole, {160, 35, 100}, square()));
        QCOMPARE(place_for_point(whole, {80, 33, 95}, square()), 2U);
        QCOMPARE(extended(whole, {0, 0, 80}, square()).top.front().trace, 0.0);
    }

    void a_second_prediction_on_one_pipe_is_false() {
        const Pipe real{{{2, 0, 1}, {2, 2, 1}}, 0.4};
        const Pipe other{{{6, 0, 1}, {6, 2, 1}}, 0.4};
        const Score result = score(std::array{real, real}, std::array{real, other}, street(), 0.3);
        QCOMPARE((std::array{result.pipes.hits, result.pipes.false_alarms, result.pipes.misses}),
                 (std::array{1.0, 1.0, 1.0}));
        VERIFY_NEAR(result.voxels.f1(), 2.0 / 3.0, 0.01);
    }

    void a_seed_always_gives_the_same_survey() {
        const SimulatedSurvey survey = simulate_survey({.seed = 5, .traces = 128});
        QVERIFY(!survey.truth.empty());
        QVERIFY(survey.radargram.samples.values ==
                simulate_survey({.seed = 5, .traces = 128}).radargram.samples.values);
        QVERIFY(survey.radargram.samples.values !=
                simulate_survey({.seed = 6, .traces = 128}).radargram.samples.values);
    }
};

QTEST_GUILESS_MAIN(PipeGeometryTest)
#include "pipe_geometry_test.moc"
