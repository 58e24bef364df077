#include "core/lining/simulation/survey.h"

#include "core/gpr/measure.h"
#include "core/gpr/processing/background.h"
#include "core/gpr/simulation/instrument.h"
#include "core/lining/labels.h"

namespace sonde::lining {
namespace {

constexpr double cells_per_wavelength = 12.0;
constexpr double samples_per_period = 12.0;

// An antenna held up from a moving platform loses touch now and then.
std::vector<Eigen::Vector2i> antenna_path(int traces, int step, int surface_row, Random& random) {
    std::vector<Eigen::Vector2i> path(traces);
    const int row = surface_row - (random.chance(0.1) ? 3 : 2);
    for (int trace = 0; trace < traces; ++trace) path[trace] = {wave_reach_cells + trace * step, row};
    for (int count = floor_int(traces / 800.0 + random.uniform()); count > 0; --count) {
        const int middle = random.integer(0, traces - 1);
        const int reach = random.integer(4, 14);
        const double rise = random.uniform(1.0, 4.0);
        for (int trace = std::max(0, middle - reach); trace < std::min(traces, middle + reach); ++trace)
            path[trace].y() = row - nearest_int(rise * (1.0 - squared(1.0 * (trace - middle) / reach)));
    }
    return path;
}

}  // namespace

SimulatedLine simulate_line(const LineRequest& request, const Progress& progress) {
    const bool is_varied = request.is_for_training;
    Random random(is_varied ? request.seed | 1ULL << 63U : request.seed & ~(1ULL << 63U));
    // Rebar hides most at low frequencies, so training sees more of those.
    const double mhz =
        request.antenna_mhz.value_or(random.log_uniform(340.0, is_varied && random.chance(0.3) ? 550.0 : 1250.0));
    const double period_ns = 1000.0 / mhz;
    const double permittivity = request.permittivity.value_or(random.uniform(5.5, 10.0));
    const double wavelength_m = light_m_per_ns * period_ns / std::sqrt(permittivity);
    const double design_m = request.design_m.value_or(
        random.uniform(std::max(0.22, 1.1 * wavelength_m), std::min(0.75, 5.0 * wavelength_m)));
    const int step = is_varied ? std::array{2, 2, 3, 3, 3, 3, 4, 4, 5, 7}.at(random.integer(0, 9)) : 3;
    const int traces = request.traces * (is_varied && step == 2 ? 5 : 4) / 4;

    const double least_periods = 2.4 * design_m / wavelength_m + 4.0;
    const double periods = least_periods + (is_varied ? random.log_uniform(0.5, 8.0) : 2.0);
    const double cell_m = wavelength_m / cells_per_wavelength;
    const TunnelPlan plan{.columns = traces * step + 2 * wave_reach_cells,
                          .rows = ceil_int(0.55 * periods * cells_per_wavelength),
                          .cell_m = cell_m,
                          .permittivity = permittivity,
                          .design_m = design_m,
                          .arch_spacing_m = is_varied ? random.uniform(0.5, 1.3) : 1.0};
    Tunnel tunnel = draw_tunnel(plan, random);
    const double gap_m = light_m_per_ns * period_ns * (is_varied ? random.log_uniform(0.12, 0.38) : 0.2);
    const Sweep sweep{mhz, nearest_int(gap_m / cell_m), antenna_path(traces, step, tunnel.ground.surface_row, random),
                      ceil_int(periods * samples_per_period), period_ns / samples_per_period};

    SimulatedLine line{{{.format = "simulated",
                         .traces = traces,
                         .samples = sweep.samples,
                         .time_window_ns = sweep.samples * sweep.sample_interval_ns,
                         .trace_spacing_m = step * cell_m,
                         .antenna_mhz = mhz,
                         .permittivity = permittivity},
                        full_wave_scan(tunnel.ground, sweep, progress)},
                       sweep.gap_cells * cell_m,
                       design_m};
    for (const Eigen::Vector2i& antenna : sweep.antennas) line.thickness_m.push_back(tunnel.thickness_m[antenna.x()]);
    for (Flaw& flaw : tunnel.flaws) {
        flaw.first_column = std::max(0.0, (flaw.first_column - wave_reach_cells) / step);
        flaw.last_column = std::min(traces - 1.0, (flaw.last_column - wave_reach_cells) / step);
        if (flaw.first_column <= flaw.last_column) line.flaws.push_back(flaw);
    }
    return line;
}

Radargram as_recorded(const SimulatedLine& line, double roughness, Random& random) {
    const Calibration radar = calibrate(measure(line.radargram), {}, "simulation");
    // Spreading is made up for, since the instrument applies a fading of its own.
    Volume response = line.radargram.samples;
    for (int trace = 0; trace < response.traces(); ++trace) {
        for (int sample = 0; sample < response.samples(); ++sample)
            response(0, trace, sample) *= std::max(1.5, radar.time_ns(sample) / radar.period_ns());
    }
    Volume echoes = response;
    remove_background(echoes, BackgroundScope::line, radar.period_samples);
    // The instrument adds a direct wave of its own, and two would interfere and shift time zero.
    for (std::size_t cell = 0; cell < response.values.size(); ++cell) {
        const double periods = radar.time_ns(static_cast<double>(cell % response.samples())) / radar.period_ns();
        response.values[cell] =
            std::lerp(echoes.values[cell], response.values[cell], std::clamp<float>(periods - 0.8, 0.0F, 1.0F));
    }
    const auto scale = static_cast<float>(random.log_uniform(0.6, 5.0) / (mean_amplitude(echoes) + 1e-12));
    for (float& value : response.values) value *= scale;
    return {line.radargram.header, record(response, radar, {.roughness = roughness}, random)};
}

std::vector<Finding> truth_of(const SimulatedLine& line, const Calibration& radar) {
    Horizon curve;
    for (const float thickness_m : line.thickness_m) curve.points.push_back({radar.sample_at_depth(thickness_m)});
    std::vector<Finding> truth{{.label = lining_label, .status = Status::accepted, .shape = curve}};
    const double margin = 0.5 * radar.period_samples;
    for (const Flaw& flaw : line.flaws) {
        const double reach = flaw.label == arch_label ? 0.45 * radar.wavelength_m() / radar.trace_spacing_m : 0.0;
        truth.push_back({.label = flaw.label,
                         .status = Status::accepted,
                         .shape = Box{flaw.first_column - reach, radar.sample_at_depth(flaw.top_m) - 0.6 * margin,
                                      flaw.last_column + reach, radar.sample_at_depth(flaw.bottom_m) + margin}});
    }
    return truth;
}

}  // namespace sonde::lining
