#pragma once

#include "app/operations/workspace.h"

namespace sonde {

[[nodiscard]] SettingList lining_simulation_settings();

// Writes a TIFF for each line of a simulated tunnel, then one findings file with their truth, and returns the paths.
[[nodiscard]] std::vector<Path> simulate_tunnel(const Path& folder, std::uint64_t seed, const Settings& settings,
                                                const Progress& progress);

}  // namespace sonde
