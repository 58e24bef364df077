// Prints the outlier timings of docs/accuracy.md. It needs a display and ../shared/data.

#include <QApplication>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>
#include <iostream>
#include <print>

#include "core/outliers/formats/las_writer.h"
#include "tests/support/driver.h"
#include "tests/support/samples.h"
#include "tests/support/timing.h"
#include "views/outliers/outliers_view.h"

namespace {

using namespace sonde;
using namespace sonde::outliers;
using namespace sonde::testing;

// A real tile, mirrored side by side until there are so many points.
void write_mosaic(const Path& tile, int points, const Path& path) {
    const LasLayout source = read_las_layout(tile);
    std::vector<LasPoint> originals;
    Eigen::AlignedBox2i box;
    read_las_points(source, {0, source.count}, laszip_DECOMPRESS_SELECTIVE_ALL,
                    [&](int /*index*/, const LasPoint& point) {
                        originals.push_back(point);
                        box.extend(Eigen::Vector2i(point.X, point.Y));
                    });
    const int side = static_cast<int>(std::sqrt(1.0 * points / source.count)) + 1;
    LasLayout layout = source;
    layout.count = points;
    layout.chunks = even_chunks(points, usual_chunk_points);
    const auto copies = [&](Interval range, const PointSink& sink) {
        for (int index = range.first; index < range.end; ++index) {
            LasPoint point = originals[index % source.count];
            const auto moved = [&](int value, int axis, int step) {
                return (step % 2 == 0 ? value : box.min()[axis] + box.max()[axis] - value) + step * box.sizes()[axis];
            };
            point.X = moved(point.X, 0, index / source.count % side);
            point.Y = moved(point.Y, 1, index / source.count / side);
            sink(index, point);
        }
    };
    write_las(path, layout, Totals::counted, copies, {});
}

double sonde_seconds(const Path& input, const Path& folder) {
    return best_seconds([&] { output_of({"detect", "outliers", input, "-o", folder / "cleaned.laz"}); });
}

void race(const char* name, const Path& input, const Path& folder) {
    const double own = sonde_seconds(input, folder);
    std::print("{}: {:.2f} s", name, own);
    for (const int neighbours : {20, 8}) {
        const double peer = best_seconds([&] {
            if (QProcess::execute(PDAL_PROGRAM, {"translate", input.c_str(), (folder / "peer.laz").c_str(), "outlier",
                                                 QString("--filters.outlier.mean_k=%1").arg(neighbours),
                                                 "--writers.las.forward=all"}) != 0)
                throw Error("PDAL failed.");
        });
        std::print("; PDAL with {} neighbours {:.1f} s, {:.1f} times", neighbours, peer, peer / own);
    }
    std::println("");
}

void time_window(const Path& project) {
    constexpr int repeats = 20;
    Driver::prepare(project.parent_path());
    Driver user;
    std::println("  opening in the window: {:.1f} s", best_seconds([&] { user.drop({project}); }));
    QTest::qWait(2000);
    const auto time_steps = [&](const char* name, const std::function<void(int)>& step) {
        const double seconds = best_seconds([&] {
            for (int repeat = 0; repeat < repeats; ++repeat) {
                step(repeat);
                QCoreApplication::processEvents();
            }
        });
        std::println("  {}: {:.0f} ms", name, 1000.0 * seconds / repeats);
    };
    const auto time_drag = [&](const char* name, QWidget* view) {
        QTest::mousePress(view, Qt::LeftButton, {}, {100, 100});
        time_steps(name, [&](int repeat) {
            const QPointF place(110 + 4 * repeat, 100);
            QMouseEvent move(QEvent::MouseMove, place, view->mapToGlobal(place), Qt::NoButton, Qt::LeftButton, {});
            QApplication::sendEvent(view, &move);
        });
        QTest::mouseRelease(view, Qt::LeftButton, {}, {200, 100});
    };
    time_drag("a frame of orbiting", user.find<CloudScene>().findChild<QWidget*>());
    auto& plan = user.find<PlotCanvas>("plan");
    plan.zoom_to(plan.plot().x.scaled(0.7, plan.plot().x.at(0.5)), plan.plot().y.scaled(0.7, plan.plot().y.at(0.5)));
    time_drag("a step of panning the plan", &plan);
    time_steps("accepting and flying on", [&](int /*repeat*/) { QTest::keyClick(&plan, Qt::Key_A); });
}

}  // namespace

int main(int argc, char** argv) try {
    const QApplication application(argc, argv);
    const QTemporaryDir scratch;
    const Path folder = scratch.path().toStdString();
    const Path town = shared_data() / "lidar/ign/st_barth_crane.laz";
    const Path large = folder / "large.laz";
    if (argc == 1) {
        race("a town of 0.46 million points", shared_data() / "lidar/noncommercial/williams_az_wires.laz", folder);
        race("a forest of 0.39 million points", shared_data() / "lidar/forest/uav_clip.laz", folder);
        write_mosaic(town, 2'500'000, large);
        race("2.5 million points", large, folder);
    }
    write_mosaic(town, 48'400'000, large);
    const double seconds = best_seconds(
        [&] { output_of({"detect", "outliers", large, "-o", folder / "cleaned.laz", "-o", folder / "large.sonde"}); });
    std::println("48.4 million points: {:.1f} s, at most {:.2f} GB", seconds, peak_of_commands_gb());
    time_window(folder / "large.sonde");
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
