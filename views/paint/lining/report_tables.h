#pragma once

#include "core/lining/assessment.h"
#include "views/paint/pages.h"

// The report's tables. Thicknesses are printed in centimetres.
namespace sonde::lining {

void add_overview_table(Pages& pages, std::span<const Sheet> sheets, std::span<const Assessment> assessments);

// The radar's settings and the cores, line by line.
void add_calibration_tables(Pages& pages, std::span<const Sheet> sheets);

// The design, the acceptance limits and the grades.
void add_limits(Pages& pages, const Sheet& sheet);

// One line's sections, defects, arches, and the stretches that are unreadable, unreviewed or inferred.
void add_results(Pages& pages, const Sheet& sheet, const Assessment& assessment);

[[nodiscard]] QColor tint_of(Verdict verdict);

}  // namespace sonde::lining
