#include "core/base/random.h"
#include "core/base/spreadsheet.h"
#include "core/gpr/formats/radar_files.h"
#include "core/gpr/plot_area.h"
#include "core/gpr/radar_source.h"
#include "core/lining/assessment.h"
#include "core/lining/lining_settings.h"
#include "tests/support/lining_samples.h"
#include "tests/support/testing.h"

using namespace sonde::lining;
using namespace sonde::testing;
using namespace sonde;

class LiningScaleTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    static std::string design_from(const std::string& typed) {
        return Settings().set(lining::setting::design, typed).text(lining::setting::design);
    }

private slots:
    void chainage_is_read_as_people_write_it() {
        for (const char* text : {"DK123+456.7", "dk123+456,7", "D1K123 + 456.7", "123+456.7", "123k456.7m", "123456.7"})
            VERIFY_NEAR(parse_chainage(text).metres, 123456.7, 1e-9);
        QCOMPARE(parse_chainage("ZDK5+7.5").spell(5007.5), "ZDK5+007.5");
        QCOMPARE(parse_chainage("K0+000").spell(999.96), "K1+000.0");
        VERIFY_ERROR("not a chainage", parse_chainage("DK1+4567"));
        Random random(1);
        for (int trial = 0; trial < 200; ++trial) {
            const double metres = random.uniform(0.0, 2e6);
            VERIFY_NEAR(parse_chainage(Chainage{0.0, "YK"}.spell(metres, 2)).metres, metres, 0.0051);
        }
    }

    void chainage_rises_or_falls_from_the_first_trace() {
        const Scale scale = sheet_from(lining_dossier({"chainage=DK1+010", "direction=falling"})).scale;
        QCOMPARE(scale.spell(scale.chainage_m(1000)), "DK0+990.0");
        VERIFY_NEAR(scale.along(1000), 20.0, 1e-6);
        VERIFY_NEAR(scale.trace_at_chainage(1005.0), 250.0, 1e-6);
    }

    void marks_stretch_the_line_and_a_missed_one_is_named() {
        const Sheet sheet = sheet_from(lining_dossier({"mark_spacing_m=5"}));
        VERIFY_NEAR(sheet.scale.chainage_m(700), 12.5, 1e-9);
        QVERIFY(assess(sheet).remarks.at(0).contains("2.0 times the usual traces"));
        const Scale mended = sheet_from(lining_dossier({"marks=100 K2+030; 500 K2+020; 900 K2+010"})).scale;
        QCOMPARE(mended.spell(mended.chainage_m(700)), "K2+015.0");
        const auto start_of = [](const std::vector<std::string>& settings) {
            const Scale scale = sheet_from(lining_dossier(settings)).scale;
            return scale.spell(scale.chainage_m(0)) + " " + scale.spell(scale.chainage_m(300));
        };
        QCOMPARE(start_of({"marks=100 12015; 300 12005", "chainage=DK12+020"}), "DK12+020.0 DK12+005.0");
        QCOMPARE(start_of({"marks=100 5; 300 15", "chainage=DK12+020", "direction=falling"}), "DK12+020.0 DK12+005.0");
        QCOMPARE(start_of({"marks=298 K1+000", "mark_spacing_m=5", "direction=falling"}), "K1+007.5 K1+000.0");
        QCOMPARE(start_of({"marks=0 50", "direction=falling"}), "50.0 44.0");
        VERIFY_ERROR("only 1001 traces", start_of({"marks=0 0; 2000 9"}));
        VERIFY_ERROR("out of order", lining_dossier({"marks=0 0; 10 5; 20 3"}));
    }

    void a_dzt_file_gives_its_marks() {
        Volume samples({{1}, {50}, {16}});
        for (const int trace : {7, 8, 30}) samples(0, trace, 1) = 1000.0F;
        const Radargram line = read_radargram(std::array{scratch_.write("marked.dzt", dzt_bytes(samples, 16))});
        QCOMPARE(line.mark_traces, (std::vector{7, 30}));
    }

    void a_core_sets_the_velocity_and_moves_no_pick() {
        const auto sloping = [](int trace) { return 0.3 + 0.0002 * trace; };
        const Sheet plain = sheet_from(lining_dossier({}, sloping));
        const Sheet cored =
            sheet_from(lining_dossier({"cores=10 44cm", "permittivity=20", "antenna_separation_m=0.2"}, sloping));
        VERIFY_NEAR(cored.thickness_at(500).value_or(0.0), 0.44, 1e-5);
        VERIFY_NEAR(cored.scale.radar.velocity_m_per_ns, 2.0 * std::hypot(0.44, 0.1) / (8.0 + 0.2 / light_m_per_ns),
                    1e-6);
        QVERIFY(cored.findings == plain.findings);
    }

    void one_table_of_cores_serves_every_line() {
        const auto velocities = [](const std::string& cores) {
            std::vector dossiers{lining_dossier({cores, "position=crown"}),
                                 lining_dossier({cores, "position=left-wall"})};
            const std::vector<Sheet> sheets = sheets_of(dossiers);
            return std::pair(rounded(sheets[0].scale.radar.velocity_m_per_ns, 4),
                             rounded(sheets[1].scale.radar.velocity_m_per_ns, 4));
        };
        QCOMPARE(velocities("cores=5 0.48 拱顶"), std::pair(0.12, 0.12));
        QCOMPARE(velocities("cores=5 0.48 crown; 9 0.44 left-wall"), std::pair(0.12, 0.11));
        QCOMPARE(velocities("cores=5 0.48"), std::pair(0.1, 0.1));
        QCOMPARE(velocities("cores=5 0.48 crown; 5 0.48 crown; 5 0.42 crown"), std::pair(0.115, 0.115));
        for (const auto& [cores, words] :
             {std::pair("cores=K0+050 0.4", "outside the line"), std::pair("cores=YK0+005 0.4", "another alignment"),
              std::pair("cores=5 0.4 invert", "its place on the ring"),
              std::pair("cores=5 0.65", "unusual for concrete")})
            QVERIFY2(assess(sheet_from(lining_dossier({cores, "chainage=K0+000", "position=crown"})))
                         .remarks.at(0)
                         .contains(words),
                     cores);
    }

    void a_design_table_reads_the_same_however_it_was_saved() {
        const std::string clean = "DK12+000 DK12+045 0.5; DK12+045 DK12+160 0.4";
        for (const char* content :
             {"from,to,thickness\nDK12+000,DK12+045,5E-01\nDK12+045,DK12+160,0.4\n",
              "\xEF\xBB\xBFTunnel 7\r\n\r\nFROM;TO;Rock class;Thickness "
              "(m)\r\nDK12+000;DK12+045;V;0,5\r\n;;;\r\nDK12+045;DK12+160;IV;0,4\r\n",
              "From\tTo\tArch and wall\nDK12+000\tDK12+045\t50 cm\nDK12+045\tDK12+160\t400 mm\n",
              "起点里程,终点里程,设计厚度（厘米）\nDK12+000,DK12+045,50\nDK12+045,DK12+160,40\n",
              "里程,喷层(cm),二衬厚度\nDK12+000～DK12+045,25,50\nDK12+045 - DK12+160,20,40\nNote 1: from drawing "
              "12,,\n",
              "From,To,Thickness (cm),\n,,Shotcrete,Lining\nDK12+000,DK12+045,25,50\nDK12+045,DK12+160,20,40\n",
              "From,To,Thickness\n,,in\nDK12+000,DK12+045,19.685\nDK12+045,DK12+160,15.748\n",
              "start,end,design thickness\nDK12+000,DK12+045,500\nDK12+045,DK12+160,400\nAs drawn,,\n"})
            QCOMPARE(design_from(scratch_.write("design.csv", content)), clean);
        write_xlsx(scratch_ / "design.xlsx",
                   std::array{Spreadsheet{"Design",
                                          {{"From"}, {"To"}, {"Thickness cm", 0}},
                                          {{"DK12+000", "DK12+045", 50}, {"DK12+045", "DK12+160", 40}}}});
        QCOMPARE(design_from(scratch_ / "design.xlsx"), clean);
        QCOMPARE(design_from(scratch_.write("invert.csv",
                                            "起点里程,终点里程,衬砌厚度(cm),\n,,拱墙,仰拱\nK1+000,K1+045,40,60\n")),
                 "K1+000 K1+045 0.4 0.6");
        QCOMPARE(design_from(scratch_.write("feet.csv", "From (ft);To (ft);Thickness\n0;100;0,4\n")),
                 "0.0000 30.4800 0.4");
        VERIFY_ERROR("no row of headings",
                     design_from(scratch_.write("unclear.csv", "From,To,Thickness,\n,,A,B\n0,10,25,50\n")));
        VERIFY_ERROR("same way", design_from("DK12+000 045 0.4"));
        VERIFY_ERROR("thousands", design_from("12,000 12,045 0.4"));
        VERIFY_ERROR("cannot be told", design_from("0 10 0.4; 10 20 40"));
        VERIFY_ERROR("bad.csv", design_from(scratch_.write("bad.csv", "from,to,thickness\nportal1,20,0.4\n")));
    }

    void gaps_and_overlaps_of_the_design_are_named() {
        const Sheet sheet = sheet_from(
            lining_dossier({"chainage=K1+000", "design=K1+000 K1+006 35; K1+008 K1+015 45; K1+020 K1+012 38"}));
        const Design design(sheet);
        QCOMPARE(design.at(1007.0).thickness_m, std::nullopt);
        QCOMPARE(design.at(1013.0).thickness_m, 0.45);
        QCOMPARE(design.at(1020.0).thickness_m, 0.38);
        QCOMPARE(design.remarks().size(), 2U);
        QVERIFY(design.remarks()[0].contains("gap from K1+006.0 to K1+008.0"));
        QVERIFY(design.remarks()[1].contains("overlap from K1+012.0 to K1+015.0"));
    }

    void a_picture_is_cropped_and_scaled_by_two_points() {
        Volume picture({{1}, {400}, {150}}, 255.0F);
        Random random(2);
        for (int x = 30; x < 380; ++x) {
            for (int y = 14; y < 130; ++y) picture(0, x, y) = random.uniform(20.0, 235.0);
            picture(0, x, 5) = 0.0F;
        }
        const Box area = find_plot_area(picture);
        QVERIFY(area == (Box{30, 14, 379, 129}));
        const SurveyFacts facts{.header = {.traces = 400, .samples = 150, .is_picture = true}, .plot_area = area};
        QCOMPARE(scale_of(facts, {}, "").unit(), "px");
        for (const char* points : {"30 14 0 0; 330 114 60 1.0", "330 114 60 20 ns; 30 14 0 0"}) {
            const Settings settings = Settings()
                                          .set(lining::setting::known_points, points)
                                          .set(lining::setting::permittivity, squared(light_m_per_ns / 0.1));
            const Scale scale = scale_of(facts, settings, "");
            VERIFY_NEAR(scale.along(130), 20.0, 1e-9);
            VERIFY_NEAR(scale.depth(54), 0.4, 1e-9);
        }
    }
};

QTEST_GUILESS_MAIN(LiningScaleTest)
#include "lining_scale_test.moc"
