#include "core/outliers/formats/cloud_files.h"
#include "core/project/project.h"
#include "tests/support/cloud_measures.h"
#include "tests/support/cloud_samples.h"
#include "tests/support/testing.h"

using namespace sonde::outliers;
using namespace sonde::testing;
using namespace sonde;

class OutliersModelTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    static constexpr int first_extra = 120 * 120;

    [[nodiscard]] Json json_in(const char* name) const { return Json::parse(content_of(scratch_ / name)); }
    static Json score_of(const Path& predicted, const Path& truth) {
        return Json::parse(output_of({"score", predicted, "--truth", truth, "--json"}));
    }

private slots:
    void a_simulated_town_goes_round_the_whole_loop() {
        const Path data = scratch_ / "town";
        const Path project = scratch_ / "town.sonde";
        output_of({"simulate", "outliers", "-o", data, "--seed", "5", "--set", "pulses=60000"});
        static_cast<void>(scratch_.write("town/notes.txt", "Flown in May."));
        output_of({"detect", "outliers", data, "--set", "classify=all", "-o", project, "-o", scratch_ / "town.json",
                   "-o", scratch_ / "cleaned/"});
        const Json listed = score_of(scratch_ / "town.json", data);
        QCOMPARE_GE(listed["f1"].get<double>(), 0.8);
        const Json classified = score_of(scratch_ / "cleaned/simulated-town-5.laz", data);
        QCOMPARE(classified["found"], listed["found"]);
        QCOMPARE_GE(classified["overall_accuracy"].get<double>(), 0.93);
        QCOMPARE(score_of(project, data)["false"], listed["false"]);

        output_of({"import", project, data});
        output_of(
            {"export", project, "-o", scratch_ / "checked.laz", "-o", scratch_ / "qc.csv", "-o", scratch_ / "qc.pdf"});
        QCOMPARE(score_of(scratch_ / "checked.laz", data / "simulated-town-5.truth.json")["f1"], 1.0);
        QVERIFY(content_of(scratch_ / "qc.csv").contains("total,simulated-town-5.laz,low cluster,accepted,"));
        QVERIFY(content_of(scratch_ / "qc.pdf").starts_with("%PDF"));

        QVERIFY(output_of({"train", "outliers", project, "-o", scratch_ / "tuned", "--set", "steps=3"})
                    .contains("outlier F1, the input"));
        output_of({"detect", "outliers", data, "--model", scratch_ / "tuned", "-o", scratch_ / "tuned.json"});
        QCOMPARE(json_in("tuned.json")["findings"][0]["model"], json_in("tuned/model.json")["id"]);
    }

    void verdicts_and_the_files_own_marks_stand() {
        const Path input = scratch_ / "field.laz";
        const Path project = scratch_ / "field.sonde";
        Cloud cloud = field_with({{10, 10, 130}, {30, 30, 90}, {50, 50, 125}, {10, 50, 140}});
        cloud.classes.back() = 7;
        save_cloud(input, cloud);
        for (const char* method : {"screened", "kpconv", "dbscan"}) {
            output_of({"detect", "outliers", input, "--method", method, "-o", scratch_ / "out.laz"});
            QCOMPARE(points_of_class(scratch_ / "out.laz", 18), (std::vector{first_extra, first_extra + 2}));
            QCOMPARE(points_of_class(scratch_ / "out.laz", 7), (std::vector{first_extra + 1, first_extra + 3}));
        }
        output_of({"detect", "outliers", input, "-o", project, "-o", scratch_ / "field.json"});
        std::map<int, std::string> ids;
        const Json proposed = json_in("field.json");
        for (const Json& finding : proposed["findings"]) ids[finding["runs"][0][0]] = finding["id"].dump();
        VERIFY_NEAR(proposed["findings"][0]["box"][1].get<double>(), 6'144'030.0, 20.0);
        output_of({"review", project, "--reject", ids.at(first_extra), "--accept", ids.at(first_extra + 1)});
        QVERIFY(output_of({"detect", "outliers", input, "-o", project}).contains("1 to review"));
        output_of({"export", project, "-o", scratch_ / "split.laz", "--set", "noise=separated"});
        QCOMPARE(describe_cloud(scratch_ / "split.laz")["classes"], Json({{"2", first_extra + 2}, {"7", 1}}));
        QCOMPARE(describe_cloud(scratch_ / "split-outliers.laz")["points"], 1);
        QVERIFY(run_sonde({"export", project, "-o", scratch_ / ""}).errors.contains("never overwritten"));
    }

    void a_tile_is_judged_with_its_neighbours() {
        // The cut leaves the western tile one stray point of the eastern ground, ten metres beyond a gap. A real
        // stray stretches its bounds over its neighbour.
        const Cloud whole = field_with({});
        std::array<Cloud, 2> tiles{Cloud{.frame = whole.frame}, Cloud{.frame = whole.frame}};
        for (const Place& place : whole.places) {
            if (place.x() < 20.0F) tiles[0].places.push_back(place);
            if (place.x() > 30.2F) tiles[1].places.emplace_back(place + 8.0F * Place::UnitZ());
        }
        tiles[0].places.emplace_back(30.1F, 30.0F, 108.0F);
        tiles[0].places.emplace_back(500.0F, 30.0F, 200.0F);
        save_cloud(scratch_ / "tiles/west.laz", tiles[0]);
        save_cloud(scratch_ / "tiles/east.laz", tiles[1]);
        QVERIFY(output_of({"detect", "outliers", scratch_ / "tiles/west.laz", "-o", scratch_ / "alone.json"})
                    .contains("2 to review"));
        output_of({"detect", "outliers", scratch_ / "tiles", "-o", scratch_ / "together.json"});
        QCOMPARE(json_in("together.json")["findings"].size(), 1U);
    }

    void odd_clouds_are_survived() {
        for (const auto& [name, text] :
             {std::pair("one.xyz", std::string("1 2 3\n")),
              std::pair("same.xyz", std::views::repeat(std::string("1 2 3\n"), 5000) | std::views::join |
                                        std::ranges::to<std::string>())}) {
            for (const char* method : {"screened", "kpconv", "sor", "dbscan"})
                QVERIFY(output_of({"detect", "outliers", scratch_.write(name, text), "--method", method, "-o",
                                   scratch_ / "odd.laz", "-o", scratch_ / "odd.pdf"})
                            .contains("0 to review"));
        }
    }

    void the_stored_project_and_model_still_open() {
        std::filesystem::copy(fixtures() / "outliers-1", scratch_ / "stored", std::filesystem::copy_options::recursive);
        output_of({"export", scratch_ / "stored/town.sonde", "-o", scratch_ / "stored.laz"});
        QCOMPARE(points_of_class(scratch_ / "stored.laz", 7), (std::vector{2237, 2238, 2239}));
        QCOMPARE(points_of_class(scratch_ / "stored.laz", 18), std::vector{2233});
        QCOMPARE(Project::open(scratch_ / "stored/town.sonde").undo_name(), "Review");
        output_of({"detect", "outliers", scratch_ / "stored/simulated-town-1.laz", "--model", scratch_ / "stored/model",
                   "-o", scratch_ / "stored.json"});
        VERIFY_NEAR(json_in("stored.json")["sources"][0]["score"].get<double>(), 0.053, 0.0015);
    }

    void injected_outliers_are_found_in_real_clouds() {
        SKIP_WITHOUT_SHARED_DATA();
        double sum = 0.0;
        for (const char* file : held_out_clouds) {
            const InjectionMeasure measure = measure_injection(file, 2);
            QVERIFY2(measure.far.f1() > measure.rule_f1, file);
            sum += measure.far.f1();
        }
        QCOMPARE_GE(sum / held_out_clouds.size(), 0.9);
    }

    void real_wires_and_cranes_survive_and_real_blunders_do_not() {
        SKIP_WITHOUT_SHARED_DATA();
        for (const char* file : held_out_clouds) {
            const CleanMeasure measure = measure_clean(file);
            QVERIFY2(measure.flagged_share <= 0.0002 && measure.thin_flagged <= 0.005 * measure.thin_points, file);
        }
        for (const char* file : clouds_with_blunders) QVERIFY2(measure_blunders(file).recall() >= 0.75, file);
    }

    void a_real_town_is_classified() {
        SKIP_WITHOUT_SHARED_DATA();
        QCOMPARE_GE(measure_scene_accuracy(classified_clouds.front()), 0.93);
    }
};

QTEST_GUILESS_MAIN(OutliersModelTest)
#include "outliers_model_test.moc"
