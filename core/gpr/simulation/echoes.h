#pragma once

#include <span>
#include <vector>

#include "core/base/random.h"
#include "core/gpr/calibration.h"

namespace sonde {

// One of the echoes that a body returns: its near side, its far side, a reverberation.
struct Bounce {
    double delay_ns = 0.0;
    double gain = 1.0;
};

struct Sphere {
    Point3 centre;
    double radius_m = 0.0;
    double amplitude = 1.0;
};

// Anything buried, as spheres that answer alike. A row of them sums to the echo of a cylinder.
struct Body {
    std::vector<Sphere> spheres;
    std::vector<Bounce> bounces{{}};
    double velocity_scale =
        1.0;                  // Bends the hyperbola as if the ground were this much faster, without moving its apex.
    double beam_scale = 1.0;  // Below 1, the body answers over a narrower angle.
};

struct Beam {
    double least_cosine = 0.4;  // Of the angle from straight down, beyond which nothing is heard.
    double sharpness = 1.5;
};

// The impulse response of the ground: single scattering along straight rays, with depth losses already made up for.
void add_echoes(Volume& response, const Calibration& calibration, std::span<const Body> bodies, const Beam& beam);

// Adds an impulse between two samples. One outside the trace is dropped.
inline void add_impulse(std::span<float> trace, float sample, float amplitude) {
    if (!(sample >= 0.0F && sample < static_cast<float>(trace.size() - 1))) return;
    const auto before = static_cast<std::size_t>(static_cast<int>(sample));
    const float late_part = amplitude * (sample - static_cast<float>(static_cast<int>(sample)));
    trace[before] += amplitude - late_part;
    trace[before + 1] += late_part;
}

}  // namespace sonde
