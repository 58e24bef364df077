#include "core/pipes/detection/tracing.h"

#include "core/pipes/detection/runs.h"

namespace sonde::pipes {
namespace {

// All in wavelengths.
constexpr double corner_reach = 2.5;
constexpr double longest_bridge = 10.0;
constexpr double level_tolerance = 0.6;
constexpr double convincing_length = 8.0;

Point3 world_of(const Point3& cell, const Grid& grid, const Calibration& calibration) {
    const DataPoint point = grid.at(cell.y(), cell.x(), cell.z());
    return calibration.to_world({grid.trace.clamp(point.trace), grid.line.clamp(point.line), point.sample});
}

// A pipe's last point, and the way that it is heading there, a unit step in plan.
struct End {
    explicit End(const Polyline& top)
        : point(top.back()), heading(top.back() - top[top.size() - 2]), run_m(heading.head<2>().norm()) {
        heading /= std::max(run_m, 1e-9);
    }

    Point3 point;
    Point3 heading;
    double run_m;
};

Eigen::Vector2d extent_of(const Calibration& calibration) {
    return calibration.to_world({calibration.grid.trace.last(), calibration.grid.line.last(), 0.0}).head<2>();
}

double cross(const Point3& one, const Point3& other) { return one.x() * other.y() - one.y() * other.x(); }

// Where two ends meet, if one pipe could run on into the other: nearly straight on, or around a corner.
std::optional<Point3> meeting(const End& one, const End& other, bool may_turn, const Calibration& calibration) {
    const double wavelength_m = calibration.wavelength_m();
    const Point3 gap = other.point - one.point;
    const double straightness = -one.heading.head<2>().dot(other.heading.head<2>());
    if (straightness > 0.95) {
        const End& longer = one.run_m > other.run_m ? one : other;
        const double ahead_m = gap.head<2>().dot(one.heading.head<2>());
        const double slack_m = 0.06 * std::abs(ahead_m);
        const double step_m = gap.z() - ahead_m * (&longer == &one ? one.heading.z() : -other.heading.z());
        const bool is_in_line = std::abs(cross(longer.heading, gap)) < 1.2 * wavelength_m + slack_m &&
                                std::abs(step_m) < level_tolerance * wavelength_m + 0.5 * slack_m;
        const bool is_near = ahead_m > -std::min({corner_reach * wavelength_m, one.run_m, other.run_m}) &&
                             ahead_m < std::min(longest_bridge * wavelength_m, 0.5 * (one.run_m + other.run_m));
        return is_in_line && is_near ? std::optional<Point3>(one.point + 0.5 * gap) : std::nullopt;
    }
    if (!may_turn || straightness < -0.35) return std::nullopt;
    const double own_m = cross(gap, other.heading) / cross(one.heading, other.heading);
    const double others_m = cross(gap, one.heading) / cross(one.heading, other.heading);
    const Point3 own = one.point + own_m * one.heading;
    const Point3 others = other.point + others_m * other.heading;
    // At a gentle bend the first run overshoots, and the second starts late.
    const double reach_m = corner_reach * wavelength_m * (1.0 + std::max(0.0, straightness));
    const bool is_corner = std::max(std::abs(own_m), std::abs(others_m)) < reach_m && own_m > -0.5 * one.run_m &&
                           others_m > -0.5 * other.run_m &&
                           std::abs(own.z() - others.z()) < level_tolerance * wavelength_m;
    // At the survey's edge, two ends more likely just leave it.
    const Eigen::Array2d margins_m = own.head<2>().cwiseMin(extent_of(calibration) - own.head<2>());
    return is_corner && margins_m.minCoeff() > 0.5 * wavelength_m ? std::optional<Point3>(0.5 * (own + others))
                                                                  : std::nullopt;
}

// Appends `other` to the end of `pipe` if either of its ends meets it.
bool absorb(Pipe& pipe, Pipe other, bool may_turn, const Calibration& calibration) {
    for (int turn = 0; turn < 2; ++turn) {
        const std::optional<Point3> joint = meeting(End(pipe.top), End(other.top), may_turn, calibration);
        std::ranges::reverse(other.top);
        if (!joint) continue;
        const double share = length_of(other.top) / (length_of(pipe.top) + length_of(other.top));
        pipe.confidence = std::lerp(pipe.confidence, other.confidence, share);
        pipe.top.back() = *joint;
        pipe.top.insert(pipe.top.end(), other.top.begin() + 1, other.top.end());
        return true;
    }
    return false;
}

// A far wall, a reverberation or the fill above draws a second ridge along a pipe. The earlier in the list stays.
void drop_repeats(std::vector<Pipe>& pipes, double wavelength_m) {
    std::vector<Pipe> kept;
    for (const Pipe& pipe : pipes) {
        const auto repeats = [&](const Pipe& other) {
            return share_near(pipe.top, other.top, 1.2 * wavelength_m) > 0.6;
        };
        if (std::ranges::none_of(kept, repeats)) kept.push_back(pipe);
    }
    pipes = std::move(kept);
}

void link_ends(std::vector<Pipe>& pipes, bool may_turn, const Calibration& calibration) {
    for (std::size_t index = 0; index < pipes.size(); ++index) {
        for (int turn = 0; turn < 2; ++turn) {
            for (std::size_t other = index + 1; other < pipes.size(); ++other) {
                if (!absorb(pipes[index], pipes[other], may_turn, calibration)) continue;
                pipes.erase(pipes.begin() + static_cast<std::ptrdiff_t>(other));
                other = index;
            }
            std::ranges::reverse(pipes[index].top);
        }
    }
}

// A branch that stops just short of another pipe, or just past it, ends on it.
void close_junction(Pipe& branch, std::span<const Pipe> pipes, double wavelength_m) {
    const End end(branch.top);
    for (const Pipe& trunk : pipes) {
        if (&trunk == &branch) continue;
        const Nearest nearest = nearest_on(trunk.top, end.point);
        const Point3 along = (trunk.top[nearest.segment + 1] - trunk.top[nearest.segment]).normalized();
        if (nearest.distance > corner_reach * wavelength_m || std::abs(cross(end.heading, along)) < 0.5) continue;
        const double ahead_m = cross(nearest.point - end.point, along) / cross(end.heading, along);
        const Point3 joint = end.point + ahead_m * end.heading;
        if (ahead_m > -0.5 * end.run_m && nearest_on(trunk.top, joint).distance < level_tolerance * wavelength_m) {
            branch.top.back() = joint;
            return;
        }
    }
}

// The probability-weighted middle of the cells around a peak.
Point3 centroid(const Volume& crown, int trace, int sample) {
    Point3 sum = Point3::Zero();
    double total = 0.0;
    for (int column = std::max(0, trace - 4); column <= std::min(crown.traces() - 1, trace + 4); ++column) {
        for (int row = std::max(0, sample - 3); row <= std::min(crown.samples() - 1, sample + 3); ++row) {
            const double weight = std::max(0.0F, crown(0, column, row) - 0.4F * crown(0, trace, sample));
            sum += weight * Point3(column, 0.0, row);
            total += weight;
        }
    }
    return sum / total;
}

}  // namespace

std::vector<Pipe> trace_pipes(const Volume& crown, const Calibration& calibration) {
    const double wavelength_m = calibration.wavelength_m();
    std::vector<Pipe> pipes;
    // With half as many cells in depth, a cell is about as deep as it is long.
    const Grid grid{crown.grid.line, crown.grid.trace, crown.grid.sample.with_step(2.0 * crown.grid.sample.step)};
    for (const Run& run : straight_runs(resampled(crown, grid))) {
        pipes.push_back({.top = {world_of(run.from, grid, calibration), world_of(run.to, grid, calibration)},
                         .confidence = run.strength});
    }
    const auto evidence = [](const Pipe& pipe) { return pipe.confidence * length_of(pipe.top); };
    std::ranges::stable_sort(pipes, std::greater(), evidence);
    drop_repeats(pipes, wavelength_m);
    // A pipe that can run straight on past a junction does so, rather than turn into the branch.
    for (const bool may_turn : {false, true}) link_ends(pipes, may_turn, calibration);
    drop_repeats(pipes, wavelength_m);

    // A short ridge may be a stone or a root, unless the survey is no wider than that. A long one is hardly chance.
    const double width_m = extent_of(calibration).minCoeff();
    const double convincing_m = std::min(convincing_length * wavelength_m, 0.9 * width_m);
    for (Pipe& pipe : pipes) {
        pipe.top = simplified(pipe.top, 0.1 * wavelength_m);
        const double length_m = length_of(pipe.top);
        const double independent_looks = std::clamp(length_m / (1.5 * convincing_length * wavelength_m), 1.0, 2.0);
        pipe.confidence =
            (1.0 - std::pow(1.0 - pipe.confidence, independent_looks)) * std::min(1.0, length_m / convincing_m);
    }
    std::erase_if(pipes, [](const Pipe& pipe) { return pipe.confidence < 0.05; });
    for (Pipe& pipe : pipes) {
        for (int turn = 0; turn < 2; ++turn) {
            close_junction(pipe, pipes, wavelength_m);
            std::ranges::reverse(pipe.top);
        }
        const Point3 span = pipe.top.back() - pipe.top.front();
        if (span.x() + span.y() < 0.0) std::ranges::reverse(pipe.top);
    }
    return pipes;
}

std::vector<Pipe> find_apexes(const Volume& crown, const Volume& rebar, const Calibration& calibration) {
    constexpr float least_level = 0.05F;
    constexpr int apart_traces = 7;
    constexpr int apart_samples = 9;
    std::vector<std::size_t> cells;
    for (std::size_t offset = 0; offset < crown.values.size(); ++offset) {
        if (crown.values[offset] > least_level) cells.push_back(offset);
    }
    std::ranges::stable_sort(cells, std::greater(), [&](std::size_t offset) { return crown.values[offset]; });

    std::vector<Pipe> pipes;
    Mask claimed(crown.grid);
    for (const std::size_t offset : cells) {
        const DataPoint cell = crown.grid.indices_of(offset);
        const int trace = nearest_int(cell.trace);
        const int sample = nearest_int(cell.sample);
        const bool is_new = claimed.values[offset] == 0;
        // Every cell claims its neighbours, so the slopes of a peak are never taken for another peak.
        const int reach_traces = is_new ? apart_traces : 1;
        const int reach_samples = is_new ? apart_samples : 1;
        for (int column = std::max(0, trace - reach_traces);
             column <= std::min(crown.traces() - 1, trace + reach_traces); ++column) {
            for (int row = std::max(0, sample - reach_samples);
                 row <= std::min(crown.samples() - 1, sample + reach_samples); ++row) {
                claimed(0, column, row) = 1;
            }
        }
        if (!is_new) continue;
        pipes.push_back({.top = {world_of(centroid(crown, trace, sample), crown.grid, calibration)},
                         .label = rebar.values[offset] > 0.5F ? rebar_label : pipe_label,
                         .confidence = crown.values[offset]});
    }
    return pipes;
}

}  // namespace sonde::pipes
