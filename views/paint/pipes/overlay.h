#pragma once

#include <QPainterPath>
#include <span>

#include "core/pipes/pipe.h"
#include "views/paint/marks.h"
#include "views/paint/radar_slice.h"

namespace sonde {

// A pipe as a slice shows it, on the screen: its course in a plan, and in a section its cut or the part that runs
// along.
[[nodiscard]] QPainterPath outline_of(const pipes::Pipe& pipe, const Slice& slice, const Plot& plot,
                                      const Calibration& calibration);

// A selected finding also shows its whole course and a handle on each top point.
void paint_finding(QPainter& painter, const Finding& finding, bool is_selected, const Slice& slice, const Plot& plot,
                   const Calibration& calibration);

// The paper's overlay: truth blue, prediction red, both green. The plan looks through every depth.
void paint_comparison(QPainter& painter, std::span<const pipes::Pipe> predicted, std::span<const pipes::Pipe> truth,
                      const Slice& slice, const Plot& plot, const Calibration& calibration);

}  // namespace sonde
