#pragma once

#include <cstdint>

#include "core/gpr/volume.h"

namespace sonde {

enum class BackgroundScope : std::uint8_t { survey, line };

// Subtracts the median trace. One background for the whole survey spares a pipe that runs along some of its lines.
// Dead traces, such as those that pad a short line, stay zero.
void remove_background(Volume& volume, BackgroundScope scope, double period_cells);

// One gain curve for the whole volume, the inverse of its smoothed mean amplitude, which is about 1 afterwards.
void apply_gain(Volume& volume, double period_cells);

// For a network's input: linear for clutter of about this level and nearly logarithmic for strong echoes.
[[nodiscard]] Volume compressed(Volume volume, float level);

// The mean absolute value, from at most a few thousand traces.
[[nodiscard]] float mean_amplitude(const Volume& volume);

}  // namespace sonde
