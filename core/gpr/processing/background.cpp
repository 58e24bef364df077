#include "core/gpr/processing/background.h"

#include <numeric>

#include <ranges>
#include "core/base/parallel.h"

namespace sonde {
namespace {

using Traces = std::vector<std::span<const float>>;

bool is_dead(std::span<const float> trace) {
    return std::ranges::all_of(trace, [](float value) { return value == 0.0F; });
}

std::vector<float> median_trace(const Traces& traces, int samples) {
    std::vector<float> result(samples);
    std::vector<float> column(traces.size());
    for (int sample = 0; sample < samples && !traces.empty(); ++sample) {
        for (std::size_t index = 0; index < traces.size(); ++index) column[index] = traces[index][sample];
        const auto middle = column.begin() + std::ssize(column) / 2;
        std::ranges::nth_element(column, middle);
        result[sample] = *middle;
    }
    return result;
}

// Up to about `wanted` live traces, spread evenly over a run of lines.
Traces live_traces(const Volume& volume, int first_line, int lines, int wanted) {
    Traces traces;
    const int total = lines * volume.traces();
    for (int index = 0; index < total; index += std::max(1, total / wanted)) {
        const std::span<const float> trace =
            volume.trace(first_line + index / volume.traces(), index % volume.traces());
        if (!is_dead(trace)) traces.push_back(trace);
    }
    return traces;
}

std::vector<float> amplitude_by_time(const Volume& volume) {
    const Traces traces = live_traces(volume, 0, volume.lines(), 4093);
    std::vector<float> level(volume.samples());
    for (const std::span<const float> trace : traces) {
        for (std::size_t sample = 0; sample < level.size(); ++sample) level[sample] += std::abs(trace[sample]);
    }
    for (float& value : level) value /= std::max<float>(1.0F, traces.size());
    return level;
}

// Near the surface each line keeps its own background, because direct waves differ by more than any echo there.
// Below, it is the survey's, scaled to the line's own strength.
void share_background(std::vector<std::vector<float>>& backgrounds, double period_cells) {
    const int samples = static_cast<int>(backgrounds.front().size());
    const std::vector<float> common = median_trace(Traces(backgrounds.begin(), backgrounds.end()), samples);
    const double energy = std::inner_product(common.begin(), common.end(), common.begin(), 0.0);
    for (std::vector<float>& own : backgrounds) {
        const double overlap = std::inner_product(own.begin(), own.end(), common.begin(), 0.0);
        const double scale = energy > 0.0 ? std::clamp(overlap / energy, 0.3, 3.0) : 1.0;
        for (int sample = 0; sample < samples; ++sample) {
            const double shared = std::clamp(sample / period_cells - 1.5, 0.0, 1.0);
            own[sample] = static_cast<float>(std::lerp(own[sample], scale * common[sample], shared));
        }
    }
}

}  // namespace

void remove_background(Volume& volume, BackgroundScope scope, double period_cells) {
    // The median of a few traces is one of them, and would erase it.
    constexpr int least_traces = 8;
    if (volume.traces() < least_traces) return;
    std::vector<std::vector<float>> backgrounds(volume.lines());
    parallel_for(volume.lines(), [&](int line) {
        const int wanted = volume.lines() > 1 ? 80 : 1000;
        backgrounds[line] = median_trace(live_traces(volume, line, 1, wanted), volume.samples());
    });
    if (scope == BackgroundScope::survey && volume.lines() > 2) share_background(backgrounds, period_cells);
    parallel_for(volume.lines(), [&](int line) {
        for (int index = 0; index < volume.traces(); ++index) {
            const std::span<float> trace = volume.trace(line, index);
            if (!is_dead(trace)) std::ranges::transform(trace, backgrounds[line], trace.begin(), std::minus());
        }
    });
}

void apply_gain(Volume& volume, double period_cells) {
    std::vector<float> gain = smoothed(amplitude_by_time(volume), 1.2 * period_cells);
    const float least = 3e-4F * std::ranges::max(gain);
    if (least <= 0.0F) return;
    // Echoes only fade with time, so a quiet stretch above strong ones is really quiet and is not turned up.
    float strongest_later = 0.0F;
    for (float& level : gain | std::views::reverse) {
        strongest_later = std::max(strongest_later, level);
        level = 1.0F / std::max({level, 0.25F * strongest_later, least});
    }
    parallel_for(volume.lines(), [&](int line) {
        for (int index = 0; index < volume.traces(); ++index) {
            const std::span<float> trace = volume.trace(line, index);
            std::ranges::transform(trace, gain, trace.begin(), std::multiplies());
        }
    });
}

Volume compressed(Volume volume, float level) {
    const float scale = level > 0.0F ? 1.0F / level : 0.0F;
    parallel_for(volume.lines(), [&](int line) {
        for (float& value : std::span(&volume(line, 0, 0), volume.grid.offset(1, 0, 0))) {
            const float relative = value * scale;
            value = relative / std::sqrt(std::sqrt(1.0F + 0.5F * relative * relative + std::abs(relative)));
        }
    });
    return volume;
}

float mean_amplitude(const Volume& volume) {
    const std::vector<float> level = amplitude_by_time(volume);
    return std::reduce(level.begin(), level.end()) / static_cast<float>(level.size());
}

}  // namespace sonde
