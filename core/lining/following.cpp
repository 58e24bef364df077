#include "core/lining/following.h"

#include <Eigen/Core>
#include <numbers>

namespace sonde::lining {
namespace {

// A period and a half of a trace, around a pick.
constexpr int taps = 9;
using Wavelet = Eigen::Array<float, taps, 1>;

Wavelet wavelet_at(const Line& line, int trace, double sample) {
    const Grid& grid = line.echoes.grid;
    const std::span<const float> values = line.echoes.trace(0, grid.trace.nearest(trace));
    // A picture's curve runs along the top of its echo.
    const double middle = grid.sample.index_of(sample + (line.is_picture ? 0.4 * line.period_samples : 0.0));
    const double step = line.period_samples / 6.0 / grid.sample.step;
    Wavelet wavelet = Wavelet::Zero();
    for (int tap = 0; tap < taps; ++tap) {
        const double place = middle + (tap - 0.5 * (taps - 1)) * step;
        if (place < 0.0 || place >= grid.sample.count - 1) continue;
        const auto before = static_cast<int>(place);
        wavelet[tap] = values[before] + static_cast<float>(place - before) * (values[before + 1] - values[before]);
    }
    return wavelet;
}

float likeness(const Wavelet& one, const Wavelet& other) {
    return (one * other).sum() / std::sqrt(one.square().sum() * other.square().sum() + 1e-30F);
}

// For each trace, the mean of the values within `reach` traces.
template <typename Value>
std::vector<Value> running_mean(const std::vector<Value>& values, int reach) {
    const int count = static_cast<int>(values.size());
    std::vector<Value> means(count);
    for (int index = 0; index < count; ++index) {
        const int first = std::max(0, index - reach);
        const int end = std::min(count, index + reach + 1);
        Value sum = values[first];
        for (int other = first + 1; other < end; ++other) sum += values[other];
        means[index] = sum / static_cast<float>(end - first);
    }
    return means;
}

std::vector<Wavelet> stacked_along(const Course& course, const Line& line, double shift_periods = 0.0) {
    std::vector<Wavelet> wavelets;
    wavelets.reserve(course.samples.size());
    for (int trace = course.first_trace; const double sample : course.samples)
        wavelets.push_back(wavelet_at(line, trace++, sample + shift_periods * line.period_samples));
    return running_mean(wavelets, std::clamp(ceil_int(1.5 * line.wavelength_traces()), 4, 60));
}

}  // namespace

Course settled(Course course, const Line& line, double reach_periods) {
    constexpr int trials = 3;
    const double step = reach_periods * line.period_samples / trials;
    const std::vector<Wavelet> stacks = stacked_along(course, line);
    std::vector<float> shifts;
    for (int index = 0; index < std::ssize(stacks); ++index) {
        std::array<float, 2 * trials + 1> fits{};
        for (int trial = -trials; trial <= trials; ++trial) {
            fits[trial + trials] = likeness(
                stacks[index], wavelet_at(line, course.first_trace + index, course.samples[index] + trial * step));
        }
        const auto best = static_cast<int>(std::ranges::max_element(fits) - fits.begin());
        const double between =
            best > 0 && best < 2 * trials ? peak_offset(fits[best - 1], fits[best], fits[best + 1]) : 0.0;
        // A trace that looks like none of its neighbours has no echo to settle on.
        shifts.push_back(
            static_cast<float>((best - trials + between) * step * std::clamp(4.0 * fits[best] - 2.6, 0.0, 1.0)));
    }
    shifts = smoothed(shifts, std::max(0.7, 0.25 * line.wavelength_traces()));
    std::ranges::transform(course.samples, shifts, course.samples.begin(), std::plus());
    return course;
}

Course pulled(Course course, const Line& line, int trace, double sample, bool follows_echo) {
    const int count = static_cast<int>(course.samples.size());
    const int held = trace - course.first_trace;
    const double pull = sample - course.samples[held];
    std::vector<double> slack(count);
    for (int index = 0; index < count; ++index) {
        const double share = index == held ? 0.0 : 1.0 * (index - held) / (index < held ? -held : count - 1 - held);
        course.samples[index] += pull * squared(std::cos(0.5 * std::numbers::pi * share));
        slack[index] =
            (0.4 * line.period_samples + 0.5 * std::abs(pull)) * std::min({1.0, 5.0 * share, 4.0 - 4.0 * share});
    }
    if (!follows_echo) return course;

    // The best path through offsets from that bend, by dynamic programming.
    constexpr int offsets = 41;
    const auto offset = [&](int index, int choice) { return slack[index] * (2.0 * choice / (offsets - 1) - 1.0); };
    const double stiffness = 6.0 * line.wavelength_traces() / squared(line.period_samples);
    const Wavelet wanted = wavelet_at(line, trace, sample);
    Eigen::ArrayXXd merit = Eigen::ArrayXXd::Zero(offsets, count);
    Eigen::ArrayXXi came_from(offsets, count);
    for (int index = 1; index < count; ++index) {
        for (int choice = 0; choice < offsets; ++choice) {
            const Eigen::ArrayXd arriving = Eigen::ArrayXd::NullaryExpr(offsets, [&](Eigen::Index before) {
                return merit(before, index - 1) -
                       stiffness * squared(offset(index, choice) - offset(index - 1, before));
            });
            merit(choice, index) = arriving.maxCoeff(&came_from(choice, index)) +
                                   likeness(wanted, wavelet_at(line, course.first_trace + index,
                                                               course.samples[index] + offset(index, choice)));
        }
    }
    int choice = 0;
    merit.col(count - 1).maxCoeff(&choice);
    for (int index = count - 1; index > 0; choice = came_from(choice, index--))
        course.samples[index] += offset(index, choice);
    return course;
}

Horizon horizon_along(const Course& course, const Line& line) {
    // An echo adds up along the curve, where noise and crossing tails cancel.
    constexpr float least_coherence = 0.2F;
    const std::vector<Wavelet> stacks = stacked_along(course, line);
    std::vector<float> energies;
    energies.reserve(stacks.size());
    for (int trace = course.first_trace; const double sample : course.samples)
        energies.push_back(wavelet_at(line, trace++, sample).square().sum());
    energies = running_mean(energies, std::clamp(ceil_int(1.5 * line.wavelength_traces()), 4, 60));
    Horizon horizon{course.first_trace};
    for (std::size_t index = 0; index < stacks.size(); ++index) {
        horizon.points.push_back(
            {rounded(course.samples[index], 2), stacks[index].square().sum() <= least_coherence * energies[index]});
    }
    return horizon;
}

}  // namespace sonde::lining
