#pragma once

#include "app/operations/workspace.h"

namespace sonde {

[[nodiscard]] SettingList lining_training_settings();

// Writes the new model, and returns its scores beside the old one's.
[[nodiscard]] Json train_lining(Training training, const Progress& progress);

}  // namespace sonde
