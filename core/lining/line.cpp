#include "core/lining/line.h"

#include <numeric>

#include "core/gpr/processing/background.h"
#include "core/gpr/processing/filter.h"
#include "core/gpr/processing/migration.h"
#include "core/lining/lining_settings.h"

namespace sonde::lining {
namespace {

// These only size the network's cells, so that picks depend on no calibration. No result is scaled by them.
constexpr double usual_m_per_ns = 0.11;
constexpr double usual_spacing_m = 0.02;

Line picture_line(const Volume& raw, const Scale& scale) {
    const Axis rows{nearest_int(scale.area.bottom - scale.area.top) + 1, scale.area.top};
    const Grid working = working_grid(scale);
    Line line{resampled(raw, {{1}, {scale.traces().size(), scale.area.left}, rows}), true, 8.0 * working.sample.step,
              working};
    std::vector<float>& values = line.echoes.values;
    const auto mean = static_cast<float>(std::reduce(values.begin(), values.end(), 0.0) / values.size());
    for (float& value : values) value -= mean;
    return line;
}

}  // namespace

Grid working_grid(const Scale& scale) {
    const Axis traces{scale.traces().size(), scale.area.left};
    if (scale.is_picture) {
        // A picture's pulse is hard to measure, but its height is chosen to frame the lining.
        const double step = (scale.area.bottom - scale.area.top + 1.0) / working_rows;
        return {{1}, traces.with_step(1.4 * step), {working_rows, scale.area.top, step}};
    }
    const Calibration& radar = scale.radar;
    const double wavelength_traces =
        usual_m_per_ns * radar.period_ns() / (scale.ties.empty() ? usual_spacing_m : radar.trace_spacing_m);
    // Interpolating far beyond what was recorded adds nothing, and a wrong setting must not exhaust the memory.
    return {{1},
            traces.with_step(std::max(wavelength_traces / columns_per_wavelength, 0.2)),
            {working_rows, radar.time_zero_sample, radar.period_samples / rows_per_period}};
}

Line line_of(const Volume& raw, const Scale& scale, Depth depth, const Progress& progress) {
    if (scale.is_picture) return picture_line(raw, scale);
    const Grid working = working_grid(scale);
    const Axis& rows = working.sample;
    const double period_samples = scale.radar.period_samples;
    const double last = depth == Depth::whole ? raw.grid.sample.last() : std::min(raw.grid.sample.last(), rows.last());
    const double thinning = std::max(1.0, std::floor(period_samples / 7.0));
    const Axis output{floor_int((last - rows.origin) / thinning) + 1, rows.origin, thinning};
    return {filtered(raw, {.period_samples = period_samples, .output = output}, progress), false, period_samples,
            working};
}

void prepare_for_display(Line& line, const Scale& scale, const Settings& settings, const Progress& progress) {
    const double period_cells = line.period_samples / line.echoes.grid.sample.step;
    if (settings.text(setting::background) == "line")
        remove_background(line.echoes, BackgroundScope::line, period_cells);
    if (line.is_picture) return;
    apply_gain(line.echoes, 0.6 * period_cells);
    if (settings.text(setting::migration) == "2d" && scale.is_metric())
        line.echoes = migrate(line.echoes, scale.radar, false, progress).amplitude;
}

}  // namespace sonde::lining
