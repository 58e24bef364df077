#include "core/gpr/simulation/instrument.h"

#include <numbers>
#include <numeric>

#include "core/base/parallel.h"
#include "core/gpr/simulation/echoes.h"
#include "core/gpr/simulation/noise.h"

namespace sonde {
namespace {

constexpr double turn = 2.0 * std::numbers::pi;

struct Pulse {
    int centre = 0;
    std::vector<float> taps;
};

// A short burst of any phase, often lower than the antenna's nominal frequency, with a ringing tail.
Pulse draw_pulse(double nominal_period, Random& random) {
    const double period = nominal_period / random.uniform(0.72, 1.15);
    const double width = period * random.uniform(0.42, 0.75);
    const double phase = random.uniform(0.0, turn);
    const double tail = random.chance(0.5) ? random.uniform(0.0, 0.35) : 0.0;
    Pulse pulse{.centre = ceil_int(2.2 * width)};
    std::vector<float> bell;
    for (int index = -pulse.centre; index <= (tail > 0.0 ? 2.5 : 1.0) * pulse.centre; ++index) {
        const double late = tail * std::exp(-squared((index - 2.2 * width) / (1.6 * width)));
        bell.push_back(static_cast<float>(std::exp(-squared(index / width)) + late));
        pulse.taps.push_back(static_cast<float>(bell.back() * std::cos(turn * index / period + phase)));
    }
    const float offset = std::reduce(pulse.taps.begin(), pulse.taps.end()) / std::reduce(bell.begin(), bell.end());
    for (std::size_t index = 0; index < bell.size(); ++index) pulse.taps[index] -= offset * bell[index];
    return pulse;
}

void add_convolved(std::span<const float> input, const Pulse& pulse, double delay, float gain,
                   std::span<float> output) {
    const int whole = floor_int(delay);
    const auto part = static_cast<float>(delay - whole);
    const int count = static_cast<int>(input.size());
    const int taps = static_cast<int>(pulse.taps.size());
    for (int tap = 0; tap <= taps; ++tap) {
        const float weight =
            gain * std::lerp(tap < taps ? pulse.taps[tap] : 0.0F, tap > 0 ? pulse.taps[tap - 1] : 0.0F, part);
        const int shift = tap - pulse.centre + whole;
        const int end = std::min(count, count + shift);
        for (int index = std::max(0, shift); index < end; ++index) output[index] += weight * input[index - shift];
    }
}

// A narrow-band tone that sets in at some time and lasts, with a strength that comes and goes over the ground.
struct Ringing {
    std::vector<float> wave;
    Volume strength;
};

void add_ringing(std::vector<Ringing>& all, const Calibration& calibration, const Instrument& instrument,
                 Random& random) {
    const int samples = calibration.grid.sample.count;
    const double wavelength_m = calibration.wavelength_m();
    const double period = calibration.period_samples * random.uniform(0.9, 1.5);
    const double onset = calibration.time_zero_sample + random.uniform(0.0, 0.6) * samples * random.integer(0, 1);
    const double decay = random.chance(0.5) ? 0.0 : random.uniform(0.05, 0.5) / period;
    const double level = random.log_uniform(0.3, 0.5 + 4.0 * instrument.roughness);
    const double patch_m = wavelength_m * random.log_uniform(1.0, 6.0);
    const double across_m = random.chance(0.5) ? patch_m * random.uniform(0.5, 1.5) : 0.0;
    const std::vector<float> swell = series_noise(samples, 4.0 * period, random);
    const Volume bursts = surface_noise(calibration.grid, across_m / calibration.line_spacing_m,
                                        patch_m / calibration.trace_spacing_m, random);
    const double burstiness = random.uniform(0.0, 0.7);
    const double steady = random.uniform(0.0, 3.0);
    for (const double phase : {0.0, turn / 4.0}) {
        Ringing& ringing = all.emplace_back(std::vector<float>(samples),
                                            surface_noise(calibration.grid, across_m / calibration.line_spacing_m,
                                                          patch_m / calibration.trace_spacing_m, random));
        for (int sample = ceil_int(onset); sample < samples; ++sample) {
            const double age = sample - onset;
            ringing.wave[sample] =
                static_cast<float>(level * std::min(1.0, age / (2.0 * period)) * std::exp(-decay * age) *
                                   (1.0 + 0.3 * swell[sample]) * std::sin(turn * age / period + phase));
        }
        for (std::size_t index = 0; index < bursts.values.size(); ++index) {
            float& strength = ringing.strength.values[index];
            strength = static_cast<float>(steady + strength * std::exp(burstiness * (bursts.values[index] - 0.5)));
        }
    }
}

// How echoes fade with time, less whatever gain the console applied.
std::vector<float> draw_fading(const Calibration& calibration, const Instrument& instrument, Random& random) {
    const int samples = calibration.grid.sample.count;
    const double spreading = instrument.has_ground_loss && random.chance(0.7) ? random.uniform(0.3, 1.2) : 0.0;
    const double absorption = instrument.has_ground_loss ? random.uniform(-0.5, 1.5) : random.uniform(-0.7, 1.5);
    std::vector<float> fading(samples);
    for (int sample = 0; sample < samples; ++sample) {
        const double age = std::max(0.0, sample - calibration.time_zero_sample);
        fading[sample] = static_cast<float>(std::pow(1.0 + age / (2.0 * calibration.period_samples), -spreading) *
                                            std::exp(-absorption * age / samples));
    }
    return fading;
}

}  // namespace

Volume record(const Volume& response, const Calibration& calibration, const Instrument& instrument, Random& random) {
    const Grid& grid = response.grid;
    const int samples = response.samples();
    const double period = calibration.period_samples;
    const double roughness = instrument.roughness;
    const auto over_ground = [&](double wavelengths) {
        const double scale_m = wavelengths * calibration.wavelength_m();
        return surface_noise(grid, instrument.is_array ? scale_m / calibration.line_spacing_m : 1.0,
                             scale_m / calibration.trace_spacing_m, random);
    };
    const Pulse pulse = draw_pulse(period, random);
    const Volume bumps = over_ground(random.log_uniform(1.0, 6.0));
    const Volume coupling = over_ground(random.log_uniform(0.7, 5.0));
    const Volume surface = over_ground(random.log_uniform(0.7, 4.0));
    const double bump_samples = period * roughness * random.uniform(0.0, 0.14);
    const double coupling_spread = roughness * random.uniform(0.0, 0.3);
    const double direct_level = random.log_uniform(25.0, 200.0);
    const double surface_spread = (0.1 + roughness) * random.uniform(0.0, 0.08);
    const double imbalance = random.uniform(0.0, instrument.is_array ? 0.25 : 0.08);
    const double stripes = random.log_uniform(0.02, instrument.is_array ? 0.1 + 0.9 * roughness : 0.4);
    const double drift_samples = random.uniform(0.0, 0.12) * period;
    const double noise = random.log_uniform(0.05, 0.3 + 1.2 * roughness);
    const double late_noise = random.chance(0.3) ? random.uniform(0.0, 4.0) : 0.0;
    const double wow = random.uniform(-0.1, 0.1) * direct_level;
    const std::vector<float> fading = draw_fading(calibration, instrument, random);
    std::vector<Ringing> ringings;
    while (ringings.size() < 4 && random.chance(0.15 + 0.5 * roughness))
        add_ringing(ringings, calibration, instrument, random);

    // The antenna's own reverberation: the same in every trace.
    std::vector<float> own(samples);
    const double own_level = random.log_uniform(0.1, 4.0);
    for (int sample = ceil_int(calibration.time_zero_sample + period); sample < samples; ++sample) {
        own[sample] = static_cast<float>(own_level * random.normal() / std::sqrt(period / 3.0));
    }
    std::vector<float> swell(samples);
    for (int sample = 0; sample < samples; ++sample) {
        const double age = std::max(0.0, sample - calibration.time_zero_sample) / period;
        swell[sample] = static_cast<float>(wow * age / 2.0 * std::exp(1.0 - age / 2.0));
    }

    Volume result(grid);
    const std::uint64_t seed = random.seed();
    parallel_for(result.lines(), [&](int line) {
        Random channel(seed + line);
        const auto gain = static_cast<float>(std::exp(imbalance * channel.normal()));
        const double drift = result.lines() > 1 ? drift_samples * channel.normal() : 0.0;
        const double slip_traces = instrument.line_slip_m / calibration.trace_spacing_m;
        const double first_slip = slip_traces * channel.normal();
        const double last_slip = first_slip + slip_traces * channel.normal();
        std::vector<float> fixed = own;
        for (int sample = ceil_int(calibration.time_zero_sample); sample < samples; ++sample) {
            fixed[sample] += static_cast<float>(stripes * channel.normal() / std::sqrt(period / 3.0));
        }
        std::vector<float> near(samples);
        for (int index = 0; index < result.traces(); ++index) {
            const std::span<float> trace = result.trace(line, index);
            const auto contact = static_cast<float>(std::exp(coupling_spread * coupling(line, index, 0)));
            const int place =
                grid.trace.nearest(index + std::lerp(first_slip, last_slip, 1.0 * index / result.traces()));
            add_convolved(response.trace(line, place), pulse, drift + bump_samples * bumps(line, index, 0), contact,
                          trace);
            near = fixed;
            add_impulse(near, calibration.time_zero_sample, direct_level);
            add_impulse(near, calibration.time_zero_sample + 0.3 * period,
                        direct_level * surface_spread * surface(line, index, 0));
            add_convolved(near, pulse, drift, 1.0F, trace);
            for (const Ringing& ringing : ringings) {
                const float strength = ringing.strength(line, index, 0);
                for (int sample = 0; sample < samples; ++sample) trace[sample] += strength * ringing.wave[sample];
            }
            for (int sample = 0; sample < samples; ++sample) {
                const double hiss = noise * (1.0 + late_noise * squared(1.0 * sample / samples)) * channel.normal();
                trace[sample] = gain * ((trace[sample] + static_cast<float>(hiss)) * fading[sample] + swell[sample]);
            }
        }
    });
    return result;
}

}  // namespace sonde
