#pragma once

#include "core/base/random.h"
#include "core/gpr/volume.h"

namespace sonde {

// Noise of about unit variance that changes over the given distances, in the grid's own indices.
[[nodiscard]] Volume smooth_noise(const Grid& grid, double line_scale, double trace_scale, double sample_scale,
                                  Random& random);

// The same over the surface: one value a trace.
[[nodiscard]] Volume surface_noise(const Grid& grid, double line_scale, double trace_scale, Random& random);

// The same along a series.
[[nodiscard]] std::vector<float> series_noise(int count, double scale, Random& random);

}  // namespace sonde
