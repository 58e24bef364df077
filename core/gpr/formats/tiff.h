#pragma once

#include "core/base/files.h"
#include "core/gpr/calibration.h"

namespace sonde {

// A TIFF volume: one page a line, one column a trace. Only files that Sonde wrote carry their scale.
[[nodiscard]] RadarFile open_tiff(const Path& path);

// The scale of a volume on `grid`, as the JSON that a TIFF's description holds and `open_tiff` reads.
[[nodiscard]] Json tiff_description(const Grid& grid, const Calibration& calibration);

void write_tiff(const Path& path, const Volume& volume, const Json& description);
void write_tiff(const Path& path, const Mask& mask, const Json& description);

}  // namespace sonde
