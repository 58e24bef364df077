#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/gpr/calibration.h"
#include "core/review/verdicts.h"

namespace sonde::pipes {

inline constexpr const char* pipe_label = "pipe";
inline constexpr const char* rebar_label = "rebar";
inline constexpr double limit_diameter_m = 10.0;

using Polyline = std::vector<Point3>;

// A tube in metres, or in a picture's pixels.
struct Pipe {
    Polyline top;
    std::optional<double> diameter_m;
    std::optional<Box> box;
    std::string label = pipe_label;
    double confidence = 1.0;

    [[nodiscard]] double radius_m() const { return 0.5 * diameter_m.value_or(0.0); }
};

[[nodiscard]] inline const Tube& tube_of(const Finding& finding) { return std::get<Tube>(finding.shape); }
[[nodiscard]] inline Tube& tube_of(Finding& finding) { return std::get<Tube>(finding.shape); }

[[nodiscard]] Pipe placed(const Tube& tube, const Calibration& calibration);
[[nodiscard]] Pipe placed(const Finding& finding, const Calibration& calibration);
[[nodiscard]] std::vector<Pipe> placed(std::span<const Finding> findings, const Calibration& calibration);
[[nodiscard]] Finding finding_from(const Pipe& pipe, const Calibration& calibration);

[[nodiscard]] double length_of(const Polyline& line);

struct Nearest {
    Point3 point;
    std::size_t segment = 0;
    double distance = 0.0;
};
[[nodiscard]] Nearest nearest_on(const Polyline& line, const Point3& point);

// Points along the line at most `step` apart, both ends included.
[[nodiscard]] Polyline evenly_spaced(const Polyline& line, double step);

// The fewest of the points that keep the line within `tolerance` (Douglas and Peucker).
[[nodiscard]] Polyline simplified(const Polyline& line, double tolerance);

// The part of the line's length that lies within `tolerance` of the other.
[[nodiscard]] double share_near(const Polyline& line, const Polyline& other, double tolerance);

// When a proposal is the same pipe as a known one: its apex is in the box, or most of it is within a wavelength or so.
[[nodiscard]] Covers same_pipe_test(const Calibration& calibration);

}  // namespace sonde::pipes
