#include "core/gpr/volume.h"

#include "core/base/parallel.h"

namespace sonde {
namespace {

struct Taps {
    int first = 0;
    std::vector<float> weights;
};

// For each target cell, a tent over the source cells, as wide as the coarser of the two spacings.
std::vector<Taps> tent_taps(const Axis& source, const Axis& target) {
    const double reach = std::max(1.0, target.step / source.step) - 1e-6;
    std::vector<Taps> all(target.count);
    for (int index = 0; index < target.count; ++index) {
        const double centre = std::clamp(source.index_of(target.at(index)), 0.0, source.count - 1.0);
        Taps& taps = all[index];
        taps.first = std::max(0, ceil_int(centre - reach));
        float total = 0.0F;
        for (int cell = taps.first; cell <= std::min(source.count - 1, floor_int(centre + reach)); ++cell) {
            total += taps.weights.emplace_back(1.0 - std::abs(cell - centre) / reach);
        }
        for (float& weight : taps.weights) weight /= total;
    }
    return all;
}

}  // namespace

Volume resampled(const Volume& source, const Grid& target) {
    if (source.grid == target) return source;
    const std::vector<Taps> lines = tent_taps(source.grid.line, target.line);
    const std::vector<Taps> traces = tent_taps(source.grid.trace, target.trace);
    const std::vector<Taps> samples = tent_taps(source.grid.sample, target.sample);
    Volume result(target);
    parallel_for(target.line.count, [&](int line) {
        std::vector<float> mixed(source.samples());
        for (int trace = 0; trace < target.trace.count; ++trace) {
            std::ranges::fill(mixed, 0.0F);
            for (int from_line = lines[line].first; const float line_weight : lines[line].weights) {
                for (int from_trace = traces[trace].first; const float trace_weight : traces[trace].weights) {
                    const float* from = &source(from_line, from_trace++, 0);
                    const float weight = line_weight * trace_weight;
                    for (std::size_t index = 0; index < mixed.size(); ++index) mixed[index] += weight * from[index];
                }
                ++from_line;
            }
            float* to = &result(line, trace, 0);
            for (const Taps& taps : samples) {
                float sum = 0.0F;
                for (int from = taps.first; const float weight : taps.weights) sum += weight * mixed[from++];
                *to++ = sum;
            }
        }
    });
    return result;
}

float interpolate(const Volume& volume, double line, double trace, double sample) {
    const auto blend = [](double position, int count, const auto& value_at) {
        const double inside = std::clamp(position, 0.0, count - 1.0);
        const int low = static_cast<int>(inside);
        const float first = value_at(low);
        return low + 1 < count ? first + static_cast<float>(inside - low) * (value_at(low + 1) - first) : first;
    };
    return blend(line, volume.lines(), [&](int l) {
        return blend(trace, volume.traces(),
                     [&](int t) { return blend(sample, volume.samples(), [&](int s) { return volume(l, t, s); }); });
    });
}

std::vector<float> smoothed(std::span<const float> values, double sigma) {
    const int count = static_cast<int>(values.size());
    const int reach = std::min(count, ceil_int(3.0 * sigma));
    std::vector<double> bell(reach + 1);
    for (int distance = 0; distance <= reach; ++distance) bell[distance] = std::exp(-0.5 * squared(distance / sigma));
    std::vector<float> result(count);
    for (int index = 0; index < count; ++index) {
        double sum = 0.0;
        double total = 0.0;
        for (int other = std::max(0, index - reach); other <= std::min(count - 1, index + reach); ++other) {
            sum += bell[std::abs(other - index)] * values[other];
            total += bell[std::abs(other - index)];
        }
        result[index] = static_cast<float>(sum / total);
    }
    return result;
}

}  // namespace sonde
