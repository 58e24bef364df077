// Prints the timings of docs/accuracy.md, on simulated data: `bench_speed pipes`, or `bench_speed lining` on a display.

#include <QApplication>
#include <QTemporaryDir>
#include <QTest>
#include <fstream>
#include <iostream>
#include <print>

#include "app/operations/training.h"
#include "core/gpr/radar_source.h"
#include "core/lining/simulation/survey.h"
#include "core/pipes/detection/model.h"
#include "tests/support/driver.h"
#include "tests/support/samples.h"
#include "tests/support/timing.h"

namespace {

using namespace sonde;
using testing::best_seconds;
using testing::peak_of_commands_gb;

Path time_command(const Path& folder, int pipes) {
    testing::output_of({"simulate", "pipes", "-o", folder, "--seed", "8870", "--set", "traces=8870", "--set",
                        "samples=512", "--set", std::format("pipes={}", pipes)});
    Path survey = folder / "simulated-array-8870.tif";
    const double seconds =
        best_seconds([&] { testing::output_of({"detect", "pipes", survey, "-o", folder / "found.json"}); });

    std::println("{} pipes, file to findings: {:.1f} s, at most {:.2f} GB", pipes, seconds, peak_of_commands_gb());
    return survey;
}

void time_network(const Path& path, int pipes) {
    Dossier dossier{{.files = {fingerprint(path)}}};
    const Processed survey = process_source(dossier, {}, Sampling::compact);
    const pipes::Features features = pipes::features_of(survey, pipes::working_grid(survey));
    const std::unique_ptr<pipes::Model> model = load_model<pipes::Model>({});
    double share = 0.0;
    const double gated = best_seconds([&] { share = model->predict(features, true, {}).decoded_share; });
    const double whole = best_seconds([&] { static_cast<void>(model->predict(features, false, {})); });
    std::println("{} pipes, network: {:.2f} s gated ({:.0f}% decoded), {:.2f} s decoding everything, {:.1f} times",
                 pipes, gated, 100.0 * share, whole, whole / gated);
}

void time_pipes(const Path& folder) {
    // The commands come first: a child's peak memory starts at its parent's.
    std::map<int, Path> surveys;
    for (const int pipes : {8, 64}) surveys[pipes] = time_command(folder / std::to_string(pipes), pipes);
    for (const auto& [pipes, path] : surveys) time_network(path, pipes);
}

// A simulated line at 2 cm and 512 samples, run back and forth until it is long enough.
void write_long_line(const Path& path, const Radargram& piece, int kilometres) {
    const Grid& grid = piece.samples.grid;
    Volume fine = resampled(piece.samples, {{1},
                                            grid.trace.with_step(0.02 / piece.header.trace_spacing_m.value_or(1.0)),
                                            {512, 0.0, grid.sample.count / 512.0}});
    const float scale =
        20000.0F / std::ranges::max(fine.values | std::views::transform([](float value) { return std::abs(value); }));
    for (float& value : fine.values) value *= scale;
    constexpr std::size_t header_bytes = 1024;
    const std::string bytes = testing::dzt_bytes(fine, 16);
    std::ofstream file(path, std::ios::binary);
    file.write(bytes.data(), header_bytes);
    for (int trace = 0; trace < 50'000 * kilometres; ++trace) {
        const int place = trace % (2 * fine.traces());
        file.write(&bytes[header_bytes + 1024 * std::min(place, 2 * fine.traces() - 1 - place)], 1024);
    }
}

void time_window(const Path& project) {
    testing::Driver::prepare(project.parent_path());
    testing::Driver user;
    std::println("  opening in the window: {:.1f} s", best_seconds([&] { user.drop({project}); }));
    auto& radargram = user.find<PlotCanvas>("radargram");
    const auto time_keys = [&](const char* name, std::initializer_list<Qt::Key> keys) {
        constexpr int repeats = 20;
        const double seconds = best_seconds([&] {
            for (int repeat = 0; repeat < repeats; ++repeat) {
                for (const Qt::Key key : keys) QTest::keyClick(&radargram, key);
                QCoreApplication::processEvents();
            }
        });
        std::println("  {}: {:.1f} ms", name, 1000.0 * seconds / repeats);
    };
    time_keys("a step of scrolling", {Qt::Key_Right});
    time_keys("accepting and moving on", {Qt::Key_A});
    user.press(Qt::Key_F);
    std::println("  drawing the window on the whole line: {:.1f} ms",
                 1000.0 * best_seconds([&] { user.window.grab(); }));
}

void time_lining(const Path& folder) {
    const Radargram piece =
        lining::simulate_line({.seed = 10, .traces = 1500, .antenna_mhz = 700.0, .design_m = 0.4}).radargram;
    const Path project = folder / "long.sonde";
    for (const int kilometres : {1, 10}) {
        write_long_line(folder / "long.dzt", piece, kilometres);
        const double seconds = best_seconds([&] {
            std::filesystem::remove(project);
            testing::output_of({"detect", "lining", folder / "long.dzt", "-o", project, "--set", "trace_spacing_m=0.02",
                                "--set", "antenna_mhz=700", "--set", "design_thickness_m=0.4", "--set",
                                std::format("time_window_ns={}", piece.header.time_window_ns.value_or(0.0)), "--set",
                                std::format("permittivity={}", piece.header.permittivity.value_or(0.0))});
        });
        std::println("{} km, file to project: {:.1f} s, at most {:.2f} GB", kilometres, seconds, peak_of_commands_gb());
        for (const char* name : {"long.csv", "long.pdf"})
            std::println("  {}: {:.1f} s", name,
                         best_seconds([&] { testing::output_of({"export", project, "-o", folder / name}); }));
    }
    time_window(project);
}

}  // namespace

int main(int argc, char** argv) try {
    const QTemporaryDir scratch;
    const std::string_view wanted = argc == 2 ? argv[1] : "";
    if (wanted == "pipes") {
        time_pipes(scratch.path().toStdString());
    } else if (wanted == "lining") {
        const QApplication application(argc, argv);
        time_lining(scratch.path().toStdString());
    } else {
        throw Error("Name what to time: pipes or lining.");
    }
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
