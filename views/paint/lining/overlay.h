#pragma once

#include <QPainter>

#include "core/lining/following.h"
#include "core/lining/gauge.h"
#include "views/paint/marks.h"
#include "views/paint/plot.h"

// What is drawn over a radargram, in a plot of traces and samples.
namespace sonde::lining {

inline const QColor design_colour(0x4D7DFF);
inline const QColor thin_colour(0xF03A2E);
inline const QColor inferred_colour(0xFFC83D);

[[nodiscard]] QColor box_colour(std::string_view label);

// The design line, the curve by status and whether it is inferred, what is under design, and what is unreadable.
void paint_curve(QPainter& painter, const Scale& scale, const Gauge& gauge, const Plot& plot);

void paint_course(QPainter& painter, const Course& course, const QPen& pen, const Plot& plot);

[[nodiscard]] QRectF on_screen(const Box& box, const Plot& plot);
void paint_box(QPainter& painter, const Finding& finding, bool is_selected, const Plot& plot);

// Cores where they meet the curve, and marks along the top.
void paint_calibration(QPainter& painter, const Sheet& sheet, const Plot& plot);

// A key to the curve's lines, ending at the right of the plot's title.
void paint_key(QPainter& painter, const Plot& plot, const QPalette& palette);

}  // namespace sonde::lining
