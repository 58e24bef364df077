#pragma once

#include <string>
#include <vector>

#include "core/base/random.h"
#include "core/gpr/simulation/waves.h"

namespace sonde::lining {

// A void, loose zone or arch: its ends by column, and its top and bottom as depths.
struct Flaw {
    std::string label;
    double first_column = 0.0;
    double last_column = 0.0;
    double top_m = 0.0;
    double bottom_m = 0.0;
};

struct Tunnel {
    Ground ground;
    std::vector<float> thickness_m;  // By column, to where the cast concrete ends.
    std::vector<Flaw> flaws;
};

struct TunnelPlan {
    int columns = 0;
    int rows = 0;  // Below the surface.
    double cell_m = 0.01;
    double permittivity = 7.0;
    double design_m = 0.4;
    double arch_spacing_m = 1.0;
};

// Draws an uneven lining with its rebar, membrane, shotcrete, arches, voids, loose zones and rock.
[[nodiscard]] Tunnel draw_tunnel(const TunnelPlan& plan, Random& random);

}  // namespace sonde::lining
