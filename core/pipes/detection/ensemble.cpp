#include "core/pipes/detection/ensemble.h"

namespace sonde::pipes {
namespace {

constexpr double widest_array_wavelengths = 0.55;

// Half a turn in plan, which for a section is a mirror.
void turn_around(Volume& volume) {
    std::ranges::reverse(volume.values);
    for (auto trace = volume.values.begin(); trace != volume.values.end(); trace += volume.samples())
        std::reverse(trace, trace + volume.samples());
}

}  // namespace

Prediction predict_survey(Model& model, const Processed& survey, bool is_gated, const Progress& progress) {
    const Calibration& calibration = survey.calibration;
    const Grid grid = working_grid(survey);
    if (calibration.is_volume() && calibration.line_spacing_m < widest_array_wavelengths * calibration.wavelength_m()) {
        return model.predict(features_of(survey, grid), is_gated, progress);
    }
    const bool is_scale_sure = calibration.is_metric && !calibration.is_volume();
    const std::vector<double> stretches = is_scale_sure ? std::vector{1.0} : std::vector{0.8, 1.0, 1.25};
    const int looks = 2 * static_cast<int>(stretches.size());
    Prediction mean{Volume(grid), Volume(grid), calibration.is_volume() ? Volume() : Volume(grid)};
    for (int look = 0; look < looks; ++look) {
        const double stretch = stretches[look / 2];
        const bool is_turned = look % 2 == 1;
        // In a volume the doubt is about the velocity, which leaves time as it is.
        const Axis samples = calibration.is_volume() ? grid.sample : grid.sample.with_step(stretch * grid.sample.step);
        Features features = features_of(survey, {grid.line, grid.trace.with_step(stretch * grid.trace.step), samples});
        if (is_turned) std::ranges::for_each(features, turn_around);
        Prediction own = model.predict(features, is_gated, progress.step(look, looks));
        for (const auto plane : {&Prediction::body, &Prediction::crown, &Prediction::rebar}) {
            std::vector<float>& sums = (mean.*plane).values;
            if (sums.empty()) continue;
            if (is_turned) turn_around(own.*plane);
            std::ranges::transform(sums, resampled(own.*plane, grid).values, sums.begin(),
                                   [&](float sum, float value) { return sum + value / looks; });
        }
        mean.strongest_region += own.strongest_region / looks;
    }
    return mean;
}

}  // namespace sonde::pipes
