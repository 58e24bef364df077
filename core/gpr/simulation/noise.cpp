#include "core/gpr/simulation/noise.h"

namespace sonde {

Volume smooth_noise(const Grid& grid, double line_scale, double trace_scale, double sample_scale, Random& random) {
    double variance_kept = 1.0;
    const auto lattice = [&](const Axis& axis, double scale) {
        if (scale <= axis.step || axis.count == 1) return axis;
        variance_kept *= 2.0 / 3.0;
        return Axis{axis.with_step(scale).count + 2, axis.origin - random.uniform() * scale, scale};
    };
    const Axis lines = lattice(grid.line, line_scale);
    const Axis traces = lattice(grid.trace, trace_scale);
    Volume knots({lines, traces, lattice(grid.sample, sample_scale)});
    const double deviation = 1.0 / std::sqrt(variance_kept);
    for (float& value : knots.values) value = static_cast<float>(deviation * random.normal());
    return resampled(knots, grid);
}

Volume surface_noise(const Grid& grid, double line_scale, double trace_scale, Random& random) {
    return smooth_noise({grid.line, grid.trace, {1}}, line_scale, trace_scale, 1.0, random);
}

std::vector<float> series_noise(int count, double scale, Random& random) {
    return smooth_noise({{1}, {1}, {count}}, 1.0, 1.0, scale, random).values;
}

}  // namespace sonde
