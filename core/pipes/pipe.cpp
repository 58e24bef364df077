#include "core/pipes/pipe.h"

#include <ranges>

namespace sonde::pipes {
namespace {

Point3 nearest_on_segment(const Point3& from, const Point3& to, const Point3& point) {
    const Point3 span = to - from;
    const double length_squared = span.squaredNorm();
    return from + span * (length_squared > 0.0 ? std::clamp((point - from).dot(span) / length_squared, 0.0, 1.0) : 0.0);
}

Box converted(const Box& box, const auto& convert) {
    const auto [left, top] = convert(box.left, box.top);
    const auto [right, bottom] = convert(box.right, box.bottom);
    return {left, top, right, bottom};
}

}  // namespace

Pipe placed(const Tube& tube, const Calibration& calibration) {
    Pipe pipe{.diameter_m = tube.diameter_m};
    for (const DataPoint& point : tube.top) pipe.top.push_back(calibration.to_world(point));
    if (tube.box) {
        pipe.box = converted(*tube.box, [&](double trace, double sample) {
            return std::pair(trace * calibration.trace_spacing_m, calibration.depth(sample));
        });
    }
    return pipe;
}

Pipe placed(const Finding& finding, const Calibration& calibration) {
    Pipe pipe = placed(tube_of(finding), calibration);
    pipe.label = finding.label;
    pipe.confidence = finding.confidence;
    return pipe;
}

std::vector<Pipe> placed(std::span<const Finding> findings, const Calibration& calibration) {
    std::vector<Pipe> pipes;
    pipes.reserve(findings.size());
    for (const Finding& finding : findings) pipes.push_back(placed(finding, calibration));
    return pipes;
}

Finding finding_from(const Pipe& pipe, const Calibration& calibration) {
    Tube tube{.diameter_m = pipe.diameter_m};
    for (const Point3& point : pipe.top) tube.top.push_back(calibration.to_data(point));
    if (pipe.box) {
        tube.box = converted(*pipe.box, [&](double along, double depth) {
            return std::pair(along / calibration.trace_spacing_m, calibration.sample_at_depth(depth));
        });
    }
    return {.label = pipe.label, .confidence = pipe.confidence, .shape = tube};
}

double length_of(const Polyline& line) {
    double length = 0.0;
    for (std::size_t index = 1; index < line.size(); ++index) length += (line[index] - line[index - 1]).norm();
    return length;
}

Nearest nearest_on(const Polyline& line, const Point3& point) {
    Nearest best{line.front(), 0, (line.front() - point).norm()};
    for (std::size_t index = 0; index + 1 < line.size(); ++index) {
        const Point3 foot = nearest_on_segment(line[index], line[index + 1], point);
        if (const double distance = (foot - point).norm(); distance < best.distance) best = {foot, index, distance};
    }
    return best;
}

Polyline evenly_spaced(const Polyline& line, double step) {
    constexpr double limit_parts = 1e5;
    Polyline points{line.front()};
    for (std::size_t index = 1; index < line.size(); ++index) {
        const Point3 span = line[index] - line[index - 1];
        const int parts = ceil_int(std::min(span.norm() / step, limit_parts));
        for (int part = 1; part <= parts; ++part) points.emplace_back(line[index - 1] + span * part / parts);
    }
    return points;
}

Polyline simplified(const Polyline& line, double tolerance) {
    Polyline result{line.front()};
    std::vector<std::size_t> ends{line.size() - 1};
    for (std::size_t start = 0; start + 1 < line.size();) {
        std::size_t farthest = start;
        double worst = tolerance;
        for (std::size_t index = start + 1; index < ends.back(); ++index) {
            const double distance =
                (nearest_on_segment(line[start], line[ends.back()], line[index]) - line[index]).norm();
            if (distance > worst) std::tie(farthest, worst) = std::pair(index, distance);
        }
        if (farthest != start) {
            ends.push_back(farthest);
            continue;
        }
        start = ends.back();
        ends.pop_back();
        result.push_back(line[start]);
    }
    return result;
}

double share_near(const Polyline& line, const Polyline& other, double tolerance) {
    if (nearest_on(other, line.front()).distance > length_of(line) + tolerance) return 0.0;
    const Polyline points = evenly_spaced(line, tolerance / 4.0);
    const auto is_near = [&](const Point3& point) { return nearest_on(other, point).distance <= tolerance; };
    return static_cast<double>(std::ranges::count_if(points, is_near)) / static_cast<double>(points.size());
}

Covers same_pipe_test(const Calibration& calibration) {
    return [calibration](const Shape& candidate, const Shape& known) {
        const auto& tube = std::get<Tube>(candidate);
        const auto& other = std::get<Tube>(known);
        if (tube.box && other.box) return tube.box == other.box;
        if (other.box) return other.box->contains(tube.top.front().trace, tube.top.front().sample);
        if (tube.box) return tube.box->contains(other.top.front().trace, other.top.front().sample);
        const double tolerance = calibration.is_metric ? 0.75 * calibration.wavelength_m() : calibration.period_samples;
        return share_near(placed(tube, calibration).top, placed(other, calibration).top, tolerance) >= 0.5;
    };
}

}  // namespace sonde::pipes
