#include "app/operations/training.h"
#include "core/gpr/measure.h"
#include "core/gpr/radar_source.h"
#include "core/lining/detection/detector.h"
#include "core/lining/detection/features.h"
#include "core/lining/detection/keypoints.h"
#include "core/lining/profile.h"
#include "core/project/project.h"
#include "tests/support/lining_samples.h"
#include "tests/support/testing.h"

using namespace sonde::lining;
using namespace sonde::testing;
using namespace sonde;

class LiningModelTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    [[nodiscard]] Json findings_in(const char* name) const {
        return Json::parse(content_of(scratch_ / name)).at("findings");
    }

private slots:
    void a_project_and_a_model_of_format_1_open_whole() {
        std::filesystem::copy(fixtures() / "lining-1", scratch_ / "lining-1", std::filesystem::copy_options::recursive);
        const Dossier dossier = Project::open(scratch_ / "lining-1/tunnel.sonde").dossier(1);
        const Sheet sheet = sheet_from(dossier);
        VERIFY_NEAR(sheet.thickness_at(10).value_or(0.0), 0.42, 1e-6);
        QCOMPARE(sheet.scale.spell(sheet.scale.chainage_m(0)), "DK1+000.0");
        QVERIFY(sheet.profile[40].sample == 74.0F && sheet.profile[40].is_inferred && !sheet.profile[20].is_inferred);
        QCOMPARE(sheet.profile[41].status, Status::rejected);
        QVERIFY(std::ranges::contains(sheet.findings, Shape(Box{5, 68, 15, 80}), &Finding::shape));
        QVERIFY(std::ranges::contains(sheet.findings, "空洞", &Finding::note));

        const Line line = line_of(load_survey(dossier).raw, sheet.scale, Depth::working);
        const Volume features = features_of(window_of(line, line.working), false);
        const Heatmaps answer = load_model<Model>(scratch_ / "lining-1/model")->predict({&features, 1}).front();
        double mean_row = 0.0;
        for (int row = 0; row < working_rows; ++row) mean_row += row * answer.keypoints(0, 8, row);
        VERIFY_NEAR(mean_row, 45.4, 0.3);
    }

    void a_few_strips_cannot_capture_the_curve() {
        Volume heatmaps({{1}, {30}, {96}});
        for (int strip = 0; strip < 30; ++strip) {
            const bool has_multiple = strip >= 14 && strip < 17;
            heatmaps(0, strip, 30) = has_multiple ? 0.2F : 1.0F;
            heatmaps(0, strip, 60) = has_multiple ? 0.8F : 0.0F;
        }
        const std::vector<Keypoint> keypoints = keypoints_of(heatmaps);
        VERIFY_NEAR(keypoints[15].row, 30.0, 0.1);
        QVERIFY(keypoints[15].confidence < 0.3F && keypoints[5].confidence > 0.9F);
    }

    void windows_join_without_a_seam() {
        const SimulatedLine simulated =
            simulate_line({.seed = 5, .traces = 600, .antenna_mhz = 700.0, .design_m = 0.4});
        const Scale scale = scale_of(measure(simulated.radargram), {}, "");
        const auto model = load_model<Model>({});
        const Profile whole =
            profile_of(detect(*model, line_of(simulated.radargram.samples, scale, Depth::working), 0.5), 600);
        std::vector<double> errors_m;
        std::vector<double> step_errors_m;
        for (int trace = 0; trace < 600; ++trace) {
            errors_m.push_back(scale.depth(whole[trace].sample) - simulated.thickness_m[trace]);
            if (trace > 0) step_errors_m.push_back(std::abs(errors_m[trace] - errors_m[trace - 1]));
        }
        for (double& error_m : errors_m) error_m = std::abs(error_m);
        QCOMPARE_LE(median(errors_m), 0.012);
        QCOMPARE_LE(quantile(step_errors_m, 0.99), 0.025);
    }

    void the_commands_go_from_a_line_to_a_new_model() {
        const Path data = scratch_ / "tunnel";
        const Path project = scratch_ / "tunnel.sonde";
        output_of({"simulate", "lining", "-o", data, "--set", "lines=1", "--set", "traces=300", "--seed", "2"});
        output_of({"detect", "lining", data, "--set", "design_thickness_m=0.6", "-o", project, "-o",
                   scratch_ / "proposed.json"});
        const Json proposed = findings_in("proposed.json");
        QCOMPARE(proposed[0]["points"].size(), 300U);
        QCOMPARE(proposed[1]["label"], "under-thickness");
        const Path truth = data / "simulated-tunnel-2.truth.json";
        QCOMPARE_LE(
            Json::parse(output_of({"score", project, "--truth", truth, "--json"}))["median_error"].get<double>(), 0.02);

        output_of({"export", project, "-o", scratch_ / "unreviewed.json"});
        QCOMPARE(findings_in("unreviewed.json").size(), 1U);
        output_of({"review", project, "--accept", proposed[0]["id"].dump()});
        output_of({"export", project, "-o", scratch_ / "accepted.json"});
        QCOMPARE(findings_in("accepted.json")[1]["status"], "accepted");
        output_of({"review", project, "--reject", proposed[1]["id"].dump()});
        output_of({"export", project, "-o", scratch_ / "rejected.json"});
        QCOMPARE(findings_in("rejected.json")[0]["unreadable"].size(), 1U);
        QCOMPARE(findings_in("rejected.json")[0]["points"], proposed[0]["points"]);

        output_of({"import", project, truth});
        QCOMPARE_LE(Json::parse(output_of({"score", project, "--truth", truth, "--json"}))["mean_error"].get<double>(),
                    1e-4);
        QVERIFY(output_of({"train", "lining", project, "--set", "steps=3", "-o", scratch_ / "tuned"})
                    .contains("the input"));
        QVERIFY(load_model<Model>(scratch_ / "tuned")->card()["id"] != load_model<Model>({})->card()["id"]);
    }

    void a_raw_line_without_a_velocity_has_no_thickness() {
        Calibration layout = street();
        layout.grid.line.count = 1;
        const Path line = scratch_.write("unscaled.dzt", dzt_bytes(echoes_of(layout, {}), 16, 1.0F));
        const CommandResult result = run_sonde({"detect", "lining", line, "-o", scratch_ / "unscaled.csv"});
        QVERIFY(result.exit_code == 1 && result.errors.contains("Set permittivity or cores"));
        QVERIFY(!std::filesystem::exists(scratch_ / "unscaled.csv"));
    }

    void real_scans_are_read_far_better_than_by_a_flat_line() {
        SKIP_WITHOUT_SHARED_DATA();
        const Json score = measure_tunnel_scans();
        QCOMPARE(score["sources"].size(), 12U);
        QCOMPARE_LE(score["mean_error"].get<double>(), 4.5);
    }

    void full_wave_scenes_give_their_thickness_and_voids() {
        SKIP_WITHOUT_SHARED_DATA();
        for (const auto& [name, limit_m] :
             {std::pair("lining_01", 0.01), std::pair("lining_03", 0.01), std::pair("lining_05", 0.04)}) {
            const LiningSceneMeasure scene = measure_lining_scene(name);
            QCOMPARE_LE(scene.mean_error_m, limit_m);
            QCOMPARE(scene.found_voids, scene.voids);
            QCOMPARE_LE(scene.missed_thin, limit_m > 0.01 ? 1 : 0);
            QVERIFY(scene.false_thin <= 1 && scene.false_voids <= 1);
        }
    }
};

QTEST_GUILESS_MAIN(LiningModelTest)
#include "lining_model_test.moc"
