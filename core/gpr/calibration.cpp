#include "core/gpr/calibration.h"

#include <array>
#include <utility>

#include "core/base/error.h"
#include "core/gpr/radar_settings.h"

namespace sonde {
namespace {

// Calls `visit` with the key and the member of each fact that may be missing.
void for_each_optional(auto& facts, const auto& visit) {
    visit("time_window_ns", facts.header.time_window_ns);
    visit("trace_spacing_m", facts.header.trace_spacing_m);
    visit("line_spacing_m", facts.header.line_spacing_m);
    visit("antenna_mhz", facts.header.antenna_mhz);
    visit("permittivity", facts.header.permittivity);
    visit("direct_wave_sample", facts.direct_wave_sample);
    visit("focus_traces_per_sample", facts.focus_traces_per_sample);
}

void choose_velocity(Calibration& calibration, const SurveyFacts& facts, const Settings& settings) {
    if (const std::optional<double> permittivity = settings.find_number(setting::permittivity)) {
        calibration.set_velocity(light_m_per_ns / std::sqrt(*permittivity), VelocityOrigin::setting);
    } else if (facts.focus_traces_per_sample && facts.focused_at == calibration.focusing_scale()) {
        calibration.set_velocity(
            *facts.focus_traces_per_sample * calibration.trace_spacing_m / calibration.sample_interval_ns,
            VelocityOrigin::focusing);
    } else if (facts.header.permittivity) {
        calibration.set_velocity(light_m_per_ns / std::sqrt(*facts.header.permittivity), VelocityOrigin::header);
    }
}

// Time zero is when the direct wave arrives, by which time the pulse has already crossed the antenna's gap.
double direct_travel_ns(const Calibration& calibration) { return calibration.antenna_separation_m / light_m_per_ns; }

}  // namespace

Json to_json(const SurveyFacts& facts) {
    Json json{{"format", facts.header.format},      {"lines", facts.header.lines},
              {"traces", facts.header.traces},      {"samples", facts.header.samples},
              {"picture", facts.header.is_picture}, {"period_samples", facts.period_samples},
              {"focused_at", facts.focused_at},     {"line_delays_samples", facts.line_delays_samples}};
    for_each_optional(facts, [&](const char* key, const std::optional<double>& value) {
        if (value) json[key] = *value;
    });
    json["mark_traces"] = facts.mark_traces;
    if (const auto& area = facts.plot_area) json["plot_area"] = {area->left, area->top, area->right, area->bottom};
    return json;
}

SurveyFacts facts_from(const Json& json) {
    SurveyFacts facts{.header = {.format = json.at("format"),
                                 .lines = json.at("lines"),
                                 .traces = json.at("traces"),
                                 .samples = json.at("samples"),
                                 .is_picture = json.at("picture")},
                      .period_samples = json.at("period_samples"),
                      .line_delays_samples = json.at("line_delays_samples"),
                      .focused_at = json.value("focused_at", std::vector<double>()),
                      .mark_traces = json.value("mark_traces", std::vector<int>())};
    if (const auto area = json.find("plot_area"); area != json.end())
        facts.plot_area = Box{area->at(0), area->at(1), area->at(2), area->at(3)};
    for_each_optional(facts, [&](const char* key, std::optional<double>& value) {
        if (json.contains(key)) value = json[key].get<double>();
    });
    return facts;
}

double Calibration::line_delay(int line) const {
    return line < std::ssize(line_delays_samples) ? line_delays_samples[line] : 0.0;
}

const char* Calibration::velocity_origin_name() const {
    constexpr std::array names{"unknown", "setting", "focusing", "header", "picture", "cores"};
    return names.at(std::to_underlying(velocity_origin));
}

// Echoes that come too early to have crossed the gap get a negative depth, so that the mapping can be inverted.
double Calibration::depth(double sample) const {
    const double path_m = 0.5 * velocity_m_per_ns * (time_ns(sample) + direct_travel_ns(*this));
    const double half_gap_m = 0.5 * antenna_separation_m;
    return path_m > half_gap_m ? std::sqrt(squared(path_m) - squared(half_gap_m)) : path_m - half_gap_m;
}

double Calibration::sample_at_depth(double depth) const {
    const double half_gap_m = 0.5 * antenna_separation_m;
    const double path_m = depth > 0.0 ? std::hypot(depth, half_gap_m) : depth + half_gap_m;
    return sample_at_time(2.0 * path_m / velocity_m_per_ns - direct_travel_ns(*this));
}

Point3 Calibration::to_world(const DataPoint& point) const {
    return {point.trace * trace_spacing_m, point.line * line_spacing_m, depth(point.sample)};
}

DataPoint Calibration::to_data(const Point3& point) const {
    return {point.x() / trace_spacing_m, point.y() / line_spacing_m, sample_at_depth(point.z())};
}

std::string Calibration::describe_velocity() const {
    if (!is_metric) return "No scale: positions are in pixels";
    if (velocity_origin == VelocityOrigin::unknown) return "Velocity unknown";
    return std::format("Velocity {:.4f} m/ns (permittivity {:.1f}), from {}{}", velocity_m_per_ns, permittivity(),
                       velocity_origin == VelocityOrigin::focusing ? "" : "the ", velocity_origin_name());
}

Calibration uncalibrated(const SurveyFacts& facts) {
    return {.grid = facts.header.grid(), .period_samples = facts.period_samples};
}

Calibration calibrate_geometry(const SurveyFacts& facts, const Settings& settings, const std::string& name) {
    const RadarHeader& header = facts.header;
    Calibration calibration = uncalibrated(facts);
    const bool is_given_scale =
        settings.find_number(setting::trace_spacing_m) || settings.find_number(setting::time_window_ns);
    if (header.is_picture && header.lines == 1 && !is_given_scale) return calibration;

    std::vector<std::string_view> missing;
    const auto needed = [&](const Setting& wanted, std::optional<double> from_header) {
        const std::optional<double> value = settings.find_number(wanted).or_else([&] { return from_header; });
        if (!value) missing.emplace_back(wanted.name);
        return value.value_or(0.0);
    };
    calibration.is_metric = true;
    calibration.trace_spacing_m = needed(setting::trace_spacing_m, header.trace_spacing_m);
    calibration.sample_interval_ns = needed(setting::time_window_ns, header.time_window_ns) / header.samples;
    if (header.lines > 1) calibration.line_spacing_m = needed(setting::line_spacing_m, header.line_spacing_m);
    if (!missing.empty()) throw Error("{}: the file does not give its whole scale. Set {}.", name, joined(missing));

    // A header's antenna is free text, so it is believed only where the spectrum roughly agrees.
    const auto period_of = [&](double mhz) { return 1000.0 / mhz / calibration.sample_interval_ns; };
    if (const std::optional<double> mhz = settings.find_number(setting::antenna_mhz)) {
        calibration.period_samples = period_of(*mhz);
        if (calibration.period_samples < 2.0 || calibration.period_samples > header.samples) {
            throw Error(
                "{}: a {} MHz pulse cannot be held by {} samples of {} ns. Check antenna_mhz and time_window_ns.", name,
                *mhz, header.samples, calibration.sample_interval_ns);
        }
    } else if (header.antenna_mhz && std::abs(std::log2(period_of(*header.antenna_mhz) / facts.period_samples)) < 1.0) {
        calibration.period_samples = std::max(2.0, period_of(*header.antenna_mhz));
    }

    const std::optional<double> time_zero_ns = settings.find_number(setting::time_zero_ns);
    calibration.time_zero_sample =
        time_zero_ns ? *time_zero_ns / calibration.sample_interval_ns : facts.direct_wave_sample.value_or(0.0);
    if (calibration.time_zero_sample > header.samples - 2 || calibration.time_zero_sample < -header.samples) {
        throw Error("{}: time_zero_ns lies outside the trace.", name);
    }
    calibration.line_delays_samples = facts.line_delays_samples;
    calibration.antenna_separation_m = settings.number(setting::antenna_separation_m);
    choose_velocity(calibration, facts, settings);
    return calibration;
}

Calibration calibrate(const SurveyFacts& facts, const Settings& settings, const std::string& name) {
    Calibration calibration = calibrate_geometry(facts, settings, name);
    if (calibration.is_metric && calibration.velocity_origin == VelocityOrigin::unknown) {
        throw Error("{}: the data does not focus and the file gives no velocity. Set permittivity.", name);
    }
    if (calibration.antenna_separation_m > 0.0 &&
        calibration.depth(std::midpoint(calibration.time_zero_sample, calibration.grid.sample.last())) <= 0.0) {
        throw Error("{}: half of the record ends before an echo could cross a gap of {} m. Check antenna_separation_m.",
                    name, calibration.antenna_separation_m);
    }
    return calibration;
}

}  // namespace sonde
