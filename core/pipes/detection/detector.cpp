#include "core/pipes/detection/detector.h"

#include "core/gpr/radar_settings.h"
#include "core/pipes/detection/diameter.h"
#include "core/pipes/detection/ensemble.h"
#include "core/pipes/detection/tracing.h"

namespace sonde::pipes {
namespace {

constexpr double deepest_rebar_m = 0.6;
constexpr double widest_mesh_m = 0.6;

Point3 middle_of(const Pipe& pipe) { return 0.5 * (pipe.top.front() + pipe.top.back()); }

// In plan. A single section crosses its pipes at a right angle, as far as it can tell.
Eigen::Vector2d normal_of(const Pipe& pipe) {
    const Point3 span = pipe.top.back() - pipe.top.front();
    return pipe.top.size() > 1 ? Eigen::Vector2d(span.y(), -span.x()).normalized() : Eigen::Vector2d::UnitX();
}

}  // namespace

Settings settings_for_detection(Settings settings) {
    if (settings.text(setting::background) == "off") settings.set(setting::background, "");
    return settings.set(setting::gain, "on").set(setting::band_pass, "on");
}

void label_meshes(std::vector<Pipe>& pipes, double wavelength_m) {
    constexpr std::size_t least_bars = 4;
    for (const Pipe& first : pipes) {
        if (middle_of(first).z() > deepest_rebar_m) continue;
        std::vector<std::pair<double, Pipe*>> row;
        for (Pipe& other : pipes) {
            const Point3 apart = middle_of(other) - middle_of(first);
            const double offset_m = apart.head<2>().dot(normal_of(first));
            if (std::abs(normal_of(other).dot(normal_of(first))) > 0.97 && std::abs(apart.z()) < 0.7 * wavelength_m &&
                offset_m >= 0.0 && offset_m <= least_bars * widest_mesh_m) {
                row.emplace_back(offset_m, &other);
            }
        }
        if (row.size() < least_bars) continue;
        std::ranges::sort(row);
        row.resize(least_bars);
        const double spacing_m = row.back().first / (least_bars - 1);
        const auto is_uneven = [&](const auto& one, const auto& next) {
            return std::abs(next.first - one.first - spacing_m) > 0.25 * spacing_m;
        };
        if (spacing_m > widest_mesh_m || std::ranges::adjacent_find(row, is_uneven) != row.end()) continue;
        for (Pipe* bar : row | std::views::values) bar->label = rebar_label;
    }
}

Detection detect(Model& model, const Processed& survey, const Settings& settings, const Progress& progress) {
    const Calibration& calibration = survey.calibration;
    const Prediction prediction =
        predict_survey(model, survey, settings.is_on(setting::gating), progress.part(0.0, 0.95, "Detecting"));
    Detection result{.pipes = calibration.is_volume() ? trace_pipes(prediction.crown, calibration)
                                                      : find_apexes(prediction.crown, prediction.rebar, calibration)};
    std::ranges::stable_sort(result.pipes, std::greater(), &Pipe::confidence);
    result.score = result.pipes.empty() ? std::min(0.05, prediction.strongest_region) : result.pipes.front().confidence;
    std::erase_if(result.pipes,
                  [&](const Pipe& pipe) { return pipe.confidence < settings.number(setting::pipe_threshold); });
    if (!calibration.is_metric) return result;

    for (Pipe& pipe : result.pipes) {
        pipe.diameter_m = estimate_diameter_m(pipe, prediction.body, calibration);
        pipe.label = pipe_label;
    }
    label_meshes(result.pipes, calibration.wavelength_m());
    result.voxels = Mask(prediction.body.grid);
    std::ranges::transform(prediction.body.values, result.voxels.values.begin(),
                           [](float value) { return value > 0.5F ? 255 : 0; });
    return result;
}

}  // namespace sonde::pipes
