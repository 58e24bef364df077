#pragma once

#include "app/operations/workspace.h"

namespace sonde {

// Writes the new model, and returns its scores beside the old one's.
[[nodiscard]] Json train_lining(Training training, const Progress& progress);

}  // namespace sonde
