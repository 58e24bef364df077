#pragma once

#include <vector>

#include "core/base/random.h"
#include "core/gpr/simulation/echoes.h"
#include "core/pipes/pipe.h"

namespace sonde::pipes {

// A simulated piece of ground as it is built up. Amplitudes are relative to the soil's clutter.
struct Site {
    struct Trench {
        Polyline centre;  // At the depth of its floor.
        double half_width_m = 0.0;
    };

    Calibration calibration;
    Random random;
    double faintest_pipe = 3.0;
    double strongest_pipe = 25.0;
    double roughness = 0.5;
    // Above zero, as in old made ground: pipes answer out of step along their length, under rubble and other services.
    double raggedness = 0.0;
    std::vector<Pipe> pipes;  // Whole, reaching beyond the survey.
    std::vector<Trench> trenches;
    std::vector<Body> bodies;

    [[nodiscard]] double wavelength_m() const { return calibration.wavelength_m(); }
    [[nodiscard]] Point3 extent_m() const {
        const Grid& grid = calibration.grid;
        return calibration.to_world({grid.trace.last(), grid.line.last(), grid.sample.last()});
    }
    [[nodiscard]] Point3 anywhere(double top_m, double bottom_m, double margin_m = 0.0) {
        const double along_m = random.uniform(-margin_m, extent_m().x() + margin_m);
        const double across_m = random.uniform(-margin_m, extent_m().y() + margin_m);
        return {along_m, across_m, random.uniform(top_m, bottom_m)};
    }

    // A body that follows a line of top points, beaded and wavering by `unevenness` (0 to 1).
    // Its echo straight above is about `amplitude`. Under a single radar line it is one sphere.
    Body& add_linear(const Polyline& top, double radius_m, double amplitude, double unevenness);
};

// Pipes of any direction, dip, bend, size and material, some in trenches and some joining others.
void add_pipes(Site& site, int count);

// A patch of reinforcing mesh. Its bars are labelled where the radar can tell them apart.
void add_mesh(Site& site, bool covers_all);

// The part of the pipe under the survey, if that is long enough to be seen as a pipe.
[[nodiscard]] std::optional<Pipe> surveyed_part(const Pipe& pipe, const Site& site);

// Stones, gravel, cavities, manholes, roots, kerbs and echoes through the air.
void add_clutter(Site& site);

// Layers, cut by the trenches, and the soil's own speckle.
void add_soil(Site& site, Volume& response);

}  // namespace sonde::pipes
