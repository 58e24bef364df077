#include <QLineEdit>
#include <QTableWidget>

#include "core/gpr/formats/tiff.h"
#include "tests/support/driver.h"
#include "tests/support/testing.h"

using namespace sonde;
using namespace sonde::testing;

namespace {

int pixels_like(const QImage& image, const std::function<bool(QRgb)>& is_wanted) {
    const QImage pixels = image.convertToFormat(QImage::Format_RGB32);
    return static_cast<int>(std::ranges::count_if(
        std::span(reinterpret_cast<const QRgb*>(pixels.constBits()), pixels.width() * pixels.height()), is_wanted));
}

bool is_green(QRgb pixel) { return qGreen(pixel) > qRed(pixel) + 50 && qGreen(pixel) > qBlue(pixel) + 25; }
bool is_blue(QRgb pixel) { return qBlue(pixel) > qRed(pixel) + 60 && qBlue(pixel) > qGreen(pixel) + 60; }
bool is_red(QRgb pixel) { return qRed(pixel) > qGreen(pixel) + 80 && qRed(pixel) > qBlue(pixel) + 80; }

}  // namespace

// Each test starts on a survey with one round target, and a pipe drawn across the lines above it.
class PipeToolsTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    std::unique_ptr<Driver> user_;
    Point3 target_{4.0, 1.0, 1.0};

    void draw(const pipes::Polyline& top) {
        user_->press(Qt::Key_D);
        for (const Point3& point : top) user_->click("plan_view", point, Qt::ShiftModifier);
        user_->press(Qt::Key_Escape);
    }

private slots:
    void initTestCase() {
        Driver::prepare(scratch_ / "home");
        write_tiff(scratch_ / "street.tif", echoes_of(street(), {target_}), tiff_description(street().grid, street()));
    }

    void init() {
        const Path own = scratch_ / std::format("{}.tif", QTest::currentTestFunction());
        std::filesystem::copy(scratch_ / "street.tif", own);
        user_ = std::make_unique<Driver>();
        user_->drop({own});
        user_->type_into("permittivity", "9");
        user_->click("along_view", {2.0, 1.0, 0.6});
        draw({{2.0, 0.2, 0.6}, {2.0, 1.0, 0.6}, {3.0, 1.8, 0.6}});
    }

    void cleanup() { user_.reset(); }

    void a_drawn_pipe_is_accepted_and_lies_where_it_was_clicked() {
        QCOMPARE(user_->document().selected()->status, Status::accepted);
        QCOMPARE(user_->pipe(1).top.size(), 3U);
        VERIFY_NEAR((user_->pipe(1).top[2] - Point3(3.0, 1.8, 0.6)).norm(), 0.0, 0.03);
    }

    void a_dragged_point_snaps_to_the_echo_in_one_undo_step() {
        const pipes::Polyline before = user_->pipe(1).top;
        user_->click("plan_view", {6.0, 1.0, 0.6});
        user_->drag("along_view", before[1], target_ + Point3(0.06, 0.0, -0.05));
        VERIFY_NEAR((user_->pipe(1).top[1] - target_).norm(), 0.0, 0.025);
        user_->press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(user_->pipe(1).top == before);

        user_->drag("across_view", before[0], {2.0, 0.5, 0.9}, Qt::ShiftModifier);
        VERIFY_NEAR((user_->pipe(1).top[0] - Point3(before[0].x(), 0.5, 0.9)).norm(), 0.0, 0.01);
    }

    void a_drag_outlives_a_detection_that_ends_during_it() {
        auto& view = user_->find<SectionView>("plan_view");
        const QPoint end = view.screen_of({5.0, 1.5, 0.6}).toPoint();
        QTest::mousePress(&view, Qt::LeftButton, {}, view.screen_of(user_->pipe(1).top[2]).toPoint());
        QTest::mouseMove(&view, end);
        user_->press(Qt::Key_D, Qt::ControlModifier);
        QTest::mouseRelease(&view, Qt::LeftButton, {}, end);
        VERIFY_NEAR(user_->pipe(1).top[2].x(), 5.0, 0.03);
    }

    void typed_values_are_stored_and_bad_ones_refused() {
        user_->type_into("diameter", "0,25");
        user_->type_into("note", "rap and snap");
        user_->type_into("diameter", "250");
        QVERIFY(user_->message().contains("metres"));
        QCOMPARE(user_->pipe(1).diameter_m.value_or(0.0), 0.25);
        QCOMPARE(user_->document().selected()->note, "rap and snap");

        auto& table = user_->find<QTableWidget>("points");
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, table.visualRect(table.model()->index(0, 2)).center());
        for (const Qt::Key key : {Qt::Key_1, Qt::Key_Comma, Qt::Key_5, Qt::Key_Return}) user_->press(key);
        VERIFY_NEAR(user_->pipe(1).top[0].z(), 1.5, 1e-9);
    }

    void text_still_being_typed_goes_to_its_own_pipe() {
        draw({{6.0, 0.2, 0.6}, {6.0, 1.8, 0.6}});
        QTest::mouseClick(&user_->find<QLineEdit>("note"), Qt::LeftButton);
        QTest::keyClicks(&user_->find<QLineEdit>("note"), "second");
        user_->find<QAction>("next").trigger();
        user_->press(Qt::Key_Return);
        QCOMPARE(user_->document().project().findings().at(2).note, "second");
        QCOMPARE(user_->document().project().findings().at(1).note, "");
    }

    void points_are_added_and_deleted_and_pipes_split_and_joined() {
        const double length_m = pipes::length_of(user_->pipe(1).top);
        user_->click("plan_view", {2.0, 0.6, 0.6});
        user_->press(Qt::Key_I);
        VERIFY_NEAR(user_->pipe(1).top.at(1).y(), 0.6, 1e-6);
        user_->press(Qt::Key_Delete);
        QCOMPARE(user_->pipe(1).top.size(), 3U);

        user_->press(Qt::Key_S);
        VERIFY_NEAR(pipes::length_of(user_->pipe(1).top), 0.4, 0.03);
        user_->press(Qt::Key_J);
        user_->click("plan_view", {2.0, 0.25, 0.6});
        QCOMPARE(user_->document().project().findings().size(), 1U);
        VERIFY_NEAR(pipes::length_of(user_->pipe(2).top), length_m, 1e-6);
    }

    void a_fitted_hyperbola_sets_the_velocity_and_moves_no_finding() {
        const Shape before = user_->document().selected()->shape;
        user_->click("plan_view", {6.0, 1.0, 0.6});
        user_->type_into("permittivity", "4");
        QVERIFY(user_->find<QLabel>("scale").text().contains("4.0), from the setting"));
        user_->press(Qt::Key_H);
        user_->drag("along_view", {4.0, 1.0, 1.5}, {5.0, 1.0, 2.1});
        VERIFY_NEAR(user_->state().survey()->calibration().velocity_m_per_ns, 0.1, 0.003);
        QVERIFY(user_->document().selected()->shape == before);
    }

    void the_wheel_zooms_about_the_pointer_and_f_fits() {
        auto& view = user_->find<SectionView>("along_view");
        const Plot whole = view.plot();
        const QPointF pointer = view.screen_of(target_);
        QWheelEvent wheel(pointer, view.mapToGlobal(pointer), {}, {0, 360}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&view, &wheel);
        QCOMPARE_LT(view.plot().x.span(), 0.6 * whole.x.span());
        VERIFY_NEAR(QLineF(view.screen_of(target_), pointer).length(), 0.0, 0.5);
        const double left_m = view.plot().x.from;
        user_->drag("along_view", target_, target_ - Point3(0.5, 0.0, 0.0));
        VERIFY_NEAR(view.plot().x.from, left_m + 0.5, 0.02);
        user_->press(Qt::Key_F);
        QVERIFY(view.plot() == whole);
    }

    void space_hides_the_overlays_while_it_is_held() {
        const auto green = [&] {
            return pixels_like(user_->find<SectionView>("plan_view").grab().toImage(), is_green);
        };
        QTest::keyPress(user_->window.windowHandle(), Qt::Key_Space);
        QCOMPARE(green(), 0);
        QTest::keyRelease(user_->window.windowHandle(), Qt::Key_Space);
        QCOMPARE_GT(green(), 50);
    }

    void truth_shows_blue_red_and_green_and_changes_nothing() {
        user_->type_into("diameter", "0.5");
        user_->click("plan_view", {6.0, 0.6, 0.6});
        user_->choose_file(Qt::Key_T, Qt::ControlModifier,
                           scratch_.write("truth.csv", "id,x,y,z,diameter\n1,2.25,0,0.6,0.5\n1,2.25,2,0.6,0.5\n"));
        user_->click("along_view", {6.0, 0.6, 2.0});
        user_->choose_file(Qt::Key_P, Qt::ControlModifier, scratch_ / "view.png");
        const QImage picture(QString::fromStdString(scratch_ / "view.png"));
        for (const auto is_colour : {is_red, is_green, is_blue}) QCOMPARE_GT(pixels_like(picture, is_colour), 150);
        QVERIFY(picture.text("Description").contains("from the setting"));
        QCOMPARE(user_->document().project().findings().size(), 1U);
    }

    void the_3d_view_draws_pipes_as_tubes() {
        if (!VolumeScene::is_possible()) QSKIP("This 3D test needs OpenGL.");
        const auto green = [&] { return pixels_like(user_->find<VolumeScene>().picture(), is_green); };
        const int thin = green();
        user_->type_into("diameter", "0.6");
        QCOMPARE_GT(green(), 2 * thin + 100);
        QTest::keyPress(user_->window.windowHandle(), Qt::Key_Space);
        QCOMPARE(green(), 0);
    }
};

QTEST_MAIN(PipeToolsTest)
#include "pipe_tools_test.moc"
