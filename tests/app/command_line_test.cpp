#include <QImage>

#include "core/project/project.h"
#include "tests/support/testing.h"

using namespace sonde;
using namespace sonde::testing;
namespace fs = std::filesystem;

class CommandLineTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    Path survey_ = scratch_ / "data/simulated-array-11.tif";
    Path truth_ = scratch_ / "data/simulated-array-11.truth.csv";
    Path line_;

    [[nodiscard]] Json json_in(const Path& name) const { return Json::parse(content_of(scratch_ / name)); }

    [[nodiscard]] Path copy_of_project(const Path& name) const {
        fs::copy(scratch_ / "site.sonde", scratch_ / name);
        return scratch_ / name;
    }

private slots:
    void initTestCase() {
        Calibration layout = street();
        layout.grid.line.count = 1;
        line_ = scratch_.write("line.dzt", dzt_bytes(echoes_of(layout, {{4.0, 0.0, 1.0}}), 16));
        QCOMPARE(run_sonde({"simulate", "pipes", "-o", scratch_ / "data", "--seed", "11"}).exit_code, 0);
        QCOMPARE(run_sonde({"detect", "pipes", scratch_ / "data", "-o", scratch_ / "site.sonde", "-o",
                            scratch_ / "site.json"})
                     .exit_code,
                 0);
    }

    void every_command_shows_an_example() {
        for (const std::string name :
             {"info", "detect", "import", "review", "export", "process", "train", "score", "simulate"}) {
            const CommandResult help = run_sonde({name, "--help"});
            QCOMPARE(help.exit_code, 0);
            QVERIFY(help.output.contains("Example:\n  sonde " + name));
        }
    }

    void a_wrong_command_line_exits_with_2() {
        const std::string out = scratch_ / "never.json";
        const std::vector<std::vector<std::string>> lines{
            {"detcet"},
            {"detect", "pipes", line_},
            {"detect", "drains", line_, "-o", out},
            {"detect", "pipes", line_, "-o", "found.doc"},
            {"detect", "pipes", line_, "-o", out, "--set", "permittivity=wet"},
            {"detect", "pipes", line_, "-o", out, "--method", "guess"}};
        for (const auto& words : lines) QCOMPARE(run_sonde(words).exit_code, 2);
        QVERIFY(!fs::exists(out));
    }

    void info_has_the_keys_of_the_contract() {
        const Json info = Json::parse(run_sonde({"info", line_, "--json"}).output);
        for (const auto& [key, value] : std::map<std::string, double>{{"channels", 1},
                                                                      {"traces", 161},
                                                                      {"samples", 240},
                                                                      {"time_window_ns", 60},
                                                                      {"trace_spacing_m", 0.05}}) {
            QCOMPARE(info.at(key).get<double>(), value);
        }
    }

    void a_project_and_its_findings_file_score_alike() {
        const auto scored = [&](const char* name) {
            return Json::parse(run_sonde({"score", scratch_ / name, "--truth", truth_, "--json"}).output);
        };
        const Json result = scored("site.json");
        QCOMPARE_GE(result.at("recall").get<double>(), 0.6);
        QCOMPARE(result.at("f1"), scored("site.sonde").at("f1"));
        QCOMPARE(json_in("site.json").at("sources").at(0).at("velocity_from"), "focusing");
    }

    void one_bad_file_does_not_stop_the_batch() {
        const CommandResult result =
            run_sonde({"detect", "pipes", scratch_.write("empty.dzt", ""), line_, "-o", scratch_ / "batch.json"});
        QCOMPARE(result.exit_code, 1);
        QVERIFY(result.errors.contains("empty.dzt"));
        const Json apex = json_in("batch.json").at("findings").at(0).at("points").at(0);
        VERIFY_NEAR(apex.at(0).get<double>(), 4.0, 0.05);
        VERIFY_NEAR(apex.at(2).get<double>(), 1.0, 0.07);
    }

    void a_grid_stays_a_grid_and_good_labels_get_past_bad_ones() {
        for (const char* name : {"grid/1.dzt", "grid/2.dzt", "grid/3.dzt"})
            write_file(scratch_ / name, content_of(line_));
        const Path project = scratch_ / "grid.sonde";
        QCOMPARE(
            run_sonde({"detect", "pipes", scratch_ / "grid", "-o", project, "--set", "line_spacing_m=0.2"}).exit_code,
            0);
        QCOMPARE(run_sonde({"detect", "pipes", scratch_ / "grid", "-o", project}).exit_code, 0);
        QCOMPARE(Project::open(project).sources().size(), 1U);
        QCOMPARE(run_sonde({"import", project, scratch_.write("junk.csv", "junk"),
                            scratch_.write("grid.csv", "id,x,y,z\n1,4,0,1\n")})
                     .exit_code,
                 1);
        QVERIFY(Project::open(project).sources().at(1).is_checked);
    }

    void bad_input_leaves_the_project_untouched() {
        const Path project = copy_of_project("untouched.sonde");
        const std::string before = content_of(project);
        const Path cut = scratch_.write("cut.tif", content_of(survey_).substr(0, 100'000));
        QCOMPARE(run_sonde({"detect", "pipes", cut, "-o", project}).exit_code, 1);
        QCOMPARE(run_sonde({"import", project, scratch_.write("bad.csv", "id,x,y,z\n1,1,1,1\n1,1,2,deep\n")}).exit_code,
                 1);
        QCOMPARE(run_sonde({"review", project, "--accept", "1", "999"}).exit_code, 1);
        QVERIFY(content_of(project) == before);
        QCOMPARE(run_sonde({"detect", "pipes", cut, "-o", scratch_ / "unborn.sonde"}).exit_code, 1);
        QVERIFY(!fs::exists(scratch_ / "unborn.sonde"));
    }

    void an_input_is_never_overwritten() {
        const std::string before = content_hash(survey_);
        const std::vector<std::vector<std::string>> lines{
            {"detect", "pipes", survey_, "-o", survey_},
            {"process", survey_, "-o", scratch_ / "data/"},
            {"export", scratch_ / "site.sonde", "-o", scratch_ / "data/../data/"}};
        for (const auto& words : lines) QVERIFY(run_sonde(words).errors.contains("never overwritten"));
        QCOMPARE(content_hash(survey_), before);
    }

    void export_follows_the_review_and_survives_detecting_again() {
        const Path project = copy_of_project("review.sonde");
        const std::size_t proposals = Project::open(project).findings().size();
        QCOMPARE(run_sonde({"review", project, "--accept", "1", "--reject", "2"}).exit_code, 0);
        QCOMPARE(run_sonde({"detect", "pipes", survey_, "-o", project}).exit_code, 0);
        QVERIFY(run_sonde({"export", project, "-o", scratch_ / "accepted.json"})
                    .output.contains(std::format("left out: {}", proposals - 2)));
        QCOMPARE(json_in("accepted.json").at("findings").size(), 1U);
        QCOMPARE(run_sonde({"export", project, "-o", scratch_ / "all.json", "-o", scratch_ / "plan.png", "--include",
                            "unrejected"})
                     .exit_code,
                 0);
        QCOMPARE(json_in("all.json").at("findings").size(), proposals - 1);
        QVERIFY(QImage(QString::fromStdString(scratch_ / "plan.png")).text("Description").contains("from focusing"));
    }

    void imported_labels_settle_the_source_and_can_be_trained_on() {
        const Path project = copy_of_project("labelled.sonde");
        QCOMPARE(run_sonde({"train", "pipes", project, "-o", scratch_ / "early"}).exit_code, 1);
        QCOMPARE(run_sonde({"import", project, truth_}).exit_code, 0);
        QVERIFY(Project::open(project).sources().at(1).is_checked);
        QCOMPARE(Json::parse(run_sonde({"score", project, "--truth", truth_, "--json"}).output).at("voxels").at("f1"),
                 1.0);

        const CommandResult training =
            run_sonde({"train", "pipes", project, "-o", scratch_ / "model", "--set", "steps=3"});
        QVERIFY2(training.output.contains("old") && training.output.contains("new"), training.errors.c_str());
        QCOMPARE(run_sonde({"detect", "pipes", survey_, "-o", scratch_ / "own.json", "--model", scratch_ / "model"})
                     .exit_code,
                 0);
        QCOMPARE(json_in("own.json").at("findings").at(0).at("model"), json_in("model/model.json").at("id"));
    }

    void process_writes_a_volume_that_keeps_its_scale() {
        QVERIFY(run_sonde({"process", line_, "-o", scratch_ / "migrated.tif", "--set", "permittivity=9"})
                    .output.contains("from the setting"));
        const Json info = Json::parse(run_sonde({"info", scratch_ / "migrated.tif", "--json"}).output);
        QCOMPARE(info.at("traces"), 161);
        VERIFY_NEAR(info.at("time_window_ns").get<double>(), 55.0, 0.3);
    }
};

QTEST_GUILESS_MAIN(CommandLineTest)
#include "command_line_test.moc"
