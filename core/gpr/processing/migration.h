#pragma once

#include "core/base/progress.h"
#include "core/gpr/calibration.h"

namespace sonde {

struct Migrated {
    Volume amplitude;
    Volume envelope;
};

// Stolt migration of a volume whose first sample is time zero: line by line, or with `is_3d` across the lines too.
// Long surveys are done in overlapping stretches, so time and memory grow in step with the length.
[[nodiscard]] Migrated migrate(const Volume& volume, const Calibration& calibration, bool is_3d,
                               const Progress& progress = {});

}  // namespace sonde
