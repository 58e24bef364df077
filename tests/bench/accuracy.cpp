// Prints the figures of docs/accuracy.md: all of them, or those named on the command line.

#include <iostream>
#include <print>

#include "core/base/text.h"
#include "tests/support/cloud_measures.h"
#include "tests/support/lining_samples.h"
#include "tests/support/pipe_measures.h"

namespace {

using namespace sonde;
using namespace sonde::testing;

void print_tally(const char* name, const Tally& tally) {
    std::println("  {}: F1 {:.3f}, recall {:.3f}, precision {:.3f} ({:.0f} found, {:.0f} missed, {:.0f} false)", name,
                 tally.f1(), tally.recall(), tally.precision(), tally.hits, tally.misses, tally.false_alarms);
}

void print_grid(const GridMeasure& grid) {
    for (const auto& [name, share] : grid.followed) std::println("  {} followed: {:.0f}%", name, 100.0 * share);
    std::println("  false pipes: {}\n  reported length on a real one: {:.0f}%\n  labels: {}", grid.false_pipes,
                 100.0 * grid.real_share, joined(grid.labels));
}

void print_pictures(const PictureMeasure& pictures) {
    std::println("  pictures: {}", pictures.pictures);
    print_tally("one apex a box", pictures.targets);
    Tally lenient = pictures.targets;
    lenient.false_alarms -= pictures.further_apexes_in_boxes;
    print_tally("further apexes in a box not counted", lenient);
}

void print_scenes() {
    const SceneMeasure scenes = measure_full_wave_scenes();
    std::println("  found: {} of {}\n  at the right depth: {}\n  most false in a scene: {}", scenes.found, scenes.pipes,
                 scenes.at_right_depth, scenes.most_false_in_a_scene);
}

void print_arrays(bool is_permittivity_given) {
    const ArrayMeasure arrays = measure_simulated_arrays(20, is_permittivity_given);
    print_tally("pipes", arrays.found.pipes);
    print_tally("voxels", arrays.found.voxels);
    print_tally("voxels, with the true diameters put in", arrays.with_true_diameters.voxels);
}

void print_lining_scenes() {
    for (const char* name : {"lining_01", "lining_03", "lining_05"}) {
        const LiningSceneMeasure scene = measure_lining_scene(name);
        std::println("  {}: mean error {:.2f} cm; thin stretches {} missed, {} false; voids {} of {}, {} false", name,
                     100.0 * scene.mean_error_m, scene.missed_thin, scene.false_thin, scene.found_voids, scene.voids,
                     scene.false_voids);
        print_tally("  arches", scene.arches);
    }
}

void print_tunnel_scans() {
    const Json score = measure_tunnel_scans();
    std::println("  error in rows: mean {}, median {}", score["mean_error"].dump(), score["median_error"].dump());
}

void print_injected() {
    for (const char* file : held_out_clouds) {
        const InjectionMeasure measure = measure_injection(file, 10);
        std::println(
            "  {}: far F1 {:.3f} (precision {:.3f}, recall {:.3f}); nearest-neighbour rule {:.3f}; plain F1 {:.3f}; "
            "forgiving F1 {:.3f}",
            file, measure.far.f1(), measure.far.precision(), measure.far.recall(), measure.rule_f1, measure.plain.f1(),
            measure.forgiving.f1());
    }
}

void print_clean() {
    for (const char* file : held_out_clouds) {
        const CleanMeasure measure = measure_clean(file);
        std::println("  {}: {:.4f}% flagged; {} of {} wire or jib points", file, 100.0 * measure.flagged_share,
                     measure.thin_flagged, measure.thin_points);
    }
}

void print_blunders() {
    for (const char* file : clouds_with_blunders) print_tally(file, measure_blunders(file));
}

void print_scene_classes() {
    for (const char* file : classified_clouds)
        std::println("  {}: overall accuracy {:.3f}", file, measure_scene_accuracy(file));
}

}  // namespace

int main(int argc, char** argv) try {
    const std::vector<std::pair<std::string_view, std::function<void()>>> figures{
        {"pipe-grid", [] { print_grid(measure_grid("pipe-grid", 0.2)); }},
        {"rebar-grid", [] { print_grid(measure_grid("rebar-grid", 0.1016)); }},
        {"full-wave", print_scenes},
        {"arrays", [] { print_arrays(false); }},
        {"arrays-given-velocity", [] { print_arrays(true); }},
        {"walls", [] { print_pictures(measure_walls()); }},
        {"morocco", [] { print_pictures(measure_morocco()); }},
        {"tunnel-scans", print_tunnel_scans},
        {"lining-scenes", print_lining_scenes},
        {"injected", print_injected},
        {"clean", print_clean},
        {"blunders", print_blunders},
        {"scene-classes", print_scene_classes}};
    for (const auto& [name, print] : figures) {
        if (argc > 1 && !std::ranges::contains(std::span(argv, argc), name)) continue;
        std::println("{}", name);
        print();
    }
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
