#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/json.h"
#include "core/base/settings.h"
#include "core/gpr/radargram.h"

namespace sonde {

inline constexpr double light_m_per_ns = 0.299792458;

// Along from the first trace, across from the first line, and depth: metres, or a picture's columns and rows.
using Point3 = Eigen::Vector3d;

// What a source's files say and what was measured on its samples. All of it is in the file's own indices, so it stays
// true whatever the settings, and places can be worked out without reading the data again.
struct SurveyFacts {
    RadarHeader header;
    double period_samples = 8.0;
    std::optional<double> direct_wave_sample;
    std::vector<double> line_delays_samples;        // Each line's direct wave against the survey's.
    std::vector<double> focused_at;                 // The `focusing_scale` that focusing was last tried with.
    std::optional<double> focus_traces_per_sample;  // The velocity at which the data focuses, if it does.
    std::optional<Box> plot_area;                   // A picture's data, inside its axes and margins.
    std::vector<int> mark_traces;
};

[[nodiscard]] Json to_json(const SurveyFacts& facts);
[[nodiscard]] SurveyFacts facts_from(const Json& json);

enum class VelocityOrigin : std::uint8_t { unknown, setting, focusing, header, picture, cores };

// Takes the file's indices to metres and back. Without `is_metric` a place is its trace and sample.
struct Calibration {
    bool is_metric = false;
    Grid grid;
    double trace_spacing_m = 1.0;
    double line_spacing_m = 1.0;
    double sample_interval_ns = 1.0;
    double time_zero_sample = 0.0;
    double period_samples = 8.0;
    double antenna_separation_m = 0.0;
    double velocity_m_per_ns = 2.0;
    VelocityOrigin velocity_origin = VelocityOrigin::unknown;
    std::vector<double> line_delays_samples;

    [[nodiscard]] const char* unit() const { return is_metric ? "m" : "px"; }
    [[nodiscard]] bool is_volume() const { return grid.line.count > 1; }
    [[nodiscard]] double period_ns() const { return period_samples * sample_interval_ns; }
    [[nodiscard]] double wavelength_m() const { return velocity_m_per_ns * period_ns(); }
    [[nodiscard]] double permittivity() const { return squared(light_m_per_ns / velocity_m_per_ns); }
    [[nodiscard]] double line_delay(int line) const;
    [[nodiscard]] const char* velocity_origin_name() const;
    void set_velocity(double m_per_ns, VelocityOrigin origin) {
        velocity_m_per_ns = m_per_ns;
        velocity_origin = origin;
    }

    // All that focusing depends on. Its result holds only while these stay the same.
    [[nodiscard]] std::vector<double> focusing_scale() const {
        return {trace_spacing_m, line_spacing_m, sample_interval_ns, time_zero_sample, period_samples};
    }

    // Two-way time after time zero.
    [[nodiscard]] double time_ns(double sample) const { return (sample - time_zero_sample) * sample_interval_ns; }
    [[nodiscard]] double sample_at_time(double time_ns) const {
        return time_zero_sample + time_ns / sample_interval_ns;
    }
    [[nodiscard]] double depth(double sample) const;
    [[nodiscard]] double sample_at_depth(double depth) const;
    [[nodiscard]] Point3 to_world(const DataPoint& point) const;
    [[nodiscard]] DataPoint to_data(const Point3& point) const;

    // One sentence for the window and for exports: the velocity and where it came from.
    [[nodiscard]] std::string describe_velocity() const;
};

// The calibration of data that has no scale: traces and samples stand for themselves.
[[nodiscard]] Calibration uncalibrated(const SurveyFacts& facts);

// Everything but the velocity, which stays unknown if nothing gives it. A missing spacing or time window is an Error
// that names the setting; only a picture may lack both.
[[nodiscard]] Calibration calibrate_geometry(const SurveyFacts& facts, const Settings& settings,
                                             const std::string& name);

// The same, and an unknown velocity is an Error too.
[[nodiscard]] Calibration calibrate(const SurveyFacts& facts, const Settings& settings, const std::string& name);

}  // namespace sonde
