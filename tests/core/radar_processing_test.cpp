#include "core/base/random.h"
#include "core/gpr/measure.h"
#include "core/gpr/picking.h"
#include "core/gpr/processing/chain.h"
#include "core/gpr/radar_settings.h"
#include "tests/support/testing.h"

using namespace sonde;
using namespace sonde::testing;

namespace {

const double true_permittivity = street().permittivity();

Calibration one_line() {
    Calibration calibration = street();
    calibration.grid.line.count = 1;
    return calibration;
}

Processed processed(const Volume& raw, const Settings& settings, std::optional<double> header_permittivity = {}) {
    SurveyFacts facts = measure({{.lines = raw.lines(),
                                  .traces = raw.traces(),
                                  .samples = raw.samples(),
                                  .time_window_ns = 60.0,
                                  .trace_spacing_m = 0.05,
                                  .line_spacing_m = 0.1,
                                  .antenna_mhz = 500.0,
                                  .permittivity = header_permittivity},
                                 raw});
    return process(raw, facts, settings, Sampling::native, "test");
}

Settings known_velocity() { return Settings().set(setting::permittivity, true_permittivity).set(setting::gain, "off"); }

Point3 brightest(const Processed& survey) {
    const Grid& grid = survey.envelope.grid;
    const DataPoint cell =
        grid.indices_of(std::ranges::max_element(survey.envelope.values) - survey.envelope.values.begin());
    return survey.calibration.to_world(grid.at(cell.line, cell.trace, cell.sample));
}

}  // namespace

class RadarProcessingTest : public QObject {
    Q_OBJECT

private slots:
    void migration_gathers_an_echo_at_its_source() {
        Random random(5);
        for (const Calibration& layout : {one_line(), one_line(), street(), street()}) {
            const Point3 target(random.uniform(2.0, 6.0), layout.is_volume() ? random.uniform(0.7, 1.3) : 0.0,
                                random.uniform(0.5, 1.5));
            const Volume raw = echoes_of(layout, {target});
            const Processed survey = processed(raw, known_velocity());
            VERIFY_NEAR((brightest(survey) - target).norm(), 0.0, 0.07);
            VERIFY_NEAR(brightest(survey).z(), target.z(), 0.02);
            const Processed unmigrated = processed(raw, known_velocity().set(setting::migration, "off"));
            QCOMPARE_GT(std::ranges::max(survey.envelope.values), 2.0F * std::ranges::max(unmigrated.envelope.values));
        }
    }

    void offset_and_drift_change_nothing() {
        const Volume clean = echoes_of(one_line(), {{4.0, 0.0, 1.0}});
        Volume drifting = clean;
        for (std::size_t index = 0; index < clean.values.size(); ++index)
            drifting.values[index] += 3000.0F + 0.2F * static_cast<float>(index % 240);
        const Processed survey = processed(drifting, known_velocity());
        VERIFY_NEAR(survey.calibration.time_zero_sample, 20.0, 0.3);
        VERIFY_NEAR((brightest(survey) - Point3(4.0, 0.0, 1.0)).norm(), 0.0, 0.02);
    }

    void background_removal_spares_a_pipe_along_the_lines() {
        Volume raw = echoes_of(street(), {});
        for (int trace = 0; trace < raw.traces(); ++trace)
            std::transform(&raw(10, trace, 0), &raw(10, trace, 40), &raw(10, trace, 100),
                           [](float value) { return value / 10.0F; });
        const auto kept = [&](const char* scope) {
            const Processed survey =
                processed(raw, known_velocity().set(setting::migration, "off").set(setting::background, scope));
            return survey.envelope(10, 80, 100);
        };
        QCOMPARE_GT(kept("survey"), 0.9F * kept("off"));
        QCOMPARE_LT(kept("line"), 0.05F * kept("off"));
    }

    void velocity_comes_from_the_setting_then_focusing_then_the_header() {
        const Volume lively = echoes_of(one_line(), {{2.0, 0.0, 0.8}, {5.5, 0.0, 1.3}});
        const Volume blank = echoes_of(one_line(), {});
        QCOMPARE(processed(lively, Settings().set(setting::permittivity, 16.0), 4.0).calibration.velocity_origin,
                 VelocityOrigin::setting);
        const Calibration focused = processed(lively, {}, 4.0).calibration;
        QCOMPARE(focused.velocity_origin, VelocityOrigin::focusing);
        VERIFY_NEAR(focused.velocity_m_per_ns, 0.1, 0.004);
        QVERIFY(
            processed(blank, {}, 4.0).calibration.describe_velocity().ends_with("(permittivity 4.0), from the header"));
        VERIFY_ERROR("Set permittivity", processed(blank, {}));
    }

    void focusing_is_done_again_when_the_scale_changes() {
        const Volume raw = echoes_of(one_line(), {{2.0, 0.0, 0.8}, {5.5, 0.0, 1.3}});
        SurveyFacts facts =
            measure({{.traces = 161, .samples = 240, .time_window_ns = 60.0, .permittivity = 4.0}, raw});
        const auto velocity_at = [&](double spacing_m) {
            return process(raw, facts, Settings().set(setting::trace_spacing_m, spacing_m), Sampling::compact, "test")
                .calibration.velocity_m_per_ns;
        };
        for (int round = 0; round < 2; ++round) {
            QCOMPARE_LT(velocity_at(0.5), light_m_per_ns);
            VERIFY_NEAR(velocity_at(0.05), 0.1, 0.004);
        }
    }

    void a_missing_scale_is_never_invented() {
        const SurveyFacts facts{.header = {.lines = 2, .traces = 9, .samples = 64, .time_window_ns = 50.0}};
        VERIFY_ERROR("Set trace_spacing_m, line_spacing_m", calibrate(facts, {}, "array.tif"));
        VERIFY_ERROR("antenna_separation_m",
                     processed(echoes_of(one_line(), {}), known_velocity().set(setting::antenna_separation_m, 10.0)));
    }

    void places_survive_the_way_to_metres_and_back() {
        Random random(6);
        for (int round = 0; round < 200; ++round) {
            Calibration calibration = street();
            calibration.antenna_separation_m = random.uniform(0.0, 1.0);
            const double sample = random.uniform(0.0, 240.0);
            VERIFY_NEAR(calibration.to_data(calibration.to_world({1.0, 2.0, sample})).sample, sample, 1e-6);
        }
    }

    void a_hyperbola_gives_the_velocity_and_a_point_snaps_to_its_echo() {
        const Processed survey = processed(echoes_of(one_line(), {{4.0, 0.0, 1.0}}), known_velocity());
        VERIFY_NEAR(fitted({{81.0, 0.0, 102.0}, 0.13}, 2.0, survey.cleaned, survey.calibration).velocity_m_per_ns, 0.1,
                    0.003);
        QVERIFY(!hyperbola_through({80.0, 0.0, 100.0}, {90.0, 0.0, 90.0}, survey.calibration));
        const DataPoint point = snapped({82.0, 0.0, 95.0}, survey.envelope, 3.0, 7.0);
        QCOMPARE(point.trace, 80.0);
        VERIFY_NEAR(point.sample, 100.0, 0.7);
    }
};

QTEST_GUILESS_MAIN(RadarProcessingTest)
#include "radar_processing_test.moc"
