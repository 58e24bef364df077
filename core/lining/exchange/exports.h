#pragma once

#include "core/lining/sheet.h"

namespace sonde::lining {

// Thickness at each check point. A workbook also has the sections, defects, arches and remarks.
void write_thickness_table(const Path& path, std::span<const Sheet> sheets);

// A profile for each line, one under the other: chainage to the right, and thickness downwards, ten times enlarged.
void write_profile_dxf(const Path& path, std::span<const Sheet> sheets);

}  // namespace sonde::lining
