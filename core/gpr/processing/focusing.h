#pragma once

#include <optional>

#include "core/base/progress.h"
#include "core/gpr/calibration.h"

namespace sonde {

// The velocity at which migration gives the sharpest picture, or nothing if no velocity stands out.
// `cleaned` is filtered and gained, with its background removed.
[[nodiscard]] std::optional<double> focusing_velocity_m_per_ns(const Volume& cleaned, Calibration calibration,
                                                               const Progress& progress = {});

}  // namespace sonde
