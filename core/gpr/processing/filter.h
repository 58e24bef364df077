#pragma once

#include <vector>

#include "core/base/progress.h"
#include "core/gpr/volume.h"

namespace sonde {

struct TraceFilter {
    double period_samples = 8.0;
    bool has_band_pass = true;
    Axis output;  // Starts at time zero. Its step is a whole number of samples.
    std::vector<double> line_delays_samples;
};

// Dewow, band-pass, time zero and thinning, in one pair of transforms per trace. A constant trace becomes zeros.
[[nodiscard]] Volume filtered(const Volume& raw, const TraceFilter& filter, const Progress& progress = {});

// The magnitude of the analytic signal.
[[nodiscard]] Volume envelope(const Volume& volume);

}  // namespace sonde
