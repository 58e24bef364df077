#include "core/gpr/measure.h"

#include <numeric>

#include "core/base/parallel.h"
#include "core/gpr/plot_area.h"
#include "core/gpr/processing/fft.h"
#include "core/gpr/processing/filter.h"

namespace sonde {
namespace {

constexpr int traces_looked_at = 256;

// The envelope's first peak of some size. Not its largest, because field gain can make late ringing stronger.
double first_peak(std::span<const float> strength) {
    const float threshold = 0.35F * std::ranges::max(strength);
    for (std::size_t index = 1; index + 1 < strength.size(); ++index) {
        if (strength[index] > threshold && strength[index] >= strength[index + 1]) {
            return static_cast<double>(index) + peak_offset(strength[index - 1], strength[index], strength[index + 1]);
        }
    }
    return 0.0;
}

// The peak of one line's direct wave, if the line has an early arrival that all its traces share.
std::optional<double> direct_wave(const Volume& volume, int line, double period_samples) {
    const int stride = std::max(1, volume.traces() / traces_looked_at);
    const int count = volume.traces() / stride;
    Volume probes({{1}, {count + 1}, volume.grid.sample});
    const std::span<float> mean = probes.trace(0, count);
    for (int index = 0; index < count; ++index) {
        const std::span<const float> trace = volume.trace(line, index * stride);
        std::ranges::copy(trace, probes.trace(0, index).begin());
        for (std::size_t sample = 0; sample < mean.size(); ++sample) mean[sample] += trace[sample] / count;
    }
    const Volume strength =
        envelope(filtered(probes, {.period_samples = period_samples, .output = volume.grid.sample}));
    const double peak = first_peak(smoothed(strength.trace(0, count), 0.15 * period_samples));
    double typical = 0.0;
    for (int index = 0; index < count; ++index) typical += strength(0, index, nearest_int(peak)) / count;
    const bool is_shared = strength(0, count, nearest_int(peak)) > 0.6 * typical;
    return is_shared && peak < 0.5 * volume.samples() ? std::optional(peak) : std::nullopt;
}

}  // namespace

double dominant_period_samples(const Volume& volume) {
    const int samples = volume.samples();
    const int length = fast_length(2 * samples);
    const RealFft fft(length);
    std::vector<float> slopes(length);
    std::vector<Complex> spectrum(fft.bins());
    std::vector<float> power(fft.bins());
    const int all_traces = volume.lines() * volume.traces();
    for (int index = 0; index < all_traces; index += std::max(1, all_traces / traces_looked_at)) {
        // Differences drop the offset and the wow.
        const std::span<const float> trace = volume.trace(index / volume.traces(), index % volume.traces());
        for (int sample = 1; sample < samples; ++sample) slopes[sample] = trace[sample] - trace[sample - 1];
        fft.forward(slopes.data(), spectrum.data());
        for (std::size_t bin = 3; bin < power.size(); ++bin) power[bin] += std::abs(spectrum[bin]);
    }
    // The differences' tilt is taken back where noise lives, but not in the lowest bins, where wow does.
    // The high power below keeps broad noise from moving the centre.
    constexpr float wow_bins = 40.0F;
    for (std::size_t bin = 1; bin < power.size(); ++bin) power[bin] /= static_cast<float>(bin) + wow_bins;
    power = smoothed(power, 2.0);
    const double strongest = std::ranges::max(power);
    double total = 0.0;
    double log_bin = 0.0;
    for (std::size_t bin = 1; bin < power.size() && strongest > 0.0; ++bin) {
        const double weight = std::pow(power[bin] / strongest, 4) / static_cast<double>(bin);
        total += weight;
        log_bin += weight * std::log(bin);
    }
    const double longest = std::max(3.0, samples / 2.0);
    return total > 0.0 ? std::clamp(length / std::exp(log_bin / total), 3.0, longest) : longest;
}

SurveyFacts measure(const Radargram& radargram) {
    const Volume& volume = radargram.samples;
    SurveyFacts facts{.header = radargram.header, .period_samples = dominant_period_samples(volume)};
    facts.mark_traces = radargram.mark_traces;
    if (radargram.header.is_picture) facts.plot_area = find_plot_area(volume);
    std::vector<std::optional<double>> peaks(volume.lines());
    parallel_for(volume.lines(), [&](int line) { peaks[line] = direct_wave(volume, line, facts.period_samples); });
    std::vector<double> found;
    for (const std::optional<double>& peak : peaks) {
        if (peak) found.push_back(*peak);
    }
    if (2 * found.size() <= peaks.size()) return facts;
    const double common = median(found);
    facts.direct_wave_sample = common;
    for (const std::optional<double>& peak : peaks) facts.line_delays_samples.push_back(peak.value_or(common) - common);
    return facts;
}

}  // namespace sonde
