#pragma once

#include <optional>

#include "core/lining/scale.h"
#include "core/lining/simulation/tunnel.h"

namespace sonde::lining {

// What is not given is drawn at random.
struct LineRequest {
    std::uint64_t seed = 1;
    int traces = 150;
    std::optional<double> antenna_mhz;
    std::optional<double> design_m;
    std::optional<double> permittivity;
    bool is_for_training = false;  // Any spacing, gap and time window, and seeds that nothing else can give.
};

struct SimulatedLine {
    Radargram radargram;  // Its header states the scale and the permittivity.
    double antenna_separation_m = 0.0;
    double design_m = 0.0;
    std::vector<float> thickness_m;  // By trace.
    std::vector<Flaw> flaws;         // Their columns are traces.
};

// A noiseless full-wave scan along a random tunnel.
[[nodiscard]] SimulatedLine simulate_line(const LineRequest& request, const Progress& progress = {});

// The scan as an instrument would store it: with its own pulse, ringing, uneven coupling and noise.
[[nodiscard]] Radargram as_recorded(const SimulatedLine& line, double roughness, Random& random);

// The true curve and boxes as accepted findings, in the traces and samples that `radar` puts them at.
[[nodiscard]] std::vector<Finding> truth_of(const SimulatedLine& line, const Calibration& radar);

}  // namespace sonde::lining
