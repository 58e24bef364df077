#include "core/gpr/processing/migration.h"

#include <array>
#include <numbers>

#include "core/base/parallel.h"
#include "core/gpr/processing/fft.h"

namespace sonde {
namespace {

using std::numbers::pi;

constexpr double highest_frequency = 3.2;  // In centre frequencies. The antenna sends nothing above.
constexpr int bin_parts = 32;

int signed_index(int index, int length) { return index <= length / 2 ? index : index - length; }

// Reads a spectrum between its bins with a cubic B-spline. That is clean for a trace that is centred in time and
// padded to twice its length, once the spline's taper has been divided out beforehand.
class SpectrumReader {
public:
    SpectrumReader(int samples, int length, int bins) : centre_(samples / 2), length_(length), bins_(bins) {
        for (int part = 0; part < bin_parts; ++part) {
            const float t = static_cast<float>(part) / bin_parts;
            const float u = 1.0F - t;
            weights_[part] = {u * u * u / 6, (3 * t * t * t - 6 * t * t + 4) / 6, (3 * u * u * u - 6 * u * u + 4) / 6,
                              t * t * t / 6};
        }
        for (int step = 0; step <= bins * bin_parts; ++step) {
            uncentring_.emplace_back(std::polar(1.0, -2.0 * pi * step * centre_ / (bin_parts * length)));
        }
        for (int sample = 0; sample < samples; ++sample) {
            const double angle = pi * (sample - centre_) / length;
            untapering_.push_back(angle == 0.0 ? 1.0 : std::pow(angle / std::sin(angle), 4));
        }
    }

    void lay_out(const float* trace, float* padded) const {
        const int samples = static_cast<int>(untapering_.size());
        for (int at = 0; at < centre_; ++at) padded[length_ - centre_ + at] = trace[at] * untapering_[at];
        for (int at = centre_; at < samples; ++at) padded[at - centre_] = trace[at] * untapering_[at];
    }

    // Stolt's change of variable for one horizontal wavenumber, given in bins. `work` holds bins + 4 values.
    void remap(Complex* spectrum, float horizontal, float scale, Complex* work) const {
        std::copy_n(spectrum, bins_, work + 1);
        const float horizontal_squared = horizontal * horizontal;
        const int reached = ceil_int(std::sqrt(std::max(0.0, squared(bins_ - 1) - horizontal_squared)));
        spectrum[0] = 0.0F;
        for (int bin = 1; bin < reached; ++bin) {
            const float frequency = std::sqrt(static_cast<float>(bin * bin) + horizontal_squared);
            const auto step = static_cast<unsigned>(std::rint(frequency * bin_parts));
            const Complex* near = work + step / bin_parts;
            const std::array<float, 4>& weight = weights_[step % bin_parts];
            const Complex value = near[0] * weight[0] + near[1] * weight[1] + near[2] * weight[2] + near[3] * weight[3];
            spectrum[bin] = value * uncentring_[step] * (scale * static_cast<float>(bin) / frequency);
        }
        std::fill(spectrum + reached, spectrum + bins_, Complex());
    }

private:
    int centre_;
    int length_;
    int bins_;
    std::array<std::array<float, 4>, bin_parts> weights_{};
    std::vector<Complex> uncentring_;
    std::vector<float> untapering_;
};

// The sizes of the transforms, and the plans for them.
struct Stolt {
    Stolt(const Volume& volume, const Calibration& calibration, bool is_3d)
        : depth_step_m(0.5 * calibration.velocity_m_per_ns * calibration.sample_interval_ns * volume.grid.sample.step),
          trace_step_m(calibration.trace_spacing_m * volume.grid.trace.step),
          line_step_m(calibration.line_spacing_m * volume.grid.line.step),
          margin(aperture_cells(volume, trace_step_m, volume.traces())),
          lines(is_3d ? volume.lines() : 1),
          padded_lines(lines > 1 ? fast_length(lines + aperture_cells(volume, line_step_m, lines / 3)) : 1),
          padded_traces(fast_length(std::min(volume.traces() + margin, std::max(1024, 6 * margin)))),
          stride(volume.traces() + margin <= padded_traces ? volume.traces() : padded_traces - 2 * margin),
          length(fast_length(2 * volume.samples())),
          bins(std::clamp(ceil_int(highest_frequency * length * volume.grid.sample.step / calibration.period_samples),
                          2, length / 2)),
          reader(volume.samples(), length, bins),
          over_time(length),
          analytic(length),
          over_traces(padded_traces, bins, bins),
          over_lines(padded_lines, bins, padded_traces * bins) {}

    // An echo moves sideways by no more than its range, and little energy comes from beyond 55 degrees.
    [[nodiscard]] int aperture_cells(const Volume& volume, double step_m, int most) const {
        return ceil_int(std::min<double>(0.8 * volume.samples() * depth_step_m / step_m, most));
    }

    double depth_step_m;
    double trace_step_m;
    double line_step_m;
    int margin;
    int lines;
    int padded_lines;
    int padded_traces;
    int stride;
    int length;
    int bins;
    SpectrumReader reader;
    RealFft over_time;
    ComplexFft analytic;
    ComplexFft over_traces;
    ComplexFft over_lines;
};

void migrate_stretch(const Stolt& stolt, const Volume& volume, int first_line, int first_kept, Migrated& result) {
    const int end_kept = std::min(volume.traces(), first_kept + stolt.stride);
    const int first = std::max(0, first_kept - stolt.margin);
    const int end = std::min(volume.traces(), end_kept + stolt.margin);
    const Grid shape{{stolt.padded_lines}, {stolt.padded_traces}, {stolt.bins}};
    Array3<Complex> spectra(shape);

    parallel_for(stolt.lines, [&](int line) {
        std::vector<float> padded(stolt.length);
        std::vector<Complex> spectrum(stolt.over_time.bins());
        for (int trace = first; trace < end; ++trace) {
            stolt.reader.lay_out(&volume(first_line + line, trace, 0), padded.data());
            stolt.over_time.forward(padded.data(), spectrum.data());
            std::copy_n(spectrum.begin(), stolt.bins, &spectra(line, trace - first, 0));
        }
        stolt.over_traces.forward(&spectra(line, 0, 0));
    });

    const double window_m = stolt.length * stolt.depth_step_m;
    const double bins_per_x = window_m / (stolt.padded_traces * stolt.trace_step_m);
    const double bins_per_y = window_m / (stolt.padded_lines * stolt.line_step_m);
    const float scale = 2.0F / (static_cast<float>(stolt.length) * stolt.padded_traces * stolt.padded_lines);
    parallel_for(stolt.padded_traces, [&](int x) {
        std::vector<Complex> work(stolt.bins + 4);
        if (stolt.padded_lines > 1) stolt.over_lines.forward(&spectra(0, x, 0));
        for (int y = 0; y < stolt.padded_lines; ++y) {
            const double horizontal = std::hypot(signed_index(x, stolt.padded_traces) * bins_per_x,
                                                 signed_index(y, stolt.padded_lines) * bins_per_y);
            stolt.reader.remap(&spectra(y, x, 0), static_cast<float>(horizontal), scale, work.data());
        }
        if (stolt.padded_lines > 1) stolt.over_lines.inverse(&spectra(0, x, 0));
    });

    // Only positive frequencies go back, which gives the analytic signal and so the envelope for free.
    parallel_for(stolt.lines, [&](int line) {
        stolt.over_traces.inverse(&spectra(line, 0, 0));
        std::vector<Complex> signal(stolt.length);
        for (int trace = first_kept; trace < end_kept; ++trace) {
            std::fill(std::ranges::copy(spectra.trace(line, trace - first), signal.begin()).out, signal.end(),
                      Complex());
            stolt.analytic.inverse(signal.data());
            float* amplitude = &result.amplitude(first_line + line, trace, 0);
            float* strength = &result.envelope(first_line + line, trace, 0);
            for (int sample = 0; sample < volume.samples(); ++sample) {
                const float real = signal[sample].real();
                const float imaginary = signal[sample].imag();
                amplitude[sample] = real;
                strength[sample] = std::sqrt(real * real + imaginary * imaginary);
            }
        }
    });
}

}  // namespace

Migrated migrate(const Volume& volume, const Calibration& calibration, bool is_3d, const Progress& progress) {
    const Stolt stolt(volume, calibration, is_3d);
    Migrated result{Volume(volume.grid), Volume(volume.grid)};
    const int stretches = round_up(volume.traces(), stolt.stride) / stolt.stride;
    const auto run = [&](int index) {
        migrate_stretch(stolt, volume, index / stretches, index % stretches * stolt.stride, result);
    };
    if (stolt.lines == 1) {
        parallel_for(volume.lines() * stretches, run, progress);
        return result;
    }
    // A 3D stretch is large and uses every core by itself.
    for (int index = 0; index < stretches; ++index) {
        run(index);
        progress.report((index + 1.0) / stretches);
    }
    return result;
}

}  // namespace sonde
