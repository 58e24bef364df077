#include <QComboBox>
#include <QWheelEvent>

#include "core/review/regions.h"
#include "tests/support/cloud_samples.h"
#include "tests/support/driver.h"
#include "tests/support/testing.h"
#include "views/outliers/outliers_view.h"

using namespace sonde::outliers;
using namespace sonde::testing;
using namespace sonde;

class CloudToolsTest : public QObject {
    Q_OBJECT

    static constexpr int bird = 120 * 120;
    static constexpr int sunken = bird + 1;
    static constexpr int stray = bird + 2;

    Scratch scratch_;
    Cloud cloud_ = field_with({{15, 15, 112}, {30, 45, 92}, {45, 20, 115}});
    std::unique_ptr<Driver> user_;

    [[nodiscard]] CloudState& state() const { return user_->find<OutliersView>().state(); }

    void open_and_detect(const char* name) {
        save_cloud(scratch_ / name, cloud_);
        user_->drop({scratch_ / name});
        user_->press(Qt::Key_D, Qt::ControlModifier);
    }

    // Where a place of the field lies in a view's plot.
    [[nodiscard]] QPointF seen_in(const char* view, const Place& place) const {
        const Place seen = user_->find<CloudCanvas>(view).projection().to_view *
                           state().open()->cloud.frame.to_local(cloud_.frame.to_file(place));
        return {seen.x(), seen.y()};
    }

    void drag(const char* view, const std::vector<Place>& places, Qt::KeyboardModifiers keys = {}) const {
        user_->drag(view, places | std::views::transform([&](const Place& place) {
                              return seen_in(view, place);
                          }) | std::ranges::to<std::vector>(),
                    keys);
    }

    void lasso(int index, Qt::KeyboardModifiers keys = {}) const {
        const Place& place = cloud_.places[index];
        user_->press(Qt::Key_L);
        drag("profile",
             {place + Place(-3, 0, -2), place + Place(3, 0, -2), place + Place(3, 0, 2), place + Place(-3, 0, 2)},
             keys);
    }

    [[nodiscard]] std::vector<int> points_with(Status status) const {
        std::vector<int> indices;
        for (const Finding& finding : user_->document().project().findings() | std::views::values) {
            if (finding.status == status) indices.append_range(indices_of(region_of(finding)));
        }
        std::ranges::sort(indices);
        return indices;
    }

    void pick(const char* name, Qt::Key key) const {
        QTest::keyClick(&user_->find<QComboBox>(name), key);
        user_->wait_for_jobs();
    }

private slots:
    void initTestCase() { Driver::prepare(scratch_ / "home"); }
    void init() { user_ = std::make_unique<Driver>("outliers"); }
    void cleanup() { user_.reset(); }

    void detect_lasso_undo_and_export() {
        open_and_detect("field.laz");
        QCOMPARE(points_with(Status::proposed), (std::vector{bird, sunken, stray}));
        user_->press(Qt::Key_F);
        lasso(bird);
        lasso(sunken, Qt::ShiftModifier);
        user_->press(Qt::Key_M);
        lasso(stray);
        user_->press(Qt::Key_C);
        QCOMPARE(points_with(Status::accepted), (std::vector{bird, sunken}));
        QCOMPARE(points_with(Status::rejected), std::vector{stray});

        user_->press(Qt::Key_B);
        drag("plan", {{5, 5, 0}, {10, 10, 0}});
        user_->press(Qt::Key_M);
        VERIFY_NEAR(points_with(Status::accepted).size(), 102.0, 15.0);
        user_->press(Qt::Key_Z, Qt::ControlModifier);
        user_->press(Qt::Key_D, Qt::ControlModifier);
        QVERIFY(points_with(Status::proposed).empty());

        user_->choose_file(Qt::Key_E, Qt::ControlModifier, scratch_ / "cleaned.laz");
        QCOMPARE(points_of_class(scratch_ / "cleaned.laz", 18), std::vector{bird});
        QCOMPARE(points_of_class(scratch_ / "cleaned.laz", 7), std::vector{sunken});
        QCOMPARE(std::ssize(points_of_class(scratch_ / "cleaned.laz", 2)), bird + 1);
    }

    void a_line_chooses_within_the_profile_only() {
        open_and_detect("lines.laz");
        user_->press(Qt::Key_F);
        user_->press(Qt::Key_D);
        drag("profile", {{1, 0, 97}, {59, 0, 97}});
        user_->press(Qt::Key_M);
        QCOMPARE(points_with(Status::accepted), std::vector{sunken});

        user_->press(Qt::Key_T);
        drag("plan", {{2, 15, 0}, {58, 15, 0}});
        for (const std::size_t wanted : {1U, 2U}) {
            user_->press(Qt::Key_U);
            drag("profile", {{3, 15, 104}, {57, 15, 104}});
            QCOMPARE(state().chosen_slots().size(), wanted);
            user_->press(Qt::Key_BracketRight);
            user_->press(Qt::Key_BracketRight);
        }
        user_->press(Qt::Key_Escape);
        QVERIFY(state().chosen_slots().empty());
    }

    void the_queue_flies_to_each_finding_and_a_click_selects_one() {
        open_and_detect("queue.laz");
        for (int step = 0; step < 3; ++step) {
            user_->press(Qt::Key_N);
            const Place& place = cloud_.places[region_of(*user_->document().selected()).runs.front().first];
            for (const char* view : {"plan", "profile"}) {
                const Plot plot = user_->find<PlotCanvas>(view).plot();
                QVERIFY(plot.area.contains(plot.to_screen(seen_in(view, place))));
            }
            VERIFY_NEAR(state().cut().value_or(Cut{Place::Zero(), Place::Zero()}).from.y(), place.y(), 0.01);
        }
        user_->press(Qt::Key_F);
        user_->click("plan", seen_in("plan", cloud_.places[stray]));
        user_->press(Qt::Key_R);
        QCOMPARE(points_with(Status::rejected), std::vector{stray});
    }

    void another_method_is_shown_beside_and_not_stored() {
        open_and_detect("compare.laz");
        const std::map<FindingId, Finding> before = user_->document().project().findings();
        user_->press(Qt::Key_F);
        pick("compare_with", Qt::Key_End);
        auto& other = user_->find<PlotCanvas>("other_plan");
        QVERIFY(other.isVisible());
        const QPoint spot = other.plot().to_screen(seen_in("other_plan", cloud_.places[bird])).toPoint();
        QCOMPARE(other.grab().toImage().pixelColor(spot), marker_colour(Marker::proposed));
        QCOMPARE(user_->document().project().findings(), before);
        user_->press(Qt::Key_N);
        VERIFY_NEAR(other.plot().x.at(0.5), user_->find<PlotCanvas>("plan").plot().x.at(0.5), 0.1);

        pick("colour_by", Qt::Key_Down);
        QVERIFY(user_->find<QLabel>("problem").text().contains("no colour"));
    }

    void the_3d_view_draws_less_from_afar_but_keeps_the_outliers() {
        if (!Scene::is_possible()) QSKIP("This display has no OpenGL.");
        open_and_detect("scene.laz");
        user_->press(Qt::Key_F);
        auto& scene = user_->find<CloudScene>();
        QTRY_COMPARE_GT(scene.drawn_points(), 10'000);
        auto* surface = scene.findChild<QWidget*>();
        for (int step = 0; step < 10; ++step) {
            QWheelEvent turn({50, 50}, {}, {}, {0, -120}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
            QApplication::sendEvent(surface, &turn);
        }
        QTRY_COMPARE_LT(scene.drawn_points(), 4000);
        const QImage picture = scene.picture();
        const std::span pixels(reinterpret_cast<const QRgb*>(picture.constBits()),
                               picture.sizeInBytes() / sizeof(QRgb));
        QCOMPARE_GE(std::ranges::count(pixels, marker_colour(Marker::proposed).rgb()), 20);
    }
};

QTEST_MAIN(CloudToolsTest)
#include "cloud_tools_test.moc"
