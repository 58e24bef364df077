#pragma once

#include <map>

#include "core/gpr/calibration.h"
#include "core/pipes/score.h"

// The figures of docs/accuracy.md. The benchmark prints them, and the tests hold them.
namespace sonde::testing {

struct GridMeasure {
    std::map<std::string, double> followed;  // The share of each sure target's length.
    std::vector<std::string> labels;
    int false_pipes = 0;
    double real_share = 0.0;
};

// A grid of ../shared/data/gpr against truth.json, in plan.
[[nodiscard]] GridMeasure measure_grid(const std::string& name, double line_spacing_m);

struct SceneMeasure {
    int pipes = 0;
    int found = 0;
    int at_right_depth = 0;
    int most_false_in_a_scene = 0;
};

[[nodiscard]] SceneMeasure measure_full_wave_scenes();

struct PictureMeasure {
    int pictures = 0;
    Tally targets;
    int further_apexes_in_boxes = 0;  // Counted among the false alarms.
};

// The blocks that the shipped model was not trained on.
[[nodiscard]] PictureMeasure measure_walls();
[[nodiscard]] PictureMeasure measure_morocco();

struct ArrayMeasure {
    pipes::Score found;
    pipes::Score with_true_diameters;
};

// Simulated 30-channel surveys, from seeds that nothing was trained or tuned on.
[[nodiscard]] ArrayMeasure measure_simulated_arrays(int count, bool is_permittivity_given);

}  // namespace sonde::testing
