#pragma once

#include <memory>

#include "app/operations/workspace.h"

namespace sonde {

[[nodiscard]] SettingList pipes_training_settings();

// Writes the new model, and returns its scores beside the old one's.
[[nodiscard]] Json train_pipes(Training training, const Progress& progress);

}  // namespace sonde
