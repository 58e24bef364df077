#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/numbers.h"
#include "core/review/finding.h"

namespace sonde {

// Evenly spaced cells along one direction, placed in the file's own indices.
struct Axis {
    int count = 1;
    double origin = 0.0;
    double step = 1.0;

    [[nodiscard]] double at(double index) const { return origin + index * step; }
    [[nodiscard]] double index_of(double position) const { return (position - origin) / step; }
    [[nodiscard]] int nearest(double position) const {
        return nearest_int(std::clamp(index_of(position), 0.0, count - 1.0));
    }
    [[nodiscard]] double last() const { return at(count - 1); }
    [[nodiscard]] double clamp(double position) const { return std::clamp(position, origin, last()); }

    // The same stretch in cells of another size.
    [[nodiscard]] Axis with_step(double new_step) const {
        return {floor_int((count - 1) * step / new_step + 1e-6) + 1, origin, new_step};
    }
    [[nodiscard]] Axis part(int first, int length) const { return {std::min(length, count - first), at(first), step}; }
    bool operator==(const Axis&) const = default;
};

struct Grid {
    Axis line;
    Axis trace;
    Axis sample;

    [[nodiscard]] std::size_t size() const { return offset(line.count, 0, 0); }
    [[nodiscard]] std::size_t offset(int line_index, int trace_index, int sample_index) const {
        return (static_cast<std::size_t>(line_index) * trace.count + trace_index) * sample.count + sample_index;
    }
    [[nodiscard]] DataPoint at(double line_index, double trace_index, double sample_index) const {
        return {trace.at(trace_index), line.at(line_index), sample.at(sample_index)};
    }
    [[nodiscard]] DataPoint indices_of(std::size_t offset) const {
        const std::size_t column = offset / sample.count;
        const std::size_t row = column / trace.count;
        return {static_cast<double>(column % trace.count), static_cast<double>(row),
                static_cast<double>(offset % sample.count)};
    }
    bool operator==(const Grid&) const = default;
};

// Values by line, trace and sample, a trace's samples side by side. A section is a volume of one line.
template <typename T>
struct Array3 {
    Grid grid;
    std::vector<T> values;

    Array3() = default;
    explicit Array3(const Grid& shape, T fill = {}) : grid(shape), values(shape.size(), fill) {}

    [[nodiscard]] bool empty() const { return values.empty(); }
    [[nodiscard]] int lines() const { return grid.line.count; }
    [[nodiscard]] int traces() const { return grid.trace.count; }
    [[nodiscard]] int samples() const { return grid.sample.count; }

    [[nodiscard]] auto& operator()(this auto& self, int line, int trace, int sample) {
        return self.values[self.grid.offset(line, trace, sample)];
    }
    [[nodiscard]] auto trace(this auto& self, int line, int index) {
        return std::span(&self(line, index, 0), self.samples());
    }
};

using Volume = Array3<float>;
using Mask = Array3<std::uint8_t>;

// The volume on another grid: interpolated where that is finer, averaged where it is coarser.
[[nodiscard]] Volume resampled(const Volume& source, const Grid& target);

// Trilinear, by cell index. Outside the volume it is the value at the edge.
[[nodiscard]] float interpolate(const Volume& volume, double line, double trace, double sample);

// A Gaussian mean of a series.
[[nodiscard]] std::vector<float> smoothed(std::span<const float> values, double sigma);

}  // namespace sonde
