#include "core/lining/detection/examples.h"

#include "core/gpr/measure.h"
#include "core/gpr/processing/background.h"
#include "core/gpr/simulation/noise.h"
#include "core/lining/detection/features.h"
#include "core/lining/labels.h"
#include "core/lining/lining_settings.h"
#include "core/lining/profile.h"
#include "core/review/horizons.h"

namespace sonde::lining {
namespace {

constexpr int example_columns = 176;
constexpr int known_plane = box_labels.size();

// A window whose depths are stretched by another factor in each column, which bends every echo but not the surface.
struct Window {
    Grid grid;
    std::vector<float> bend;
    Volume samples;

    [[nodiscard]] double row_of(double sample, int column) const { return grid.sample.index_of(sample) * bend[column]; }
};

Window cut_window(const Line& line, const Grid& grid, double bending, Random& random) {
    const double scale = random.log_uniform(14.0, 80.0);
    Window window{grid, smoothed(series_noise(grid.trace.count, scale, random), scale / 4.0), window_of(line, grid)};
    for (float& factor : window.bend) factor = static_cast<float>(std::exp(bending * factor));
    if (bending == 0.0) return window;
    for (int column = 0; column < grid.trace.count; ++column) {
        const Axis rows{working_rows, grid.sample.origin, grid.sample.step / window.bend[column]};
        std::ranges::copy(window_of(line, {grid.line, grid.trace.part(column, 1), rows}).values,
                          &window.samples(0, column, 0));
    }
    return window;
}

// Noise, uneven strength, and the ghost of the window's own mirror image, which is clutter of a real kind.
void clutter(Volume& samples, Random& random) {
    const Volume original = samples;
    const float level = mean_amplitude(samples);
    const double hiss = random.chance(0.5) ? level * random.uniform(0.0, 0.6) : 0.0;
    const double patchiness = random.uniform(0.0, 0.4);
    const double ghost = random.chance(0.3) ? random.uniform(-0.4, 0.4) : 0.0;
    const double tilt = random.uniform(-0.7, 0.7);
    const Volume noise = smooth_noise({{1}, {samples.traces()}, {samples.samples()}}, 1.0,
                                      random.log_uniform(1.0, 12.0), random.uniform(1.0, 3.5), random);
    const Volume strength = smooth_noise(noise.grid, 1.0, random.uniform(8.0, 40.0), 30.0, random);
    for (int column = 0; column < samples.traces(); ++column) {
        for (int row = 0; row < samples.samples(); ++row) {
            const double gain =
                std::exp(patchiness * strength(0, column, row) + tilt * (1.0 * row / working_rows - 0.5));
            samples(0, column, row) =
                static_cast<float>(gain * original(0, column, row) + hiss * noise(0, column, row) +
                                   ghost * original(0, samples.traces() - 1 - column, row));
        }
    }
}

Example label(Window window, bool is_picture, std::span<const Finding> findings, bool are_boxes_complete) {
    const Grid& grid = window.grid;
    Example example{features_of(std::move(window.samples), is_picture),
                    {},
                    Volume({{known_plane + 1}, {grid.trace.count}, {working_rows}})};
    const Profile profile = profile_of(findings, ceil_int(grid.trace.last()) + 2);
    for (int column = 0; column < grid.trace.count; ++column) {
        const Pick pick = pick_at(profile, grid.trace.at(column));
        const double row = window.row_of(pick.sample, column);
        example.rows.push_back(pick.status == Status::accepted && row < working_rows - 2 ? row : -1.0);
        std::ranges::fill(example.flaws.trace(known_plane, column), are_boxes_complete ? 1.0F : 0.0F);
    }
    for (const Finding& finding : findings) {
        const Box* box = std::get_if<Box>(&finding.shape);
        const auto plane = static_cast<int>(std::ranges::find(box_labels, finding.label) - box_labels.begin());
        if (box == nullptr || plane == known_plane) continue;
        const int last = std::min(grid.trace.count - 1, nearest_int(grid.trace.index_of(box->right)));
        for (int column = std::max(0, nearest_int(grid.trace.index_of(box->left))); column <= last; ++column) {
            std::ranges::fill(example.flaws.trace(known_plane, column),
                              finding.status == Status::proposed ? 0.0F : 1.0F);
            const int bottom = std::min(working_rows - 1, nearest_int(window.row_of(box->bottom, column)));
            for (int row = std::max(0, nearest_int(window.row_of(box->top, column))); row <= bottom; ++row)
                example.flaws(plane, column, row) += finding.status == Status::accepted ? 1.0F : 0.0F;
        }
    }
    for (float& value : example.flaws.values) value = std::min(value, 1.0F);
    return example;
}

Axis random_part(const Axis& columns, Random& random) {
    return columns.part(random.integer(0, std::max(0, columns.count - example_columns)), example_columns);
}

// Gained and clipped, with the lining in its upper part. People draw along the top of an echo, not through it.
Example picture_example(Line line, std::vector<Finding> truth, Random& random) {
    const double period_cells = line.period_samples / line.echoes.grid.sample.step;
    if (random.chance(0.6)) remove_background(line.echoes, BackgroundScope::line, period_cells);
    apply_gain(line.echoes, period_cells * random.uniform(0.7, 2.0));
    const auto clip = static_cast<float>(mean_amplitude(line.echoes) * random.log_uniform(1.5, 6.0));
    for (float& value : line.echoes.values) value = std::clamp(value, -clip, clip);
    std::vector<HorizonPoint>& curve = std::get<Horizon>(truth.front().shape).points;
    const double deepest = std::ranges::max(curve, {}, &HorizonPoint::sample).sample - line.working.sample.origin;
    for (HorizonPoint& point : curve) point.sample -= 0.5 * line.period_samples;
    const double height = std::min(deepest * random.uniform(1.3, 2.4),
                                   1.05 * (line.echoes.grid.sample.last() - line.working.sample.origin));
    const Grid grid{{1},
                    random_part(line.echoes.grid.trace.with_step(random.uniform(0.85, 1.4)), random),
                    {working_rows, line.working.sample.origin, height / working_rows}};
    Window window = cut_window(line, grid, random.uniform(0.0, 0.12), random);
    clutter(window.samples, random);
    return label(std::move(window), true, truth, true);
}

}  // namespace

Example simulated_example(const SimulatedLine& simulated, std::uint64_t seed) {
    Random random(seed);
    const bool is_picture = random.chance(0.15);
    Radargram radargram = simulated.radargram;
    if (random.chance(is_picture ? 0.8 : 0.45)) radargram = as_recorded(simulated, random.uniform(), random);
    if (random.chance(0.5))
        std::ranges::transform(radargram.samples.values, radargram.samples.values.begin(), std::negate());
    // The stated frequency is seldom the pulse's, and may be missing.
    const double mhz = radargram.header.antenna_mhz.value_or(0.0) * std::exp(0.1 * random.normal());
    radargram.header.antenna_mhz = random.chance(0.8) ? std::optional(mhz) : std::nullopt;
    const Scale scale =
        scale_of(measure(radargram), Settings().set(setting::antenna_separation_m, simulated.antenna_separation_m), "");
    Line line = line_of(radargram.samples, scale, Depth::whole);
    std::vector<Finding> truth = truth_of(simulated, scale.radar);
    if (is_picture) return picture_example(std::move(line), std::move(truth), random);
    Grid grid = line.working;
    grid.trace = random_part(grid.trace.with_step(grid.trace.step * random.log_uniform(0.88, 1.14)), random);
    return label(cut_window(line, grid, 0.0, random), false, truth, true);
}

Example reviewed_example(const ReviewedLine& reviewed, std::uint64_t seed) {
    Random random(seed);
    const Line& line = reviewed.line;
    std::vector<Interval> decided;
    bool has_boxes = false;
    for (const Finding& finding : reviewed.findings) {
        if (finding.status == Status::proposed) continue;
        has_boxes = has_boxes || horizon_of(finding) == nullptr;
        decided.push_back(traces_of(finding.shape));
    }
    const double freedom = line.is_picture ? 1.0 : 0.4;
    const auto stretch = [&](double most) { return std::pow(random.log_uniform(1.0 / most, most), freedom); };
    Grid grid = line.working;
    grid.trace = grid.trace.with_step(grid.trace.step * stretch(1.45));
    grid.sample.step *= stretch(1.14);
    grid.sample.origin += freedom * random.uniform(-1.0, 3.0) * grid.sample.step;
    const Interval near =
        decided.empty() ? Interval() : decided[random.integer(0, static_cast<int>(decided.size()) - 1)];
    const int middle = grid.trace.nearest(random.uniform(near.first, near.end));
    grid.trace = grid.trace.part(
        std::clamp(middle - example_columns / 2, 0, std::max(0, grid.trace.count - example_columns)), example_columns);

    Window window = cut_window(line, grid, random.chance(0.6) ? freedom * random.uniform(0.0, 0.14) : 0.0, random);
    if (line.is_picture) clutter(window.samples, random);
    if (random.chance(0.25))
        std::ranges::transform(window.samples.values, window.samples.values.begin(), std::negate());
    // A line drawn on a picture says nothing of its voids.
    return label(std::move(window), line.is_picture, reviewed.findings,
                 reviewed.is_checked && (has_boxes || !line.is_picture));
}

}  // namespace sonde::lining
