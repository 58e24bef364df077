#pragma once

#include "core/base/files.h"
#include "core/gpr/radargram.h"

namespace sonde {

// The HDF5 output of the gprMax simulator: one trace, or a merged B-scan. Each receiver is a line.
[[nodiscard]] RadarFile open_gprmax(const Path& path);

}  // namespace sonde
