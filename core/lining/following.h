#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/lining/line.h"

// Curves that keep to an echo. Each follows the waveform rather than its peak, so that whichever part of the pulse the
// curve was put on, it stays on that part.
namespace sonde::lining {

// A sample for each trace, from `first_trace` on.
struct Course {
    int first_trace = 0;
    std::vector<double> samples;
};

// Moves each trace by at most `reach_periods`, to where it best matches its neighbours along the course.
[[nodiscard]] Course settled(Course course, const Line& line, double reach_periods);

// The course through a new sample at one trace, along the echo found there. Its ends stay unless that trace is one.
[[nodiscard]] Course pulled(Course course, const Line& line, int trace, double sample, bool follows_echo);

// The course as a stretch of the back face, inferred wherever no echo stands out along it.
[[nodiscard]] Horizon horizon_along(const Course& course, const Line& line);

}  // namespace sonde::lining
