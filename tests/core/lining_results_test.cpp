#include "core/base/random.h"
#include "core/base/table.h"
#include "core/lining/assessment.h"
#include "core/lining/editing.h"
#include "core/lining/exchange/exports.h"
#include "core/lining/exchange/findings_file.h"
#include "core/lining/exchange/label_files.h"
#include "core/lining/exchange/labelme.h"
#include "core/lining/labels.h"
#include "core/lining/score.h"
#include "core/project/project.h"
#include "core/review/horizons.h"
#include "tests/support/lining_samples.h"
#include "tests/support/testing.h"

using namespace sonde::lining;
using namespace sonde::testing;
using namespace sonde;

class LiningResultsTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    static void decide(Dossier& dossier, Interval traces, Status status) {
        testing::apply(dossier.findings, overwrite(dossier.findings, decided_parts(dossier.findings, traces, status)));
    }

    // Thin from 4 m to 7 m, inferred from 10 m to 12 m, unreadable from 16 m to 17 m, with a void.
    static Dossier eventful() {
        Dossier dossier = lining_dossier({"design_thickness_m=0.4", "section_m=10"},
                                         [](int trace) { return trace >= 200 && trace <= 350 ? 0.28 : 0.45; });
        for (int trace = 500; trace <= 600; ++trace)
            std::get<Horizon>(dossier.findings[0].shape).points[trace].is_inferred = true;
        decide(dossier, {800, 851}, Status::rejected);
        dossier.findings.push_back({.id = 2,
                                    .source = 1,
                                    .label = void_label,
                                    .note = "=1+1",
                                    .status = Status::accepted,
                                    .shape = Box{220, 56, 330, 70}});
        return dossier;
    }

    static auto picks(std::span<const Finding> findings) {
        return profile_of(findings, 1001) | std::views::transform([](const Pick& pick) {
                   return std::tuple(rounded(pick.sample, 1), pick.status, pick.is_inferred);
               }) |
               std::ranges::to<std::vector>();
    }

private slots:
    void sections_and_defects_have_the_right_numbers() {
        const Assessment result = assess(sheet_from(eventful()));
        QCOMPARE(result.points.size(), 21U);
        QCOMPARE(result.sections.size(), 2U);
        QCOMPARE(result.sections[0].pass_percent(), 60.0);
        QCOMPARE(result.sections[0].least_m, 0.28);
        QCOMPARE(result.sections[0].verdict, Verdict::fail);
        QCOMPARE(result.sections[1].points, 9);
        QCOMPARE(result.sections[1].verdict, Verdict::incomplete);
        QCOMPARE(result.defects.size(), 2U);
        QCOMPARE(result.defects[0].finding.label, thin_label);
        VERIFY_NEAR(result.defects[0].to_m - result.defects[0].from_m, 3.0, 1e-6);
        QCOMPARE(result.defects[0].grade, 2);
        QCOMPARE(result.defects[1].grade, 2);
    }

    void nothing_unreviewed_passes() {
        Dossier dossier = lining_dossier({"design_thickness_m=0.4"});
        QCOMPARE(assess(sheet_from(dossier)).whole.verdict, Verdict::pass);
        decide(dossier, {310, 320}, Status::proposed);
        QCOMPARE(assess(sheet_from(dossier)).whole.verdict, Verdict::to_review);
        QCOMPARE(assess(sheet_from(lining_dossier({}))).whole.verdict, Verdict::no_design);
    }

    void a_void_keeps_its_section_from_passing() {
        for (const auto& [status, verdict] :
             {std::pair(Status::proposed, Verdict::to_review), std::pair(Status::accepted, Verdict::fail),
              std::pair(Status::rejected, Verdict::pass)}) {
            Dossier dossier = lining_dossier({"design_thickness_m=0.3"});
            dossier.findings.push_back({.label = void_label, .status = status, .shape = Box{100, 80, 130, 90}});
            QCOMPARE(assess(sheet_from(dossier)).whole.verdict, verdict);
        }
    }

    void labels_without_a_curve_leave_it_alone() {
        Dossier dossier = lining_dossier({});
        dossier.findings[0].status = Status::proposed;
        const Finding label{.label = void_label, .shape = Box{100, 80, 130, 90}};
        QCOMPARE(merge_labels(dossier.findings, {&label, 1}, is_same_box).size(), 1U);
        decide(dossier, {0, 1001}, Status::rejected);
        QCOMPARE(dossier.findings.at(0).id, 1);
    }

    void a_deep_notch_between_check_points_fails_its_section() {
        const auto notched = [](int trace) { return trace > 110 && trace < 130 ? 0.15 : 0.42; };
        const Section whole = assess(sheet_from(lining_dossier({"design_thickness_m=0.4"}, notched))).whole;
        QCOMPARE(whole.pass_percent(), 100.0);
        QCOMPARE(whole.verdict, Verdict::fail);
    }

    void arch_spacing_is_held_against_design() {
        Dossier dossier = lining_dossier({"arch_spacing_m=1"});
        for (const double trace : {100.0, 152.0, 215.0})
            dossier.findings.push_back(
                {.label = arch_label, .status = Status::accepted, .shape = Box{trace - 4, 80, trace + 4, 95}});
        const std::vector<ArchBay> bays = assess(sheet_from(dossier)).bays;
        QVERIFY(std::ranges::equal(bays, std::array{true, false, true, true}, {}, &ArchBay::is_too_wide));
    }

    void stretches_never_overlap_and_detection_spares_verdicts() {
        Random random(3);
        Dossier dossier = lining_dossier({});
        dossier.findings[0].status = Status::proposed;
        std::vector<std::pair<Status, float>> expected(1001, {Status::proposed, 80.0F});
        for (int step = 0; step < 80; ++step) {
            const int first = random.integer(0, 990);
            const Interval traces{first, std::min(1001, first + random.integer(1, 150))};
            if (random.chance(0.7)) {
                const auto status = static_cast<Status>(random.integer(1, 2));
                decide(dossier, traces, status);
                const auto part = std::span(expected).subspan(traces.first, traces.size()) | std::views::keys;
                const bool is_all_rejected = std::ranges::count(part, Status::rejected) == traces.size();
                for (Status& own : part) own = own == Status::rejected && !is_all_rejected ? own : status;
                continue;
            }
            const Finding proposal{.label = lining_label,
                                   .shape = Horizon{0, std::vector<HorizonPoint>(1001, {1.0 * step})}};
            testing::apply(dossier.findings, merge_proposals(dossier.findings, {&proposal, 1}, is_same_box));
            for (auto& [status, sample] : expected) sample = status == Status::proposed ? step : sample;
        }
        int covered = 0;
        for (const Finding& finding : dossier.findings) covered += traces_of(finding.shape).size();
        QCOMPARE(covered, 1001);
        for (const auto& [pick, wanted] : std::views::zip(profile_of(dossier.findings, 1001), expected))
            QVERIFY(pick.status == wanted.first && pick.sample == wanted.second);
    }

    void a_project_keeps_curves_and_boxes() {
        const Dossier dossier = eventful();
        Edit edit{.name = "Add", .sources = {{std::nullopt, dossier.source}}};
        for (const Finding& finding : dossier.findings) edit.findings.push_back({std::nullopt, finding});
        Project::create(scratch_ / "kept.sonde", "lining").commit(edit);
        const Project project = Project::open(scratch_ / "kept.sonde");
        for (const Finding& finding : dossier.findings)
            QVERIFY(project.findings().at(finding.id).shape == finding.shape);
    }

    void the_table_marks_what_is_inferred_or_unreadable() {
        for (const char* name : {"table.csv", "table.xlsx"}) {
            write_thickness_table(scratch_ / name, std::array{sheet_from(eventful())});
            const Table table(scratch_ / name, std::array{Column{{"thickness"}, true}, Column{{"verdict"}, true},
                                                          Column{{"basis"}, true}});
            const auto row = [&](int metre) {
                return std::tuple(table.number(table.rows().at(metre), 0), table.text(table.rows().at(metre), 1),
                                  table.text(table.rows().at(metre), 2));
            };
            QVERIFY(row(5) == std::tuple(0.28, "fail", "measured"));
            QVERIFY(row(11) == std::tuple(0.45, "pass", "inferred"));
            QVERIFY(row(16) == std::tuple(std::nullopt, "", "unreadable"));
        }
        write_profile_dxf(scratch_ / "profile.dxf", std::array{sheet_from(eventful())});
        for (const char* layer : {"lining inferred", "unreadable", "under-thickness", "design", "void"})
            QVERIFY2(content_of(scratch_ / "profile.dxf").contains(std::format("\n{}", layer)), layer);
    }

    void exported_labels_come_back_on_the_same_samples() {
        const Sheet sheet = sheet_from(eventful());
        write_findings_file(scratch_ / "findings.json", {&sheet, 1}, true);
        write_labelme(scratch_ / "labelme.json", sheet);
        const Sheet recalibrated = sheet_from(lining_dossier({"permittivity=5", "trace_spacing_m=0.03"}));
        for (const char* name : {"findings.json", "labelme.json"}) {
            const std::vector<Finding> findings =
                findings_from(read_drawings(scratch_ / name).at(0), recalibrated, name);
            QVERIFY2(picks(findings) == picks(sheet.findings), name);
            QCOMPARE(findings.back().note, "=1+1");
            VERIFY_NEAR(std::get<Box>(findings.back().shape).right, 330.0, 0.01);
        }
    }

    void labelme_polygons_give_their_lower_edge_and_must_fit() {
        const Sheet sheet = sheet_from(lining_dossier({}));
        const auto read = [&](const char* corners, int width) {
            const Path path = scratch_.write(
                "drawn.json",
                std::format(
                    R"({{"imageWidth": {}, "imageHeight": 256, "shapes": [{{"label": "rebar", "shape_type": "linestrip", "points": [[0, 9], [900, 9]]}},
                {{"label": "Lining", "shape_type": "polygon", "points": {}}}]}})",
                    width, corners));
            return profile_of(findings_from(read_drawings(path).at(0), sheet, path), 1001);
        };
        QCOMPARE(read("[[10, 0], [110, 0], [109, 90], [11, 70]]", 1001)[60].sample, 80.0F);
        QCOMPARE(read("[[11, 70], [109, 90], [110, 0], [10, 0]]", 1001)[60].sample, 80.0F);
        VERIFY_ERROR("picture of 500", read("[[0, 0], [9, 9], [9, 0]]", 500));
    }

    void the_score_is_the_mean_error_and_paired_boxes() {
        const Drawing truth = drawing_of(sheet_from(eventful()));
        const Score result = score(drawing_of(sheet_from(lining_dossier({}, [](int) { return 0.45; }))), truth);
        VERIFY_NEAR(result.mean_error(), 0.17 * 151 / 950, 1e-6);
        QCOMPARE(result.boxes.at(void_label).misses, 1.0);
        QCOMPARE(score(truth, truth).boxes.at(thin_label).f1(), 1.0);
    }

    void a_dragged_keypoint_follows_the_echo_and_blanks_are_inferred() {
        const auto echo = [](int trace) { return 60.0 + 5.0 * std::sin(trace / 9.0); };
        Line line{.echoes = Volume({{1}, {300}, {120}}), .working = {{1}, {300}, {120}}};
        Random random(4);
        for (int trace = 0; trace < 300; ++trace) {
            for (int sample = 0; sample < 120; ++sample) {
                const double phase = (sample - echo(trace)) / line.period_samples;
                line.echoes(0, trace, sample) =
                    0.1 * random.normal() +
                    (trace < 200 ? std::cos(6.283 * phase) * std::exp(-3.0 * phase * phase) : 0.0);
            }
        }
        const Profile level(300, {58.0F, Status::proposed});
        const Course course = dragged(level, line, 100, echo(100), 40, true);
        for (int trace = 88; trace <= 112; ++trace)
            VERIFY_NEAR(course.samples[trace - course.first_trace], echo(trace), 1.0);
        QCOMPARE(course.samples.front(), 58.0);
        const Horizon along = horizon_along(
            {0, std::views::iota(0, 300) | std::views::transform(echo) | std::ranges::to<std::vector>()}, line);
        QVERIFY(!along.points[100].is_inferred && along.points[260].is_inferred);
    }
};

QTEST_GUILESS_MAIN(LiningResultsTest)
#include "lining_results_test.moc"
