#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/lining/chainage.h"
#include "core/lining/ring.h"

// The lists that an inspector gives, read from the text of their settings. A bad row is an Error that quotes it.
namespace sonde::lining {

struct Mark {
    double trace = 0.0;
    Chainage chainage;
};

// In order of trace. Their chainages all rise or all fall.
[[nodiscard]] std::vector<Mark> marks_in(std::string_view text);

struct Core {
    std::string place;            // As typed.
    std::optional<double> trace;  // Where it is given as "#120" rather than by chainage.
    Chainage chainage;
    double thickness_m = 0.0;
    const Position* position = nullptr;
};

[[nodiscard]] std::vector<Core> cores_in(std::string_view text);

// A pixel of a picture whose place is known, such as a tick on each axis.
struct KnownPoint {
    Mark along;
    double row = 0.0;
    double down = 0.0;  // Depth in metres, or two-way time.
    bool is_time = false;
};

// None, or two that differ in every coordinate.
[[nodiscard]] std::vector<KnownPoint> known_points_in(std::string_view text);

struct DesignRange {
    Chainage from;  // The lower end.
    double to_m = 0.0;
    double thickness_m = 0.0;
    std::optional<double> invert_m;
    std::optional<double> arch_spacing_m;
};

// In order of chainage.
[[nodiscard]] std::vector<DesignRange> design_in(std::string_view text);

// A defect of this kind has at least this grade once it is longer, and thinner, than stated.
struct GradeRule {
    std::string label;
    int grade = 1;
    double over_length_m = 0.0;
    std::optional<double> under_percent;
};

[[nodiscard]] std::vector<GradeRule> grade_rules_in(std::string_view text);

}  // namespace sonde::lining
