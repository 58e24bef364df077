#pragma once

#include "app/operations/workspace.h"

namespace sonde {

[[nodiscard]] SettingList outliers_training_settings();

[[nodiscard]] Json train_outliers(const Training& training, const Progress& progress);

}  // namespace sonde
