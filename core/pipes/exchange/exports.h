#pragma once

#include <span>

#include "core/pipes/exchange/sheet.h"

namespace sonde::pipes {

// One row for each top point.
void write_csv(const Path& path, std::span<const Sheet> sheets);

// In both, x is along, y is across and z is minus the depth of the top, in the survey's own frame.
void write_dxf(const Path& path, std::span<const Sheet> sheets);
void write_geopackage(const Path& path, std::span<const Sheet> sheets);

// The paper's label volume, voxel for voxel over the source.
void write_label_tiff(const Path& path, const Sheet& sheet);

}  // namespace sonde::pipes
