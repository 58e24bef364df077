#include "core/gpr/picking.h"

namespace sonde {
namespace {

constexpr double slowest_m_per_ns = light_m_per_ns / 9.0;

// The energy of the traces stacked along the hyperbola, over one period.
double stacked_energy(const Hyperbola& curve, const Volume& volume, const Calibration& calibration,
                      double aperture_traces) {
    const Grid& grid = volume.grid;
    const int line = grid.line.nearest(curve.apex.line);
    std::array<double, 7> stack{};
    const int last = grid.trace.nearest(curve.apex.trace + aperture_traces);
    for (int trace = grid.trace.nearest(curve.apex.trace - aperture_traces); trace <= last; ++trace) {
        const double middle = curve.sample_at(grid.trace.at(trace), calibration);
        for (int tap = 0; tap < std::ssize(stack); ++tap) {
            const double sample = middle + (tap - 3) * calibration.period_samples / 6.0;
            if (sample <= grid.sample.last())
                stack[tap] += interpolate(volume, line, trace, grid.sample.index_of(sample));
        }
    }
    return std::inner_product(stack.begin(), stack.end(), stack.begin(), 0.0);
}

}  // namespace

DataPoint snapped(const DataPoint& point, const Volume& envelope, double reach_traces, double reach_samples) {
    const Grid& grid = envelope.grid;
    const int line = grid.line.nearest(point.line);
    const auto nearness = [](double offset, double reach) {
        return reach > 0.0 ? 1.0 - 0.3 * squared(offset / reach) : 1.0;
    };
    int best_trace = grid.trace.nearest(point.trace);
    int best_sample = grid.sample.nearest(point.sample);
    double best = 0.0;
    for (int trace = grid.trace.nearest(point.trace - reach_traces);
         trace <= grid.trace.nearest(point.trace + reach_traces); ++trace) {
        for (int sample = grid.sample.nearest(point.sample - reach_samples);
             sample <= grid.sample.nearest(point.sample + reach_samples); ++sample) {
            const double value = envelope(line, trace, sample);
            const bool is_peak = value >= interpolate(envelope, line, trace, sample - 1) &&
                                 value >= interpolate(envelope, line, trace, sample + 1);
            const double pull = value * nearness(grid.trace.at(trace) - point.trace, reach_traces) *
                                nearness(grid.sample.at(sample) - point.sample, reach_samples);
            if (is_peak && pull > best) std::tie(best, best_trace, best_sample) = std::tuple(pull, trace, sample);
        }
    }
    if (best == 0.0) return point;
    const auto at = [&](int offset) { return interpolate(envelope, line, best_trace, best_sample + offset); };
    return {reach_traces > 0.0 ? grid.trace.at(best_trace) : point.trace, point.line,
            reach_samples > 0.0 ? grid.sample.at(best_sample + peak_offset(at(-1), at(0), at(1))) : point.sample};
}

double Hyperbola::sample_at(double trace, const Calibration& calibration) const {
    const double offset_ns = 2.0 * (trace - apex.trace) * calibration.trace_spacing_m / velocity_m_per_ns;
    return calibration.sample_at_time(std::hypot(calibration.time_ns(apex.sample), offset_ns));
}

std::optional<Hyperbola> hyperbola_through(const DataPoint& apex, const DataPoint& limb,
                                           const Calibration& calibration) {
    const double delay_squared = squared(calibration.time_ns(limb.sample)) - squared(calibration.time_ns(apex.sample));
    if (delay_squared <= 0.0) return std::nullopt;
    const double velocity =
        2.0 * std::abs(limb.trace - apex.trace) * calibration.trace_spacing_m / std::sqrt(delay_squared);
    if (velocity < slowest_m_per_ns || velocity > light_m_per_ns) return std::nullopt;
    return Hyperbola{apex, velocity};
}

Hyperbola fitted(const Hyperbola& guess, double spread, const Volume& unmigrated, const Calibration& calibration) {
    const double range_ns = calibration.time_ns(guess.apex.sample) + 2.0 * calibration.period_ns();
    const double aperture_traces = 0.45 * guess.velocity_m_per_ns * range_ns / calibration.trace_spacing_m;
    const double wavelength_traces = guess.velocity_m_per_ns * calibration.period_ns() / calibration.trace_spacing_m;
    const int trials = ceil_int(std::log(spread) / 0.01);

    Hyperbola best = guess;
    double strongest = 0.0;
    for (int trial = -trials; trial <= trials; ++trial) {
        const double velocity =
            std::clamp(guess.velocity_m_per_ns * std::exp(0.01 * trial), slowest_m_per_ns, light_m_per_ns);
        for (int along = -4; along <= 4; ++along) {
            for (int down = -3; down <= 3; ++down) {
                const Hyperbola tried{{guess.apex.trace + along * wavelength_traces / 10.0, guess.apex.line,
                                       guess.apex.sample + down * calibration.period_samples / 6.0},
                                      velocity};
                const double energy = stacked_energy(tried, unmigrated, calibration, aperture_traces);
                if (energy > strongest) std::tie(strongest, best) = std::pair(energy, tried);
            }
        }
    }
    return best;
}

}  // namespace sonde
