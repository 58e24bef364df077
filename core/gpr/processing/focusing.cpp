#include "core/gpr/processing/focusing.h"

#include "core/base/parallel.h"
#include "core/gpr/processing/migration.h"

namespace sonde {
namespace {

constexpr double slowest_m_per_ns = 0.045;
constexpr double trial_ratio = 1.09;
constexpr int trials = 18;
constexpr double least_contrast = 1.12;

// The mean kurtosis of small tiles, below the remains of the direct wave. A tile's vote grows only with its amplitude,
// so many stones outweigh one loud, wide pipe, which focuses at too high a velocity, and empty tiles count for nothing.
double peakedness(const Volume& volume) {
    constexpr int first_sample = 3;
    const Grid tile{{12}, {24}, {15}};
    const auto tiles_in = [](int cells, const Axis& side) { return Axis{round_up(cells, side.count) / side.count}; };
    Array3<Eigen::Array3d> moments({tiles_in(volume.lines(), tile.line), tiles_in(volume.traces(), tile.trace),
                                    tiles_in(volume.samples(), tile.sample)},
                                   Eigen::Array3d::Zero());
    for (int line = 0; line < volume.lines(); ++line) {
        for (int trace = 0; trace < volume.traces(); ++trace) {
            const auto column = moments.trace(line / tile.line.count, trace / tile.trace.count);
            for (int sample = first_sample; sample < volume.samples(); ++sample) {
                const double power = squared(volume(line, trace, sample));
                column[(sample - first_sample) / tile.sample.count] += Eigen::Array3d(1.0, power, power * power);
            }
        }
    }
    double sum = 0.0;
    double votes = 0.0;
    for (const Eigen::Array3d& own : moments.values) {
        if (own[1] <= 0.0) continue;
        const double power = own[1] / own[0];
        const double weight = own[0] * std::sqrt(power);
        sum += weight * own[2] / own[0] / squared(power);
        votes += weight;
    }
    return votes > 0.0 ? sum / votes : 0.0;
}

// What does not change along the line cannot focus, and would only hide what does.
void remove_flat_echoes(Volume& volume, double reach_traces) {
    const Grid coarse{volume.grid.line, volume.grid.trace.with_step(reach_traces), volume.grid.sample};
    const Volume flat = resampled(resampled(volume, coarse), volume.grid);
    std::ranges::transform(volume.values, flat.values, volume.values.begin(), std::minus());
}

// A few parts of the survey with the most to focus, coarse enough to migrate many times.
std::vector<Volume> liveliest_blocks(const Volume& cleaned, const Calibration& calibration) {
    constexpr int block_lines = 24;
    constexpr int block_traces = 256;
    constexpr int wanted_lines = 72;
    const double wavelength_traces = 0.1 * calibration.period_ns() / calibration.trace_spacing_m;
    const Axis traces = cleaned.grid.trace.with_step(std::max(cleaned.grid.trace.step, wavelength_traces / 6.0));
    const Axis samples = cleaned.grid.sample.with_step(calibration.period_samples / 5.0).part(0, 128);
    Volume coarse = resampled(cleaned, {cleaned.grid.line, traces, samples});
    remove_flat_echoes(coarse, std::max(6.0 * wavelength_traces, 8.0 * traces.step));

    std::vector<std::pair<double, Grid>> ranked;
    for (int line = 0; line < coarse.lines(); line += block_lines) {
        for (int trace = 0; trace < coarse.traces(); trace += block_traces) {
            const Grid grid{coarse.grid.line.part(std::clamp(coarse.lines() - block_lines, 0, line), block_lines),
                            traces.part(std::clamp(coarse.traces() - block_traces, 0, trace), block_traces), samples};
            ranked.emplace_back(peakedness(resampled(coarse, grid)), grid);
        }
    }
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& item) { return item.first; });
    std::vector<Volume> blocks;
    for (int lines = 0; blocks.size() < ranked.size() && lines < wanted_lines; lines += blocks.back().lines()) {
        blocks.push_back(resampled(coarse, ranked[blocks.size()].second));
    }
    return blocks;
}

}  // namespace

std::optional<double> focusing_velocity_m_per_ns(const Volume& cleaned, Calibration calibration,
                                                 const Progress& progress) {
    constexpr int least_traces = 16;
    if (cleaned.traces() < least_traces) return std::nullopt;
    const std::vector<Volume> blocks = liveliest_blocks(cleaned, calibration);
    const bool is_3d = calibration.line_spacing_m < 0.06 * calibration.period_ns();
    const auto velocity_at = [](double trial) { return slowest_m_per_ns * std::pow(trial_ratio, trial); };
    std::vector<double> sharpness(trials);
    const auto run_trial = [&](int trial) {
        Calibration tried = calibration;
        tried.velocity_m_per_ns = velocity_at(trial);
        for (const Volume& block : blocks) sharpness[trial] += peakedness(migrate(block, tried, is_3d).envelope);
    };
    parallel_for(trials, run_trial, progress);

    const int best = static_cast<int>(std::ranges::max_element(sharpness) - sharpness.begin());
    if (best == 0 || best == trials - 1) return std::nullopt;
    if (sharpness[best] < least_contrast * std::max(sharpness.front(), sharpness.back())) return std::nullopt;
    return velocity_at(best + peak_offset(sharpness[best - 1], sharpness[best], sharpness[best + 1]));
}

}  // namespace sonde
