#pragma once

#include <vector>

#include "core/gpr/calibration.h"

namespace sonde::pipes {

// A straight stretch of a pipe's top, in cell indices: trace, line, sample.
struct Run {
    Point3 from;
    Point3 to;
    double strength = 0.0;  // The mean probability along it.
};

// Explains the crown probabilities as straight runs, strongest first. A run bridges short faint stretches.
[[nodiscard]] std::vector<Run> straight_runs(Volume crown);

}  // namespace sonde::pipes
