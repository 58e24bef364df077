#include "core/pipes/detection/features.h"

#include "core/gpr/processing/background.h"
#include "core/gpr/processing/filter.h"

namespace sonde::pipes {
namespace {

Volume surface_nearness(const Grid& grid, const Calibration& calibration) {
    Volume plane(grid);
    for (int sample = 0; sample < plane.samples(); ++sample) {
        const double periods = (grid.sample.at(sample) - calibration.time_zero_sample) / calibration.period_samples;
        plane.values[sample] = static_cast<float>(2.0 * std::exp(-periods / 4.0));
    }
    for (std::size_t start = plane.samples(); start < plane.values.size(); start += plane.samples()) {
        std::copy_n(plane.values.data(), plane.samples(), plane.values.data() + start);
    }
    return plane;
}

}  // namespace

Grid working_grid(const Processed& survey) {
    const Calibration& calibration = survey.calibration;
    const Grid& grid = survey.cleaned.grid;
    // Interpolating far beyond what was recorded adds nothing, and a wrong setting must not exhaust the memory.
    const auto respaced = [](const Axis& axis, double step) { return axis.with_step(std::max(step, axis.step / 8.0)); };
    const double wavelength_traces = calibration.wavelength_m() / calibration.trace_spacing_m;
    if (!calibration.is_volume()) {
        const double sample_step = calibration.period_samples / 6.0;
        return {grid.line, respaced(grid.trace, calibration.is_metric ? wavelength_traces / 8.0 : sample_step),
                respaced(grid.sample, sample_step)};
    }
    const double line_wavelengths = calibration.line_spacing_m / calibration.wavelength_m();
    const double line_step =
        line_wavelengths < 0.22 ? 0.25 / line_wavelengths : 1.0 / std::ceil(line_wavelengths / 0.65);
    return {respaced(grid.line, line_step), respaced(grid.trace, wavelength_traces / 3.0),
            respaced(grid.sample, calibration.period_samples / 4.0)};
}

Features features_of(const Processed& survey, const Grid& grid) {
    const Calibration& calibration = survey.calibration;
    Features planes;
    Volume given = resampled(survey.cleaned, grid);
    if (calibration.is_volume()) {
        const float level = mean_amplitude(survey.best());
        const double line_wavelengths = grid.line.step * calibration.line_spacing_m / calibration.wavelength_m();
        planes.push_back(compressed(std::move(given), mean_amplitude(survey.cleaned)));
        planes.push_back(compressed(resampled(survey.best(), grid), level));
        planes.push_back(compressed(resampled(survey.envelope, grid), level));
        planes.push_back(surface_nearness(grid, calibration));
        planes.emplace_back(grid, static_cast<float>(4.0 * std::min(line_wavelengths, 0.65) - 1.6));
        return planes;
    }
    const double period_cells = calibration.period_samples / grid.sample.step;
    Volume echoes = filtered(given, {.period_samples = period_cells, .output = {grid.sample.count}});
    echoes.grid = grid;
    remove_background(echoes, BackgroundScope::line, period_cells);
    apply_gain(echoes, 2.0 * period_cells);
    planes.push_back(compressed(given, mean_amplitude(given)));
    planes.push_back(compressed(std::move(echoes), 1.0F));
    planes.push_back(surface_nearness(grid, calibration));
    return planes;
}

}  // namespace sonde::pipes
