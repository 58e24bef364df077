#pragma once

#include "core/lining/sheet.h"

namespace sonde::lining {

// A curve or a box as a file gives it: along and down, in metres or in pixels.
struct Outline {
    std::string label;
    std::vector<Eigen::Vector2d> points;  // A curve's, or a box's two corners.
    std::vector<std::array<double, 2>> inferred;
    std::vector<std::array<double, 2>> unreadable;
    std::string note;

    [[nodiscard]] Box box() const;
};

// What a label or findings file says of one line.
struct Drawing {
    std::string source;
    bool is_metric = false;
    std::optional<Scale> scale;  // That its metres were worked out with.
    std::optional<std::array<int, 2>> picture_size;
    std::vector<Outline> outlines;
    bool has_unreviewed = false;
};

// The sheet's curve, and its boxes and thin stretches that are not rejected.
[[nodiscard]] Drawing drawing_of(const Sheet& sheet);

// The drawing in metres or in pixels, by its own scale or else the given one. If neither serves, that is an Error.
[[nodiscard]] Drawing converted(Drawing drawing, bool to_metres, const std::optional<Scale>& scale);

// The drawing as accepted findings of the sheet's source. One that does not fit the line is an Error.
[[nodiscard]] std::vector<Finding> findings_from(Drawing drawing, const Sheet& sheet, const Path& path);

}  // namespace sonde::lining
