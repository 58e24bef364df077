#pragma once

#include "core/base/random.h"
#include "core/gpr/calibration.h"

namespace sonde {

struct Instrument {
    double roughness = 0.5;    // From 0, a calm laboratory, to 1, a cart dragged over a field.
    double line_slip_m = 0.0;  // How far a line's traces are from where the wheel puts them.
    bool is_array = false;     // The lines were recorded together, so they share the ground's bumps.
    bool has_ground_loss = true;
};

// What a radar would store for an impulse response whose soil clutter has a level of about 1: the pulse, the direct
// wave, ringing, uneven coupling, channel imbalance, fading with depth, wow and noise, all drawn at random.
[[nodiscard]] Volume record(const Volume& response, const Calibration& calibration, const Instrument& instrument,
                            Random& random);

}  // namespace sonde
