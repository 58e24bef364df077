#include <QComboBox>
#include <QProcess>
#include <QPushButton>
#include <QStandardPaths>
#include <QTabBar>

#include "core/base/table.h"
#include "core/gpr/formats/tiff.h"
#include "core/lining/labels.h"
#include "core/lining/lining_settings.h"
#include "core/lining/simulation/survey.h"
#include "tests/support/driver.h"
#include "tests/support/testing.h"
#include "views/lining/lining_view.h"

using namespace sonde::lining;
using namespace sonde::testing;
using namespace sonde;

class LiningToolsTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    SimulatedLine simulated_ = simulate_line({.seed = 5, .traces = 300, .antenna_mhz = 700.0, .design_m = 0.4});
    std::unique_ptr<Driver> user_;

    [[nodiscard]] LiningView& view() const { return user_->find<LiningView>(); }
    [[nodiscard]] const Sheet& sheet() const { return *view().state().current().sheet; }
    [[nodiscard]] const Finding& selected() const { return *user_->document().selected(); }

    // A raw line as a console would leave it: a time window, but neither distance nor velocity.
    void open_line(const std::string& name) {
        const RadarHeader& header = simulated_.radargram.header;
        write_tiff(scratch_ / name, simulated_.radargram.samples,
                   {{"sonde", 1}, {"time_window_ns", header.time_window_ns.value_or(0.0)}, {"antenna_mhz", 700}});
        user_->drop({scratch_ / name});
        user_->press(Qt::Key_D, Qt::ControlModifier);
    }

    void show_settings(int tab) const {
        auto& tabs = user_->find<QTabBar>();
        QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(tab).center());
    }

    void begin_row(Qt::Key tool, int trace) const {
        user_->press(tool);
        user_->click("radargram", QPointF(trace, 60.0));
    }

    static QString text_of(const Path& pdf) {
        QProcess reader;
        reader.start("pdftotext", {"-layout", pdf.c_str(), "-"});
        reader.waitForFinished();
        return QString::fromUtf8(reader.readAllStandardOutput()).simplified();
    }

private slots:
    void initTestCase() { Driver::prepare(scratch_ / "home"); }
    void init() { user_ = std::make_unique<Driver>("lining"); }
    void cleanup() { user_.reset(); }

    void from_a_raw_line_to_the_report_and_the_table() {
        open_line("拱顶.tif");
        QVERIFY(user_->find<QLabel>("problem").text().contains("Velocity is unknown"));
        begin_row(Qt::Key_K, 20);
        user_->complete_list("DK7+110\t270\tDK7+100");
        const Profile proposed = sheet().profile;
        begin_row(Qt::Key_O, 120);
        user_->complete_list("45 cm");
        VERIFY_NEAR(sheet().thickness_at(120).value_or(0.0), 0.45, 1e-4);
        QVERIFY(std::ranges::equal(proposed, sheet().profile, {}, &Pick::sample, &Pick::sample));

        show_settings(2);
        QTest::mouseClick(&user_->find<QPushButton>("design"), Qt::LeftButton);
        QTest::mouseClick(&user_->find<QPushButton>("import_list"), Qt::LeftButton);
        user_->answer_file_dialog(
            scratch_.write("design.csv", "Design\nFrom;To;Thickness (cm)\nDK7+090;DK7+120;25,0\n"));
        user_->complete_list("");
        user_->document().set(lining::setting::title, "<b>秦岭隧道", true);

        // From DK7+102.4 down to DK7+100.6 the back face is redrawn at 20 cm.
        const double thin_sample = sheet().scale.sample_at(0.2);
        user_->press(Qt::Key_D);
        user_->drag("radargram", {{210.0, thin_sample}, {255.0, thin_sample}}, Qt::ShiftModifier);
        user_->choose_file(Qt::Key_E, Qt::ControlModifier, scratch_ / "draft.pdf");
        user_->press(Qt::Key_C);
        user_->drag("radargram", {{0.0, 60.0}, {299.0, 60.0}});
        user_->choose_file(Qt::Key_E, Qt::ControlModifier, scratch_ / "table.csv");
        user_->choose_file(Qt::Key_E, Qt::ControlModifier, scratch_ / "report.pdf");

        const Table table(scratch_ / "table.csv", std::array{Column{{"chainage"}, true}, Column{{"thickness"}, true},
                                                             Column{{"verdict"}, true}, Column{{"position"}, true}});
        QCOMPARE(table.rows().size(), 12U);
        for (int metre = 99; const Table::Row& row : table.rows()) {
            const bool is_redrawn = metre == 101 || metre == 102;
            QCOMPARE(table.text(row, 0), std::format("DK7+{:03}.00", metre));
            QCOMPARE(table.text(row, 2), is_redrawn ? "fail" : "pass");
            QCOMPARE(table.text(row, 3), "crown");
            const double expected_m = is_redrawn ? 0.2 : sheet().scale.depth(proposed[20 + 25 * (110 - metre)].sample);
            VERIFY_NEAR(table.number(row, 1).value_or(0.0), metre++ == 106 ? 0.45 : expected_m, 0.003);
        }
        if (QStandardPaths::findExecutable("pdftotext").isEmpty()) QSKIP("Reading the report needs pdftotext.");
        QVERIFY(text_of(scratch_ / "draft.pdf").contains("to review"));
        const QString report = text_of(scratch_ / "report.pdf");
        for (const char* words :
             {"<b>秦岭隧道", "83.3", "thin DK7+100.6 DK7+102.4 1.8", "DK7+106.0 45.0", "Unreviewed: none", "Approver"})
            QVERIFY2(report.contains(words), (words + (" is not in: " + report)).toUtf8());
    }

    void a_keypoint_moves_its_neighbourhood_and_undo_restores_it() {
        open_line("keypoint.tif");
        const std::vector<Finding> before = sheet().findings;
        const Profile profile = sheet().profile;
        const std::vector<QPointF> keypoints = view().editor().keypoints(user_->find<PlotCanvas>("radargram").plot());
        const QPointF held = keypoints.at(keypoints.size() / 2);
        user_->drag("radargram", {held, held + QPointF(0.0, 12.0)});
        const Pick moved = pick_at(sheet().profile, held.x());
        VERIFY_NEAR(moved.sample, held.y() + 12.0, 0.01);
        QCOMPARE(moved.status, Status::accepted);
        QVERIFY(sheet().profile[10].sample == profile[10].sample && sheet().profile[10].status == Status::proposed);
        user_->press(Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(pick_at(sheet().profile, held.x()).sample, moved.sample);
        for (int step = 0; step < 2; ++step) user_->press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(sheet().findings == before);
    }

    void boxes_are_drawn_resized_relabelled_and_deleted() {
        open_line("boxes.tif");
        const std::size_t count = sheet().findings.size();
        user_->press(Qt::Key_V);
        user_->drag("radargram", {{100.0, 30.0}, {140.0, 40.0}});
        user_->press(Qt::Key_Escape);
        user_->drag("radargram", {{140.0, 35.0}, {170.0, 35.0}});
        VERIFY_NEAR(std::get<Box>(selected().shape).right, 170.0, 1.0);
        user_->type_into("from", "90");
        QCOMPARE(std::get<Box>(selected().shape).left, 90.0);
        QTest::keyClick(&user_->find<QComboBox>("label"), Qt::Key_Down);
        QCOMPARE(selected().label, loose_label);
        user_->press(Qt::Key_Delete);
        QCOMPARE(sheet().findings.size(), count);
        user_->press(Qt::Key_U);
        user_->drag("radargram", {{50.0, 60.0}, {80.0, 60.0}});
        QVERIFY(!sheet().thickness_at(65) && sheet().thickness_at(85));
    }

    void a_picture_is_scaled_by_two_clicks() {
        QImage picture(600, 200, QImage::Format_Grayscale8);
        for (int pixel = 0; pixel < 600 * 200; ++pixel)
            picture.scanLine(pixel / 600)[pixel % 600] = 128 + 60 * std::sin(pixel / 600.0);
        picture.save((scratch_ / "plot.png").c_str());
        user_->drop({scratch_ / "plot.png"});
        begin_row(Qt::Key_T, 100);
        user_->click("radargram", QPointF(500.0, 160.0));
        user_->complete_list("10\t0,3\t\t\t50\t1,3");
        VERIFY_NEAR(sheet().scale.chainage_m(300), 30.0, 0.1);
        VERIFY_NEAR(sheet().scale.depth(110), 0.8, 0.01);
    }

    void the_demo_leads_with_what_is_thin_and_links_its_views() {
        QTest::mouseClick(&user_->find<QPushButton>("demo_lining"), Qt::LeftButton);
        user_->wait_for_jobs();
        QCOMPARE_LE(user_->window.minimumSizeHint().width(), 1366);
        QCOMPARE_LE(user_->window.minimumSizeHint().height(), 700);
        QCOMPARE(view().title(*user_->document().queue().front()), "Too thin");
        user_->click("plan", QPointF(12020.0, 0.5));
        QCOMPARE(sheet().title(), "Left wall");
        const Range shown = user_->find<PlotCanvas>("thickness_chart").plot().x;
        QVERIFY(shown == user_->find<PlotCanvas>("radargram").plot().x);
        QVERIFY(std::abs(shown.share_of(sheet().scale.trace_at_chainage(12020.0)) - 0.5) < 0.5);
        if (!Scene::is_possible()) QSKIP("This 3D test needs OpenGL.");
        const auto shows_a_pass = [&] {
            const QImage picture = user_->find<Scene>().picture();
            return std::ranges::any_of(
                std::span(reinterpret_cast<const QRgb*>(picture.constBits()), picture.width() * picture.height()),
                [](QRgb pixel) { return qGreen(pixel) > qRed(pixel) + 50; });
        };
        QTRY_VERIFY(shows_a_pass());
    }
};

QTEST_MAIN(LiningToolsTest)
#include "lining_tools_test.moc"
