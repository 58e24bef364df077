// Times the paper's largest survey, 30 x 8,870 x 512, simulated: file to findings, and the network with and without
// region gating.

#include <sys/resource.h>

#include <QTemporaryDir>
#include <chrono>
#include <iostream>
#include <print>

#include "app/operations/training.h"
#include "core/gpr/radar_source.h"
#include "core/pipes/detection/model.h"
#include "tests/support/samples.h"

namespace {

using namespace sonde;

double best_seconds(const std::function<void()>& work) {
    constexpr int runs = 3;
    double best = std::numeric_limits<double>::infinity();
    for (int run = 0; run < runs; ++run) {
        const auto start = std::chrono::steady_clock::now();
        work();
        best = std::min(best, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
    return best;
}

void run(const std::vector<std::string>& arguments) {
    if (const testing::CommandResult result = testing::run_sonde(arguments); result.exit_code != 0)
        throw Error("{}", result.errors);
}

Path time_command(const Path& folder, int pipes) {
    run({"simulate", "pipes", "-o", folder, "--seed", "8870", "--set", "traces=8870", "--set", "samples=512", "--set",
         std::format("pipes={}", pipes)});
    Path survey = folder / "simulated-array-8870.tif";
    const double seconds = best_seconds([&] { run({"detect", "pipes", survey, "-o", folder / "found.json"}); });
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    std::println("{} pipes, file to findings: {:.1f} s, at most {:.2f} GB", pipes, seconds,
                 static_cast<double>(usage.ru_maxrss) / 1e6);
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

}  // namespace

int main() try {
    const QTemporaryDir scratch;
    // The commands come first: a child's peak memory starts at its parent's.
    std::map<int, Path> surveys;
    for (const int pipes : {8, 64})
        surveys[pipes] = time_command(Path(scratch.path().toStdString()) / std::to_string(pipes), pipes);
    for (const auto& [pipes, path] : surveys) time_network(path, pipes);
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
