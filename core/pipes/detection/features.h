#pragma once

#include <vector>

#include "core/gpr/processing/chain.h"

namespace sonde::pipes {

// What a network sees: planes on one grid. The first two are signed amplitudes and pass the paper's input layer.
using Features = std::vector<Volume>;

inline constexpr int signed_planes = 2;
inline constexpr int volume_planes = 5;   // Unmigrated, migrated, envelope, nearness to the surface, line spacing.
inline constexpr int section_planes = 3;  // As given, without background, nearness to the surface.

// The grid in physical units on which every survey looks alike. A volume has 4 cells a period, 3 a wavelength along,
// and 1.5 to 4 across. A section has 6 a period and 8 a wavelength; a picture keeps its proportions.
[[nodiscard]] Grid working_grid(const Processed& survey);

// `grid` is the working grid or a part of it.
[[nodiscard]] Features features_of(const Processed& survey, const Grid& grid);

}  // namespace sonde::pipes
