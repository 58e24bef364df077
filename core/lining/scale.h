#pragma once

#include <string>
#include <vector>

#include "core/gpr/calibration.h"
#include "core/lining/tables.h"

namespace sonde::lining {

// Takes a line's traces and samples to chainage and thickness. Unless it `is_metric`, they stand for themselves.
struct Scale {
    Calibration radar;
    Box area;  // The traces and samples that hold data, both ends included.
    bool is_picture = false;
    bool is_gap_assumed = false;
    bool has_times = false;  // False for a picture without a time axis.
    // Chainage is linear between these, and goes on beyond them as it ended. Empty if distance is unknown.
    std::vector<Mark> ties;
    bool is_by_marks = false;
    bool lacks_marks = false;  // Their spacing is given, but the file has fewer than two.
    const Position* position = nullptr;

    [[nodiscard]] bool has_depth() const { return radar.velocity_origin != VelocityOrigin::unknown; }
    [[nodiscard]] bool is_metric() const { return has_depth() && !ties.empty(); }
    [[nodiscard]] const char* unit() const { return is_metric() ? "m" : "px"; }
    // False if both name an alignment, such as a bore, and the names differ.
    [[nodiscard]] bool may_hold(const Chainage& place) const;
    [[nodiscard]] Interval traces() const { return {nearest_int(area.left), nearest_int(area.right) + 1}; }

    // These four need only the distance.
    [[nodiscard]] std::pair<double, double> extent_m() const {
        return std::minmax({chainage_m(area.left), chainage_m(area.right)});
    }
    [[nodiscard]] double chainage_m(double trace) const;
    [[nodiscard]] double trace_at_chainage(double chainage_m) const;
    [[nodiscard]] std::string spell(double chainage_m, int decimals = 1) const;

    // From the first trace.
    [[nodiscard]] double along(double trace) const;
    [[nodiscard]] double trace_at(double along) const;
    [[nodiscard]] double depth(double sample) const { return is_metric() ? radar.depth(sample) : sample; }
    [[nodiscard]] double sample_at(double depth) const { return is_metric() ? radar.sample_at_depth(depth) : depth; }

    // What to set to make it metric. Empty if it is.
    [[nodiscard]] std::string missing() const;

    // For the window and for exports: the velocity, its origin, and what was assumed.
    [[nodiscard]] std::string describe() const;
};

// From the file and the settings, but not the cores, which need the curve. `name` is the source's.
[[nodiscard]] Scale scale_of(const SurveyFacts& facts, const Settings& settings, const std::string& name);

}  // namespace sonde::lining
