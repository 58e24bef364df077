#pragma once

#include "core/lining/line.h"

namespace sonde::lining {

// As given, without background, and migrated; then the envelope, a mean along the line, depth, and "is a picture".
inline constexpr int feature_planes = 7;

// The line on a part of its working grid. Below its last sample there is silence.
[[nodiscard]] Volume window_of(const Line& line, const Grid& grid);

// One plane to each "line" of the result. Background and gain are the window's own, so they follow a changing tunnel.
[[nodiscard]] Volume features_of(Volume window, bool is_picture);

}  // namespace sonde::lining
