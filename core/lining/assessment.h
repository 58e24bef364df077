#pragma once

#include "core/lining/defects.h"

namespace sonde::lining {

struct CheckPoint {
    double chainage_m = 0.0;
    double trace = 0.0;
    Pick pick;
    std::optional<double> thickness;  // To the millimetre, as it is printed and judged.
    std::optional<double> design_m;

    [[nodiscard]] std::optional<bool> passes() const;
};

// Nothing unreviewed or unread is a pass.
enum class Verdict : std::uint8_t { pass, fail, to_review, incomplete, no_design };

[[nodiscard]] const char* name_of(Verdict verdict);

struct Section {
    double from_m = 0.0;
    double to_m = 0.0;
    int points = 0;  // That have a thickness.
    int judged = 0;  // Of those, with a design too.
    int passed = 0;
    std::optional<double> least_m, mean_m, most_m;
    Verdict verdict = Verdict::no_design;

    [[nodiscard]] std::optional<double> pass_percent() const {
        return judged > 0 ? std::optional(100.0 * passed / judged) : std::nullopt;
    }
};

// A line held against its design. Everything is in order of rising chainage.
struct Assessment {
    std::vector<CheckPoint> points;  // At each multiple of the interval; at each column of a picture without scale.
    std::vector<Section> sections;
    Section whole;
    std::vector<Defect> defects;
    std::vector<ArchBay> bays;
    std::vector<std::string> remarks;  // Gaps and overlaps of the design, cores not used, doubtful marks.
};

[[nodiscard]] Assessment assess(const Sheet& sheet);

// What the inspector should know about the line's calibration and design.
[[nodiscard]] std::vector<std::string> remarks_on(const Sheet& sheet, const Design& design);

enum class Condition : std::uint8_t { unreadable, unreviewed, inferred };

// The runs of traces in that condition. A line is unreviewed where it has no curve.
[[nodiscard]] std::vector<Interval> runs_of(const Sheet& sheet, Condition condition);

}  // namespace sonde::lining
