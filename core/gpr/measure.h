#pragma once

#include "core/gpr/calibration.h"

namespace sonde {

// The period that carries most of the echoes' energy, in samples.
[[nodiscard]] double dominant_period_samples(const Volume& volume);

// Finds the period and each line's direct wave. Focusing needs a scale, so it comes later.
[[nodiscard]] SurveyFacts measure(const Radargram& radargram);

}  // namespace sonde
