#pragma once

#include "core/base/files.h"
#include "core/gpr/radargram.h"

namespace sonde {

// A radargram saved as PNG, JPEG or BMP: one column a trace. Colour becomes brightness.
[[nodiscard]] RadarFile open_picture(const Path& path);

}  // namespace sonde
