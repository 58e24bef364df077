#include "core/gpr/processing/chain.h"

#include <numeric>

#include "core/gpr/processing/background.h"
#include "core/gpr/processing/filter.h"
#include "core/gpr/processing/focusing.h"
#include "core/gpr/processing/migration.h"
#include "core/gpr/radar_settings.h"

namespace sonde {
namespace {

Volume clean(const Volume& raw, const Calibration& calibration, const Settings& settings, Sampling sampling,
             const Progress& progress) {
    const int thinning = sampling == Sampling::compact ? std::max(1, floor_int(calibration.period_samples / 7.0)) : 1;
    const Axis output{floor_int((raw.samples() - 1 - calibration.time_zero_sample) / thinning) + 1,
                      calibration.time_zero_sample, static_cast<double>(thinning)};
    Volume volume = filtered(raw,
                             {.period_samples = calibration.period_samples,
                              .has_band_pass = settings.is_on(setting::band_pass),
                              .output = output,
                              .line_delays_samples = calibration.line_delays_samples},
                             progress);
    const double period_cells = calibration.period_samples / thinning;
    if (const std::string scope = settings.text(setting::background); scope != "off") {
        remove_background(volume, scope == "line" ? BackgroundScope::line : BackgroundScope::survey, period_cells);
    }
    if (settings.is_on(setting::gain)) apply_gain(volume, period_cells);
    return volume;
}

}  // namespace

bool needs_focusing(const SurveyFacts& facts, const Settings& settings, const std::string& name) {
    const Calibration calibration = calibrate_geometry(facts, settings, name);
    return calibration.is_metric && facts.focused_at != calibration.focusing_scale() &&
           calibration.velocity_origin != VelocityOrigin::setting;
}

Processed process_unscaled(const Volume& raw, const SurveyFacts& facts) {
    Processed result{.calibration = uncalibrated(facts),
                     .cleaned = filtered(raw, {.period_samples = facts.period_samples, .output = raw.grid.sample})};
    remove_background(result.cleaned, BackgroundScope::line, facts.period_samples);
    apply_gain(result.cleaned, facts.period_samples);
    result.envelope = envelope(result.cleaned);
    if (!facts.header.is_picture) return result;
    const auto mean = static_cast<float>(std::reduce(raw.values.begin(), raw.values.end(), 0.0) / raw.values.size());
    std::ranges::transform(raw.values, result.cleaned.values.begin(), [&](float value) { return value - mean; });
    return result;
}

Processed process(const Volume& raw, SurveyFacts& facts, const Settings& settings, Sampling sampling,
                  const std::string& name, const Progress& progress) {
    Processed result{.calibration = calibrate_geometry(facts, settings, name)};
    Calibration& calibration = result.calibration;
    if (!calibration.is_metric) return process_unscaled(raw, facts);
    result.cleaned = clean(raw, calibration, settings, sampling, progress.part(0.0, 0.3, "Filtering"));

    if (needs_focusing(facts, settings, name)) {
        // Always on the default chain, so that the velocity does not depend on how the data is being looked at.
        const Progress stage = progress.part(0.3, 0.5, "Focusing");
        const auto is_default = [&](const Setting* step) { return settings.text(*step) == step->fallback; };
        const bool can_reuse =
            sampling == Sampling::compact &&
            std::ranges::all_of(SettingList{&setting::background, &setting::gain, &setting::band_pass}, is_default);
        const Volume own = can_reuse ? Volume() : clean(raw, calibration, {}, Sampling::compact, stage.part(0.0, 0.0));
        const auto velocity = focusing_velocity_m_per_ns(can_reuse ? result.cleaned : own, calibration, stage);
        facts.focus_traces_per_sample = velocity.transform(
            [&](double m_per_ns) { return m_per_ns * calibration.sample_interval_ns / calibration.trace_spacing_m; });
        facts.focused_at = calibration.focusing_scale();
    }
    const std::string migration = settings.text(setting::migration);
    const bool needs_velocity = migration != "off" || sampling == Sampling::compact;
    calibration = (needs_velocity ? calibrate : calibrate_geometry)(facts, settings, name);

    const double trace_thinning = std::floor(calibration.wavelength_m() / 12.0 / calibration.trace_spacing_m);
    if (sampling == Sampling::compact && trace_thinning > 1.0) {
        const Grid& grid = result.cleaned.grid;
        result.cleaned = resampled(result.cleaned, {grid.line, grid.trace.with_step(trace_thinning), grid.sample});
    }
    if (migration == "off") {
        result.envelope = envelope(result.cleaned);
        return result;
    }
    Migrated migrated = migrate(result.cleaned, calibration, migration == "3d", progress.part(0.5, 1.0, "Migrating"));
    result.migrated = std::move(migrated.amplitude);
    result.envelope = std::move(migrated.envelope);
    return result;
}

}  // namespace sonde
