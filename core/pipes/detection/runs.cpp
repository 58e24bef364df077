#include "core/pipes/detection/runs.h"

#include <Eigen/Eigenvalues>
#include <Eigen/Geometry>
#include <numbers>

namespace sonde::pipes {
namespace {

constexpr float seed_level = 0.25F;
// A run grows over cells above this level and pays for those below. Claimed cells are set to it, so that another run
// may cross them but gains nothing by following them.
constexpr float neutral_level = 0.1F;
constexpr double longest_gap_cells = 20.0;
constexpr double fit_radius_cells = 2.6;
constexpr double claim_radius_cells = 3.2;
constexpr double shortest_cells = 4.0;

bool is_inside(const Volume& volume, const Point3& cell) {
    const Eigen::Array3d last(volume.traces() - 1, volume.lines() - 1, volume.samples() - 1);
    return (cell.array() >= -0.5).all() && (cell.array() <= last + 0.5).all();
}

double value_at(const Volume& volume, const Point3& cell) { return interpolate(volume, cell.y(), cell.x(), cell.z()); }

// The best value within a cell of the line, because a real pipe's echo wanders about its straight course.
double support_at(const Volume& volume, const Point3& cell, const Point3& direction) {
    const Point3 sideways = direction.cross(Point3::UnitZ());
    double best = 0.0;
    for (const double side : {-1.0, 0.0, 1.0}) {
        for (const double down : {-1.0, 0.0, 1.0})
            best = std::max(best, value_at(volume, cell + side * sideways + down * Point3::UnitZ()));
    }
    return best;
}

// Visits each cell within `radius` of the run's line once, from `overhang` before its start to as far past its end.
void visit_near(Volume& volume, const Run& run, double radius, double overhang, const auto& visit) {
    const double length = (run.to - run.from).norm();
    const Point3 direction = (run.to - run.from) / length;
    const Eigen::Array3i last(volume.traces() - 1, volume.lines() - 1, volume.samples() - 1);
    constexpr double piece = 6.0;
    for (int index = 0; index * piece < length + 2.0 * overhang; ++index) {
        const double start = index * piece - overhang;
        const double end = std::min(start + piece, length + overhang);
        const Point3 one = run.from + start * direction;
        const Point3 other = run.from + end * direction;
        const Eigen::Array3i low = (one.cwiseMin(other).array() - radius).ceil().cast<int>().max(0);
        const Eigen::Array3i high = (one.cwiseMax(other).array() + radius).floor().cast<int>().min(last);
        for (int line = low.y(); line <= high.y(); ++line) {
            for (int trace = low.x(); trace <= high.x(); ++trace) {
                for (int sample = low.z(); sample <= high.z(); ++sample) {
                    const Point3 cell(trace, line, sample);
                    const double along = (cell - run.from).dot(direction);
                    if (along >= start && along < end && (cell - run.from - along * direction).norm() <= radius) {
                        visit(cell, volume(line, trace, sample));
                    }
                }
            }
        }
    }
}

Point3 likeliest_direction(const Volume& crown, const Point3& seed) {
    constexpr int bearings = 36;
    constexpr int reach_cells = 7;
    Point3 best = Point3::UnitX();
    double strongest = -1.0;
    for (int bearing = 0; bearing < bearings; ++bearing) {
        const double angle = std::numbers::pi * bearing / bearings;
        for (const double slope : {0.0, -0.12, 0.12, -0.25, 0.25}) {
            const Point3 direction = Point3(std::cos(angle), std::sin(angle), slope).normalized();
            double sum = 0.0;
            for (int step = -reach_cells; step <= reach_cells; ++step) {
                if (const Point3 cell = seed + step * direction; is_inside(crown, cell)) sum += value_at(crown, cell);
            }
            if (sum > strongest) std::tie(strongest, best) = std::pair(sum, direction);
        }
    }
    return best;
}

// The end that gathers the most probability above the neutral level.
Point3 best_end(const Volume& crown, const Point3& start, const Point3& direction) {
    constexpr double step_cells = 0.5;
    Point3 end = start;
    double gain = 0.0;
    for (Point3 cell = start + step_cells * direction; is_inside(crown, cell); cell += step_cells * direction) {
        gain += std::midpoint(value_at(crown, cell), support_at(crown, cell, direction)) - neutral_level - 0.01;
        if (gain > 0.0) std::tie(end, gain) = std::pair(cell, 0.0);
        if (gain * step_cells < -neutral_level * longest_gap_cells) break;
    }
    return end;
}

// Alternates between lengthening the run and fitting its line to the cells around it.
std::optional<Run> grown(Volume& crown, const Point3& seed) {
    constexpr int limit_rounds = 24;
    Point3 centre = seed;
    Point3 direction = likeliest_direction(crown, seed);
    Run run{seed, seed};
    for (int round = 0; round < limit_rounds; ++round) {
        const Run before = run;
        run = {best_end(crown, centre, -direction), best_end(crown, centre, direction)};
        if ((run.to - run.from).norm() < shortest_cells) return std::nullopt;
        if ((run.from - before.from).norm() + (run.to - before.to).norm() < 0.05) break;

        double total = 0.0;
        Point3 sum = Point3::Zero();
        Eigen::Matrix3d products = Eigen::Matrix3d::Zero();
        visit_near(crown, run, fit_radius_cells, 0.0, [&](const Point3& cell, float value) {
            const double weight = std::max(0.0F, value - neutral_level);
            total += weight;
            sum += weight * (cell - seed);
            products += weight * (cell - seed) * (cell - seed).transpose();
        });
        if (total <= 0.0) return std::nullopt;
        const Point3 mean = sum / total;
        const Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> axes(products / total - mean * mean.transpose());
        const Point3 axis = axes.eigenvectors().col(2);
        direction = axis.dot(direction) < 0.0 ? -axis : axis;
        centre = seed + mean - mean.dot(direction) * direction;
    }
    const int steps = ceil_int((run.to - run.from).norm());
    for (int step = 0; step <= steps; ++step)
        run.strength += support_at(crown, run.from + (run.to - run.from) * step / steps, direction) / (steps + 1);
    constexpr double steepest_sine = 0.5;
    return std::abs(direction.z()) < steepest_sine ? std::optional(run) : std::nullopt;
}

}  // namespace

std::vector<Run> straight_runs(Volume crown) {
    std::vector<std::size_t> seeds;
    for (std::size_t offset = 1; offset + 1 < crown.values.size(); ++offset) {
        const float* value = &crown.values[offset];
        if (*value > seed_level && *value >= value[-1] && *value >= value[1]) seeds.push_back(offset);
    }
    std::ranges::stable_sort(seeds, std::greater(), [&](std::size_t offset) { return crown.values[offset]; });

    std::vector<Run> runs;
    for (const std::size_t offset : seeds) {
        if (crown.values[offset] <= seed_level) continue;
        const DataPoint cell = crown.grid.indices_of(offset);
        const std::optional<Run> run = grown(crown, {cell.trace, cell.line, cell.sample});
        if (!run) continue;
        runs.push_back(*run);
        visit_near(crown, *run, claim_radius_cells, 1.5,
                   [](const Point3&, float& value) { value = std::min(value, neutral_level); });
    }
    return runs;
}

}  // namespace sonde::pipes
