#pragma once

#include "core/lining/following.h"
#include "core/lining/sheet.h"
#include "core/review/verdicts.h"

namespace sonde::lining {

// The curve around a keypoint that is dragged to a new sample: at most `reach` traces each way, and never into an
// unreadable stretch. The keypoint's trace must be readable.
[[nodiscard]] Course dragged(const Profile& profile, const Line& line, int trace, double sample, int reach,
                             bool follows_echo);

// A stroke by trace and sample, in any direction, as a sample for each trace that it spans within `traces`.
[[nodiscard]] Course course_through(std::vector<Eigen::Vector2d> stroke, Interval traces);

// The course as an accepted stretch of the sheet's curve. A trace that has hardly moved stays measured or inferred.
[[nodiscard]] Finding stretch_along(const Course& course, const Line& line, const Sheet& sheet);

// Whether a box is already accounted for by another. An arch is not by the void that it lies in.
[[nodiscard]] bool is_same_box(const Shape& candidate, const Shape& known);

}  // namespace sonde::lining
