#pragma once

#include <Eigen/Core>
#include <vector>

#include "core/base/progress.h"
#include "core/gpr/volume.h"

namespace sonde {

// How far the ground must reach to each side of an antenna. Nothing further away is heard.
inline constexpr int wave_reach_cells = 58;

// A 2D section of square cells, by column and row. Rows run down from the air.
struct Ground {
    double cell_m = 0.01;
    Eigen::ArrayXXf permittivity;  // Relative; infinite for metal.
    int surface_row = 0;
    double loss_per_ns = 0.0;  // Conductivity over permittivity, below the surface.
};

struct Sweep {
    double antenna_mhz = 900.0;
    int gap_cells = 0;
    std::vector<Eigen::Vector2i> antennas;  // Each trace's midpoint, as column and row.
    int samples = 0;
    double sample_interval_ns = 0.1;
};

// Solves the wave equation for each trace by finite differences, so multiples, shadows and diffractions are all there.
// The source is a line current with a Ricker pulse. Twelve cells a wavelength are enough.
[[nodiscard]] Volume full_wave_scan(const Ground& ground, const Sweep& sweep, const Progress& progress = {});

}  // namespace sonde
