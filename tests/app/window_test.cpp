#include <QDialog>
#include <QLineEdit>
#include <QProcess>
#include <QPushButton>
#include <QSlider>
#include <csignal>

#include "app/gui/library.h"
#include "app/gui/theme.h"
#include "tests/support/driver.h"
#include "tests/support/testing.h"

using namespace sonde;
using namespace sonde::testing;

namespace {

constexpr const char* home_variable = "SONDE_TEST_DOOMED_HOME";
const Point3 nudge(0.4, 0.0, 0.3);

}  // namespace

class WindowTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    Path home_ =
        qEnvironmentVariableIsSet(home_variable) ? Path(qgetenv(home_variable).toStdString()) : scratch_ / "home";
    Path survey_ = home_ / "simulated-array-11.tif";

    // What a reviewer does before the power fails. It runs in a process of its own.
    void review_then_die() const {
        Driver user;
        user.choose_file(Qt::Key_O, Qt::ControlModifier, survey_);
        QTest::mouseClick(&user.find<QPushButton>("detect_button"), Qt::LeftButton);
        user.wait_for_jobs();
        const Point3 start = user.pipe(1).top.front();
        user.drag("along_view", start, start + nudge, Qt::ShiftModifier);
        user.press(Qt::Key_N);
        user.press(Qt::Key_R);
        std::raise(SIGKILL);
    }

    [[nodiscard]] std::vector<Path> lines(const std::string& folder, int count) const {
        Calibration layout = street();
        layout.grid.line.count = 1;
        std::vector<Path> files(count);
        for (int line = 0; line < count; ++line)
            files[line] = scratch_.write(std::format("{}/{}.dzt", folder, line),
                                         dzt_bytes(echoes_of(layout, {{4.0, 0.0, 1.0}}), 16));
        return files;
    }

private slots:
    void initTestCase() {
        Driver::prepare(home_);
        if (qEnvironmentVariableIsSet(home_variable)) review_then_die();
        QCOMPARE(run_sonde({"simulate", "pipes", "-o", home_, "--seed", "11"}).exit_code, 0);
    }

    void corrections_and_undo_survive_a_kill() {
        QCOMPARE(run_sonde({"detect", "pipes", survey_, "-o", scratch_ / "proposed.json"}).exit_code, 0);
        const Json proposed = Json::parse(content_of(scratch_ / "proposed.json")).at("findings");
        QProcess doomed;
        doomed.setEnvironment(QProcess::systemEnvironment() << QString("%1=%2").arg(home_variable, home_.c_str()));
        doomed.start(QCoreApplication::applicationFilePath(), QStringList());
        QVERIFY(doomed.waitForFinished(120'000));
        QVERIFY2(doomed.exitStatus() == QProcess::CrashExit && doomed.exitCode() == SIGKILL,
                 doomed.readAll().constData());

        Driver user;
        user.choose_file(Qt::Key_O, Qt::ControlModifier, survey_);
        QCOMPARE(user.document().project().findings().at(2).status, Status::rejected);
        user.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(user.document().project().findings().at(2).status, Status::proposed);
        user.press(Qt::Key_A);
        user.choose_file(Qt::Key_E, Qt::ControlModifier, scratch_ / "exported.json");

        const Json exported = Json::parse(content_of(scratch_ / "exported.json")).at("findings");
        QCOMPARE(exported.size(), 2U);
        const auto moved = [&](int axis) {
            return exported[0]["points"][0][axis].get<double>() - proposed[0]["points"][0][axis].get<double>();
        };
        for (int axis = 0; axis < 3; ++axis) VERIFY_NEAR(moved(axis), nudge[axis], 0.002);
        QCOMPARE(exported[0]["points"][1], proposed[0]["points"][1]);
        QCOMPARE(exported[1]["points"], proposed[1]["points"]);
        QVERIFY(user.message().contains(QString("left out: %1").arg(proposed.size() - 2)));
    }

    void the_demo_is_labelled_simulated_and_reviews_in_bulk() {
        Driver user;
        QTest::mouseClick(&user.find<QPushButton>("demo_pipes"), Qt::LeftButton);
        user.wait_for_jobs();
        QVERIFY(user.window.windowTitle().contains("simulated"));
        QCOMPARE_LE(user.window.minimumSizeHint().width(), 1366);
        QCOMPARE_LE(user.window.minimumSizeHint().height(), 700);
        const auto count = [&](Status status) {
            return std::ranges::count(user.document().queue(), status, &Finding::status);
        };
        const auto proposals = count(Status::proposed);
        QCOMPARE_GE(proposals, 2);

        QTest::keyClick(&user.find<QSlider>("bulk_threshold"), Qt::Key_End);
        QTest::mouseClick(&user.find<QPushButton>("bulk_reject"), Qt::LeftButton);
        QCOMPARE(count(Status::rejected), proposals);
        user.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(count(Status::proposed), proposals);
        user.press(Qt::Key_Y, Qt::ControlModifier);
        QCOMPARE(count(Status::rejected), proposals);
        QVERIFY(recent_projects().front().contains("demo"));
    }

    void dropped_lines_become_a_grid_once_their_spacing_is_given() {
        Driver user;
        user.drop(lines("grid", 3));
        auto* spacing = user.find<QDialog>("grouping").findChild<QLineEdit*>();
        QTest::keyClicks(spacing, "0,25");
        QTest::keyClick(spacing, Qt::Key_Return);
        user.wait_for_jobs();
        QCOMPARE(user.state().survey()->calibration().grid.line.count, 3);
        QCOMPARE(user.state().survey()->calibration().line_spacing_m, 0.25);
    }

    void a_bad_file_is_named_and_the_open_work_stays() {
        Driver user;
        user.drop(lines("single", 1));
        const Path project = user.document().project().path();
        user.drop({scratch_.write("<b>empty.dzt", "")});
        QVERIFY(user.message().contains("<b>empty.dzt"));
        user.choose_file(Qt::Key_O, Qt::ControlModifier, scratch_.write("foreign.sonde", "words"));
        QVERIFY(user.message().contains("foreign.sonde"));
        QCOMPARE(user.document().project().path(), project);
        QCOMPARE(user.document().project().sources().size(), 1U);
    }

    void a_cancelled_detection_changes_nothing() {
        Driver user;
        user.drop(lines("cancelled", 1));
        QTest::keyClick(user.window.windowHandle(), Qt::Key_D, Qt::ControlModifier);
        QTest::mouseClick(&user.find<QWidget>("cancel_job"), Qt::LeftButton);
        user.wait_for_jobs();
        QVERIFY(user.document().project().findings().empty());
        user.press(Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(user.document().project().findings().size(), 1U);
    }

    void moved_data_is_asked_for_and_found() {
        Driver user;
        user.drop(lines("before", 1));
        const Path project = user.document().project().path();
        user.press(Qt::Key_W, Qt::ControlModifier);
        std::filesystem::rename(scratch_ / "before", scratch_ / "after");
        user.drop({project});
        QVERIFY(user.message().contains("Locate Data"));
        user.choose_file(Qt::Key_L, Qt::ControlModifier, scratch_ / "after");
        QVERIFY(user.state().survey() != nullptr);
    }

    void the_theme_can_be_chosen() {
        Driver user;
        for (const char* name : {"dark", "light"}) {
            user.find<QAction>(name).trigger();
            QCOMPARE(chosen_theme(), name);
            QCOMPARE(user.window.grab().toImage().pixelColor(5, 300).lightness() < 100, chosen_theme() == "dark");
        }
    }
};

QTEST_MAIN(WindowTest)
#include "window_test.moc"
