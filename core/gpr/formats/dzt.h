#pragma once

#include "core/base/files.h"
#include "core/gpr/radargram.h"

namespace sonde {

// GSSI DZT: 8, 16 or 32 bits, with one or more channels. Unsigned samples are centred on zero.
[[nodiscard]] RadarFile open_dzt(const Path& path);

}  // namespace sonde
