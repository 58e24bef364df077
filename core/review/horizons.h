#pragma once

#include <span>
#include <vector>

#include "core/review/edit.h"

// A source's horizon is a row of stretches that never overlap. Each is a finding with its own status.
namespace sonde {

[[nodiscard]] inline const Horizon* horizon_of(const Finding& finding) { return std::get_if<Horizon>(&finding.shape); }

// The stretch cut down to the given traces, as a new finding. They must overlap it.
[[nodiscard]] Finding part_of(const Finding& stretch, Interval traces);

// What the stretches among `others` leave of this one.
[[nodiscard]] std::vector<Finding> parts_outside(const Finding& stretch, std::span<const Finding> others);

// Lays new stretches over the existing ones, which keep their status wherever they are not covered.
[[nodiscard]] std::vector<Change<Finding>> overwrite(std::span<const Finding> existing,
                                                     std::span<const Finding> stretches);

// One verdict on a whole horizon. Accepting leaves the stretches that were rejected, unless all were.
[[nodiscard]] std::vector<Change<Finding>> decide_horizon(std::span<const Finding> findings, Status status);

// The parts of the horizon on these traces, with a new status, ready to overwrite it. Here too, accepting leaves what
// was rejected, unless all of it was.
[[nodiscard]] std::vector<Finding> decided_parts(std::span<const Finding> findings, Interval traces, Status status);

// The whole horizon as one finding without points: its lowest id, its mean confidence, and proposed while any part is.
[[nodiscard]] std::optional<Finding> whole_horizon(std::span<const Finding> findings);

}  // namespace sonde
