#pragma once

#include "core/base/progress.h"
#include "core/lining/profile.h"
#include "core/lining/scale.h"
#include "core/review/dossier.h"

namespace sonde::lining {

// A core, held against the curve as it stands.
struct CoreReading {
    Core core;
    double trace = 0.0;
    double time_ns = 0.0;
    double velocity_m_per_ns = 0.0;
    std::string problem;  // Why it is not used, if it is not.
};

// A line's findings with the scale that places them: what every view, export and score works on.
struct Sheet {
    Source source;
    Scale scale;
    std::vector<Finding> findings;
    Profile profile;
    std::vector<CoreReading> cores;

    // None where the line is unreadable or has no curve.
    [[nodiscard]] std::optional<double> thickness_at(double trace) const;
    // The place on the ring if it is known, else the source's name.
    [[nodiscard]] std::string title() const;
};

// Scaled by the file and the settings alone. The data is read only if the dossier remembers nothing of it.
[[nodiscard]] Sheet sheet_of(Dossier& dossier, const Progress& progress = {});

// Gives each line the mean velocity of its cores, and the lines without one the mean of all.
void calibrate_on_cores(std::span<Sheet> sheets);

// Both steps, for all the lines of a tunnel.
[[nodiscard]] std::vector<Sheet> sheets_of(std::span<Dossier> dossiers, const Progress& progress = {});

}  // namespace sonde::lining
