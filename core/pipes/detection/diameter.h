#pragma once

#include "core/pipes/pipe.h"

namespace sonde::pipes {

// Of the tube under the pipe's top that holds the most predicted pipe and the least else.
// The hyperbola's curvature is not used: an antenna's air gap flattens it more than a pipe's size does.
[[nodiscard]] double estimate_diameter_m(Pipe pipe, const Volume& body, const Calibration& calibration);

}  // namespace sonde::pipes
