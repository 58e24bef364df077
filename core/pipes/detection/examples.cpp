#include "core/pipes/detection/examples.h"

#include "core/base/random.h"
#include "core/gpr/measure.h"
#include "core/gpr/radar_settings.h"
#include "core/pipes/label_volume.h"
#include "core/pipes/simulation/survey.h"

namespace sonde::pipes {
namespace {

// Raises the cells near a tube's top towards 1. `reach` scales the usual radius of the mark.
void mark_top(Volume& plane, const Tube& tube, double reach) {
    const Grid& grid = plane.grid;
    const bool is_volume = plane.lines() > 1;
    const double box_cells = tube.box ? (tube.box->right - tube.box->left) / grid.trace.step : 0.0;
    const Point3 radii =
        reach * (is_volume ? Point3(1.4, 1.2, 1.7) : Point3(std::clamp(0.16 * box_cells, 3.0, 7.0), 1.0, 2.6));
    Polyline top;
    for (const DataPoint& point : tube.top) {
        const Point3 cell(grid.trace.index_of(point.trace), grid.line.index_of(point.line),
                          grid.sample.index_of(point.sample));
        top.push_back(cell.cwiseQuotient(radii));
    }
    for (const Point3& point : evenly_spaced(top, 1.0)) {
        const Eigen::Array3i low = ((point.array() - 2.0) * radii.array()).ceil().cast<int>().max(0);
        const Eigen::Array3i high = ((point.array() + 2.0) * radii.array())
                                        .cast<int>()
                                        .min(Eigen::Array3i(plane.traces(), plane.lines(), plane.samples()) - 1);
        for (int line = low.y(); line <= high.y(); ++line) {
            for (int trace = low.x(); trace <= high.x(); ++trace) {
                for (int sample = low.z(); sample <= high.z(); ++sample) {
                    const double distance = nearest_on(top, Point3(trace, line, sample).cwiseQuotient(radii)).distance;
                    float& value = plane(line, trace, sample);
                    value = std::max(value, static_cast<float>(std::clamp(2.0 - 1.5 * distance, 0.0, 1.0)));
                }
            }
        }
    }
}

// `truth` places the diameters; the survey's own calibration may be wrong on purpose.
Example make_example(const Processed& survey, const Grid& grid, std::span<const Finding> findings, bool is_checked,
                     const Calibration& truth, double crown_reach) {
    constexpr double looked_at_reach = 4.0;
    Example example{features_of(survey, grid), Volume(grid), Volume(grid), Volume(grid),
                    Volume(grid, is_checked ? 1.0F : 0.0F)};
    Volume unreviewed(grid);
    Volume without_diameter(grid, truth.is_metric ? 0.0F : 1.0F);
    const double soft_edge_m = truth.wavelength_m() / 8.0;
    for (const Finding& finding : findings) {
        const Tube& tube = tube_of(finding);
        const bool is_proposed = finding.status == Status::proposed;
        if (is_proposed || !is_checked) mark_top(is_proposed ? unreviewed : example.known, tube, looked_at_reach);
        if (finding.status != Status::accepted) continue;
        mark_top(example.crown, tube, crown_reach);
        if (finding.label == rebar_label) mark_top(example.rebar, tube, 1.3);
        if (!truth.is_metric) continue;
        if (!tube.diameter_m) {
            mark_top(without_diameter, tube, looked_at_reach);
            continue;
        }
        const Pipe pipe = placed(tube, truth);
        visit_cells(pipe, grid, truth, soft_edge_m / 2.0, [&](std::size_t offset, double distance_m) {
            const double inside = std::min(1.0, 0.5 + (pipe.radius_m() - distance_m) / soft_edge_m);
            example.body.values[offset] = std::max(example.body.values[offset], static_cast<float>(inside));
            example.known.values[offset] = 1.0F;
        });
    }
    example.body_known = example.known;
    for (std::size_t index = 0; index < grid.size(); ++index) {
        float& known = example.known.values[index];
        known = std::max(known * (1.0F - unreviewed.values[index]), example.crown.values[index]);
        example.body_known.values[index] = known * (1.0F - without_diameter.values[index]);
    }
    return example;
}

}  // namespace

Example simulated_example(bool is_volume, std::uint64_t seed) {
    Random random(seed);
    const double draw = random.uniform();
    const SurveyKind kind = !is_volume    ? (draw < 0.4 ? SurveyKind::line : SurveyKind::picture)
                            : draw < 0.45 ? SurveyKind::array
                            : draw < 0.93 ? SurveyKind::grid
                                          : SurveyKind::slab;
    const SimulatedSurvey survey = simulate_survey({.kind = kind, .seed = random.seed(), .is_for_training = true});
    SurveyFacts facts = measure(survey.radargram);
    Settings settings;
    if (kind != SurveyKind::picture) {
        // The velocity is seldom known well.
        const double error = random.normal() * (random.chance(kind == SurveyKind::array ? 0.15 : 0.55) ? 0.6 : 0.06);
        settings.set(setting::permittivity, std::clamp(survey.calibration.permittivity() * std::exp(error), 2.0, 50.0));
        settings.set(setting::migration, !is_volume || random.chance(0.03) ? "off" : random.chance(0.1) ? "2d" : "3d");
        if (random.chance(0.1)) settings.set(setting::background, "line");
        if (random.chance(0.15)) facts.header.antenna_mhz.reset();
    }
    const Processed processed = process(survey.radargram.samples, facts, settings, Sampling::compact, "simulation");
    return make_example(processed, working_grid(processed), survey.truth, true, survey.calibration,
                        1.0 + survey.raggedness);
}

Example reviewed_example(const ReviewedSurvey& survey, std::uint64_t seed) {
    Random random(seed);
    Grid grid = working_grid(survey.processed);
    const bool is_volume = grid.line.count > 1;
    const double stretch = is_volume ? 1.1 : 1.6;
    grid.trace = grid.trace.with_step(grid.trace.step * random.log_uniform(1.0 / stretch, stretch));
    grid.sample = grid.sample.with_step(grid.sample.step * random.log_uniform(0.85, 1.18));

    std::vector<const Tube*> decided;
    for (const Finding& finding : survey.findings) {
        if (finding.status != Status::proposed) decided.push_back(&tube_of(finding));
    }
    DataPoint centre = grid.at(random.uniform() * grid.line.count, random.uniform() * grid.trace.count, 0.0);
    if (!decided.empty() && (!survey.is_checked || random.chance(0.7))) {
        const Calibration& calibration = survey.processed.calibration;
        const Tube& tube = *decided[random.integer(0, static_cast<int>(decided.size()) - 1)];
        const Polyline top = evenly_spaced(placed(tube, calibration).top, calibration.wavelength_m());
        centre = calibration.to_data(top[random.integer(0, static_cast<int>(top.size()) - 1)]);
    }
    const auto around = [](const Axis& axis, double position, int length) {
        return axis.part(std::clamp(axis.nearest(position) - length / 2, 0, std::max(0, axis.count - length)), length);
    };
    grid.line = around(grid.line, centre.line, 40);
    grid.trace = around(grid.trace, centre.trace, is_volume ? 84 : 400);
    return make_example(survey.processed, grid, survey.findings, survey.is_checked, survey.processed.calibration, 1.0);
}

}  // namespace sonde::pipes
