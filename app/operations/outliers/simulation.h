#pragma once

#include "app/operations/workspace.h"

namespace sonde {

[[nodiscard]] SettingList outliers_simulation_settings();

// Writes a cloud whose real points have their true classes and whose noise is unassigned, and a list of that noise.
[[nodiscard]] std::vector<Path> simulate_town(const Path& folder, std::uint64_t seed, const Settings& settings,
                                              const Progress& progress);

}  // namespace sonde
