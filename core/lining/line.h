#pragma once

#include "core/base/progress.h"
#include "core/lining/scale.h"

namespace sonde::lining {

// The network's grid: so many rows from the surface down, in cells of a fixed share of the period and wavelength.
inline constexpr int working_rows = 96;
inline constexpr double rows_per_period = 6.0;
inline constexpr double columns_per_wavelength = 5.0;
// Each keypoint stands for a strip of so many columns, and lies in its middle.
inline constexpr int strip_columns = 4;

// A line's samples from the surface down: band-passed and thinned, or a picture's plot area about its mean.
struct Line {
    Volume echoes;
    bool is_picture = false;
    double period_samples = 8.0;
    Grid working;

    [[nodiscard]] double wavelength_traces() const { return columns_per_wavelength * working.trace.step; }
};

[[nodiscard]] Grid working_grid(const Scale& scale);

enum class Depth : std::uint8_t { whole, working };

[[nodiscard]] Line line_of(const Volume& raw, const Scale& scale, Depth depth, const Progress& progress = {});

// Gives the line the gain, background removal and migration that it is shown with.
void prepare_for_display(Line& line, const Scale& scale, const Settings& settings, const Progress& progress = {});

}  // namespace sonde::lining
