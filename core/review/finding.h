#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>
#include "core/base/intervals.h"

namespace sonde {

using FindingId = std::int64_t;
using SourceId = std::int64_t;

// A place in the file's own indices, so that a new velocity or spacing never moves a finding off its echo.
struct DataPoint {
    double trace = 0.0;
    double line = 0.0;
    double sample = 0.0;
    bool operator==(const DataPoint&) const = default;
};

struct Box {
    double left = 0.0;
    double top = 0.0;
    double right = 0.0;
    double bottom = 0.0;
    [[nodiscard]] bool contains(double x, double y) const { return x >= left && x <= right && y >= top && y <= bottom; }
    bool operator==(const Box&) const = default;
};

// A pipe or bar, by the line along its top. Where a single section crosses it, that is one point.
struct Tube {
    std::vector<DataPoint> top;
    std::optional<double> diameter_m;
    std::optional<Box> box;  // In traces and samples, for a target that was labelled with a box.
    bool operator==(const Tube&) const = default;
};

struct HorizonPoint {
    double sample = 0.0;
    bool is_inferred = false;  // No echo is visible here.

    bool operator==(const HorizonPoint&) const = default;
};

// A stretch of a boundary, with a point for each trace.
struct Horizon {
    int first_trace = 0;
    std::vector<HorizonPoint> points;

    [[nodiscard]] Interval traces() const { return {first_trace, first_trace + static_cast<int>(points.size())}; }
    bool operator==(const Horizon&) const = default;
};

// A set of points by their place in the file, as rising runs that do not touch.
struct Region {
    std::vector<Interval> runs;
    std::array<double, 6> bounds{};  // Least x, y, z, then greatest, in the file's coordinates.
    bool operator==(const Region&) const = default;
};

using Shape = std::variant<Tube, Horizon, Box, Region>;

[[nodiscard]] Interval traces_of(const Shape& shape);

enum class Status : std::uint8_t { proposed, accepted, rejected };

[[nodiscard]] std::string_view name_of(Status status);
[[nodiscard]] std::optional<Status> status_named(std::string_view name);

struct Finding {
    FindingId id = 0;
    SourceId source = 0;
    std::string label;
    std::string type;  // What it is beyond its label, such as a pipe's utility, or an outlier's side.
    std::string note;
    double confidence = 1.0;
    Status status = Status::proposed;
    std::string model;     // The model that proposed it; empty if a person made it.
    std::string reviewer;  // The person who last decided or corrected it.
    Shape shape;
    std::optional<Shape> proposed_shape;  // As the model had it, once a person has corrected it.
    bool operator==(const Finding&) const = default;
};

}  // namespace sonde
