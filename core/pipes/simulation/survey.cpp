#include "core/pipes/simulation/survey.h"

#include "core/gpr/processing/background.h"
#include "core/gpr/simulation/instrument.h"
#include "core/pipes/simulation/site.h"

namespace sonde::pipes {
namespace {

constexpr double samples_per_period = 9.0;

// A usual job: a 30-channel array or a grid of lines over about 20 m of street, 2 to 3 m deep.
Calibration usual_layout(SurveyKind kind, Random& random) {
    const double period_ns = 1000.0 / (kind == SurveyKind::slab ? 1600.0 : 50.0 * random.integer(7, 11));
    Calibration layout{.sample_interval_ns = period_ns / samples_per_period,
                       .velocity_m_per_ns = light_m_per_ns / std::sqrt(random.uniform(5.0, 12.0))};
    const bool is_slab = kind == SurveyKind::slab;
    layout.trace_spacing_m = is_slab ? 0.01 : 0.05;
    layout.line_spacing_m = kind == SurveyKind::array ? 0.08 : is_slab ? 0.05 : 0.25;
    layout.grid.line.count = kind == SurveyKind::line || kind == SurveyKind::picture ? 1 : 30;
    layout.grid.trace.count = kind == SurveyKind::array ? 400 : 200;
    layout.grid.sample.count = nearest_int(samples_per_period * (is_slab ? 14.0 : 22.0));
    return layout;
}

// Sized in wavelengths, as the networks see it.
Calibration training_layout(SurveyKind kind, Random& random) {
    const double mhz = kind == SurveyKind::slab ? random.uniform(900.0, 2600.0) : random.log_uniform(250.0, 750.0);
    Calibration layout{.sample_interval_ns = 1000.0 / mhz / samples_per_period,
                       .period_samples = samples_per_period,
                       .velocity_m_per_ns = light_m_per_ns / std::sqrt(random.log_uniform(4.0, 22.0))};
    const bool is_flat = kind == SurveyKind::line || kind == SurveyKind::picture;
    const double traces_per_wavelength = kind == SurveyKind::picture ? random.log_uniform(5.0, 45.0)
                                         : is_flat                   ? random.log_uniform(3.0, 14.0)
                                                                     : random.uniform(3.0, 5.5);
    const double line_wavelengths = kind == SurveyKind::array ? random.uniform(0.22, 0.55)
                                    : random.chance(0.85)     ? random.uniform(0.55, 1.5)
                                                              : random.uniform(1.5, 3.0);
    layout.trace_spacing_m = layout.wavelength_m() / traces_per_wavelength;
    layout.line_spacing_m = is_flat ? 1.0 : layout.wavelength_m() * line_wavelengths;
    const int coarse_lines = nearest_int(random.uniform(18.0, 28.0) / line_wavelengths);
    layout.grid.line.count = is_flat ? 1 : kind == SurveyKind::array ? random.integer(16, 32) : coarse_lines;
    layout.grid.trace.count = kind == SurveyKind::picture
                                  ? random.integer(90, 300)
                                  : nearest_int(traces_per_wavelength * (is_flat ? 30.0 : 28.0));
    layout.grid.sample.count = nearest_int(
        samples_per_period * random.uniform(kind == SurveyKind::picture ? 11.0 : 15.0, is_flat ? 26.0 : 22.0));
    return layout;
}

void set_difficulty(Site& site, const SurveyRequest& request) {
    Random& random = site.random;
    if (!request.is_for_training) {
        site.roughness = random.uniform(0.2, 0.6);
        return;
    }
    const bool is_coarse = request.kind == SurveyKind::grid;
    site.roughness = random.uniform(is_coarse ? 0.3 : 0.0, is_coarse ? 1.3 : 1.0);
    site.faintest_pipe = site.calibration.is_volume() ? 1.6 : 2.2;
    site.strongest_pipe = is_coarse && random.chance(0.6) ? 6.0 : 25.0;
    if (site.calibration.is_volume() && request.kind != SurveyKind::slab && random.chance(is_coarse ? 0.7 : 0.12)) {
        site.raggedness = random.uniform(0.4, 1.0);
        site.faintest_pipe = 1.7;
        site.strongest_pipe = 8.0;
    }
    // Nearly uniform ground, as in a test pit or a full-wave model.
    if (!site.calibration.is_volume() && random.chance(0.3)) {
        site.faintest_pipe = random.log_uniform(5.0, 40.0);
        site.strongest_pipe = 6.0 * site.faintest_pipe;
        site.roughness *= 0.4;
    }
}

// As radar software exports a section: perhaps without its background and its top, clipped to 8 bits, with marks.
void turn_into_picture(SimulatedSurvey& survey, Random& random) {
    Volume& picture = survey.radargram.samples;
    const double period = survey.calibration.period_samples;
    if (random.chance(0.4)) remove_background(picture, BackgroundScope::line, period);
    const int first_row =
        random.chance(0.35) ? 0 : nearest_int(survey.calibration.time_zero_sample + random.uniform(0.0, 2.0) * period);
    picture = resampled(
        picture, {picture.grid.line, picture.grid.trace, picture.grid.sample.part(first_row, picture.samples())});
    picture.grid.sample.origin = 0.0;
    if (random.chance(0.5)) {
        const Grid stacked{picture.grid.line, picture.grid.trace.with_step(random.uniform(1.3, 3.0)),
                           picture.grid.sample};
        picture = resampled(resampled(picture, stacked), picture.grid);
    }
    const double grey_per_unit = 128.0 / (mean_amplitude(picture) * random.log_uniform(2.0, 30.0));
    for (float& value : picture.values) value = std::round(std::clamp(128.0 + grey_per_unit * value, 0.0, 255.0));
    if (random.chance(0.4)) {
        const int length = random.integer(8, picture.samples() / 4);
        const int spacing = random.integer(50, 130);
        const float shade = random.chance(0.8) ? 255.0F : 0.0F;
        for (int column = random.integer(0, spacing); column < picture.traces(); column += spacing) {
            std::fill_n(&picture(0, column, 0), length, shade);
        }
    }
    for (Finding& finding : survey.truth) {
        tube_of(finding).top.front().sample -= first_row;
        tube_of(finding).diameter_m.reset();
    }
    std::erase_if(survey.truth, [](const Finding& finding) { return tube_of(finding).top.front().sample < 0.0; });
    survey.radargram.header = {
        .format = "PNG", .traces = picture.traces(), .samples = picture.samples(), .is_picture = true};
    survey.calibration = {.grid = picture.grid, .period_samples = period};
}

void resample_in_time(SimulatedSurvey& survey, int samples) {
    Calibration& calibration = survey.calibration;
    const double step = 1.0 * calibration.grid.sample.count / samples;
    Volume& volume = survey.radargram.samples;
    volume = resampled(volume, {volume.grid.line, volume.grid.trace, {samples, 0.0, step}});
    volume.grid.sample = calibration.grid.sample = {samples};
    calibration.sample_interval_ns *= step;
    calibration.time_zero_sample /= step;
    calibration.period_samples /= step;
}

}  // namespace

SimulatedSurvey simulate_survey(const SurveyRequest& request) {
    // Training and ordinary surveys never share a seed, so no ordinary seed has been trained on.
    Site site{.random = Random(2 * request.seed + (request.is_for_training ? 1 : 0))};
    Random& random = site.random;
    Calibration& layout = site.calibration =
        (request.is_for_training ? training_layout : usual_layout)(request.kind, random);
    layout.is_metric = true;
    layout.velocity_origin = VelocityOrigin::setting;
    layout.period_samples = samples_per_period;
    layout.time_zero_sample = samples_per_period * random.uniform(1.5, 2.5);
    if (layout.is_volume()) layout.grid.line.count = request.lines.value_or(layout.grid.line.count);
    layout.grid.trace.count = request.traces.value_or(layout.grid.trace.count);
    set_difficulty(site, request);

    const double length_wavelengths = site.extent_m().x() / site.wavelength_m();
    if (request.kind == SurveyKind::slab) {
        add_mesh(site, true);
    } else {
        const int usual_count = std::max(2, nearest_int(site.extent_m().x() / 6.0 * random.uniform(0.7, 1.3)));
        const int most = layout.is_volume() ? 3 : std::clamp(nearest_int(length_wavelengths / 5.0), 2, 5);
        add_pipes(site, !request.is_for_training ? request.pipes.value_or(usual_count)
                        : random.chance(0.12)    ? 0
                                                 : random.integer(1, most));
        if (random.chance(0.12)) add_mesh(site, false);
    }
    add_clutter(site);
    Volume response(layout.grid);
    add_soil(site, response);
    const Beam beam{.least_cosine = random.uniform(0.3, 0.6), .sharpness = random.uniform(0.9, 2.2)};
    add_echoes(response, layout, site.bodies, beam);
    const Instrument instrument{.roughness = site.roughness,
                                .line_slip_m = request.kind == SurveyKind::grid
                                                   ? site.raggedness * random.uniform(0.0, 0.45) * site.wavelength_m()
                                                   : 0.0,
                                .is_array = request.kind == SurveyKind::array,
                                .has_ground_loss = request.kind != SurveyKind::picture};
    SimulatedSurvey survey{.radargram = {.samples = record(response, layout, instrument, random)},
                           .calibration = layout,
                           .raggedness = site.raggedness};
    if (request.samples && request.kind != SurveyKind::picture) resample_in_time(survey, *request.samples);

    const Grid& grid = survey.calibration.grid;
    survey.radargram.header = {.format = "TIFF volume",
                               .lines = grid.line.count,
                               .traces = grid.trace.count,
                               .samples = grid.sample.count,
                               .time_window_ns = grid.sample.count * survey.calibration.sample_interval_ns,
                               .trace_spacing_m = layout.trace_spacing_m,
                               .line_spacing_m = layout.line_spacing_m,
                               .antenna_mhz = 1000.0 / layout.period_ns(),
                               .permittivity = layout.permittivity()};
    for (const Pipe& pipe : site.pipes) {
        if (const std::optional<Pipe> part = surveyed_part(pipe, site)) {
            survey.truth.push_back(finding_from(*part, survey.calibration));
            survey.truth.back().status = Status::accepted;
        }
    }
    if (request.kind == SurveyKind::picture) turn_into_picture(survey, random);
    return survey;
}

}  // namespace sonde::pipes
