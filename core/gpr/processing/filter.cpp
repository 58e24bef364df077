#include "core/gpr/processing/filter.h"

#include <numbers>

#include "core/base/parallel.h"
#include "core/gpr/processing/fft.h"

namespace sonde {
namespace {

using std::numbers::pi;

// `frequency` is in units of the centre frequency.
double response(double frequency, bool has_band_pass) {
    if (frequency == 0.0) return 0.0;
    // Dewow subtracts a triangular running mean, two periods to each side.
    const double dewow = 1.0 - squared(std::sin(2.0 * pi * frequency) / (2.0 * pi * frequency));
    if (!has_band_pass) return dewow;
    // Butterworth filters of order three, run both ways.
    return dewow / (1.0 + std::pow(0.4 / frequency, 6)) / (1.0 + std::pow(frequency / 2.0, 6));
}

// Shares out the traces of all lines in blocks, so that one long line uses every core too.
void for_each_block(const Volume& volume, const std::function<void(int line, int first, int end)>& body,
                    const Progress& progress = {}) {
    constexpr int block = 512;
    const int per_line = round_up(volume.traces(), block) / block;
    const auto run = [&](int index) {
        const int first = index % per_line * block;
        body(index / per_line, first, std::min(first + block, volume.traces()));
    };
    parallel_for(volume.lines() * per_line, run, progress);
}

}  // namespace

Volume filtered(const Volume& raw, const TraceFilter& filter, const Progress& progress) {
    const int samples = raw.samples();
    const int thinning = nearest_int(filter.output.step);
    const int lead = std::max(0, ceil_int(-filter.output.origin));
    const int short_length = fast_length((samples + lead + ceil_int(4.0 * filter.period_samples)) / thinning + 1);
    const int length = short_length * thinning;
    const RealFft forward(length);
    const RealFft inverse(short_length);

    std::vector<std::vector<Complex>> transfers(raw.lines(), std::vector<Complex>(inverse.bins()));
    for (int bin = 0; bin + 1 < inverse.bins(); ++bin) {
        const double gain = response(bin * filter.period_samples / length, filter.has_band_pass) / length;
        for (int line = 0; line < raw.lines(); ++line) {
            const double delay = line < std::ssize(filter.line_delays_samples) ? filter.line_delays_samples[line] : 0.0;
            transfers[line][bin] = Complex(std::polar(gain, 2.0 * pi * bin * (filter.output.origin + delay) / length));
        }
    }

    Volume result({raw.grid.line, raw.grid.trace, filter.output});
    const auto filter_block = [&](int line, int first, int end) {
        std::vector<float> padded(length);
        std::vector<float> output(short_length);
        std::vector<Complex> spectrum(forward.bins());
        const Complex* transfer = transfers[line].data();
        for (int index = first; index < end; ++index) {
            const float* trace = &raw(line, index, 0);
            const float offset = trace[0];
            for (int sample = 0; sample < samples; ++sample) padded[sample] = trace[sample] - offset;
            // A ramp joins the trace's end to its start, because a step there would ring.
            const float slope = padded[samples - 1] / static_cast<float>(length - samples + 1);
            for (int sample = samples; sample < length; ++sample) padded[sample] = slope * (length - sample);
            forward.forward(padded.data(), spectrum.data());
            for (int bin = 0; bin < inverse.bins(); ++bin) spectrum[bin] *= transfer[bin];
            inverse.inverse(spectrum.data(), output.data());
            std::copy_n(output.begin(), result.samples(), &result(line, index, 0));
        }
    };
    for_each_block(raw, filter_block, progress);
    return result;
}

Volume envelope(const Volume& volume) {
    const int length = fast_length(volume.samples() * 5 / 4);
    const RealFft fft(length);
    Volume result(volume.grid);
    for_each_block(volume, [&](int line, int first, int end) {
        std::vector<float> padded(length);
        std::vector<float> quadrature(length);
        std::vector<Complex> spectrum(fft.bins());
        for (int index = first; index < end; ++index) {
            std::ranges::copy(volume.trace(line, index), padded.begin());
            fft.forward(padded.data(), spectrum.data());
            for (Complex& value : spectrum) value *= Complex(0.0F, -1.0F / length);
            spectrum.front() = spectrum.back() = 0.0F;
            fft.inverse(spectrum.data(), quadrature.data());
            const std::span<float> out = result.trace(line, index);
            for (std::size_t sample = 0; sample < out.size(); ++sample) {
                out[sample] = std::sqrt(padded[sample] * padded[sample] + quadrature[sample] * quadrature[sample]);
            }
        }
    });
    return result;
}

}  // namespace sonde
