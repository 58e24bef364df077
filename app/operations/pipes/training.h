#pragma once

#include <memory>

#include "app/operations/workspace.h"
#include "core/pipes/detection/model.h"

namespace sonde {

// An empty path is the shipped model.
[[nodiscard]] std::unique_ptr<pipes::Model> load_pipes_model(const Path& folder);

[[nodiscard]] SettingList pipes_training_settings();

// Writes the new model, and returns its scores beside the old one's.
[[nodiscard]] Json train_pipes(Training training, const Progress& progress);

}  // namespace sonde
