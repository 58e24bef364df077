#include "core/lining/detection/features.h"

#include "core/gpr/processing/background.h"
#include "core/gpr/processing/filter.h"
#include "core/gpr/processing/migration.h"

namespace sonde::lining {

namespace {

// An even row of bars averages out along the line, and leaves the faint echoes that it was hiding.
Volume averaged_along(const Volume& window) {
    constexpr std::array weights{0.03F, 0.08F, 0.13F, 0.17F, 0.18F, 0.17F, 0.13F, 0.08F, 0.03F};
    Volume mean(window.grid);
    for (int trace = 0; trace < window.traces(); ++trace) {
        for (int other = trace - std::ssize(weights) / 2; const float weight : weights) {
            const std::span<const float> values = window.trace(0, std::clamp(other++, 0, window.traces() - 1));
            for (int row = 0; row < window.samples(); ++row) mean(0, trace, row) += weight * values[row];
        }
    }
    return mean;
}

}  // namespace

Volume window_of(const Line& line, const Grid& grid) {
    Volume window = resampled(line.echoes, grid);
    const int recorded = std::max(0, ceil_int(grid.sample.index_of(line.echoes.grid.sample.last())) + 1);
    for (int trace = 0; trace < window.traces(); ++trace)
        std::ranges::fill(window.trace(0, trace) | std::views::drop(recorded), 0.0F);
    return window;
}

Volume features_of(Volume window, bool is_picture) {
    const Grid grid = window.grid = {{1}, {window.traces()}, {window.samples()}};
    const double period = is_picture ? 8.0 : rows_per_period;
    Volume echoes = is_picture ? filtered(window, {.period_samples = period, .output = grid.sample}) : window;
    Volume layers = averaged_along(echoes);
    for (Volume* plane : {&echoes, &layers}) {
        remove_background(*plane, BackgroundScope::line, period);
        apply_gain(*plane, 1.5 * period);
    }
    if (!is_picture) apply_gain(window, 0.6 * period);

    // In units of the wavelength and the period. A picture's aspect is unknown, so it cannot be migrated.
    const Calibration unit{.is_metric = true,
                           .grid = grid,
                           .trace_spacing_m = 1.0 / columns_per_wavelength,
                           .sample_interval_ns = 1.0 / period,
                           .period_samples = period,
                           .velocity_m_per_ns = 1.0};
    Migrated focused = is_picture ? Migrated{echoes, envelope(echoes)} : migrate(echoes, unit, false);
    const float level = mean_amplitude(echoes);
    const float given_level = mean_amplitude(window);

    Volume features({{feature_planes}, grid.trace, grid.sample}, is_picture ? 1.0F : -1.0F);
    const auto put = [&](int plane, Volume values, float scale) {
        std::ranges::copy(compressed(std::move(values), scale).values, &features(plane, 0, 0));
    };
    put(0, std::move(window), given_level);
    put(1, std::move(echoes), level);
    put(2, std::move(focused.amplitude), level);
    put(3, std::move(focused.envelope), level);
    put(4, std::move(layers), 1.0F);
    for (int trace = 0; trace < features.traces(); ++trace) {
        for (int row = 0; row < features.samples(); ++row) features(5, trace, row) = 4.0F * row / working_rows - 1.5F;
    }
    return features;
}

}  // namespace sonde::lining
