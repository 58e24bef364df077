#pragma once

#include <optional>

#include "core/gpr/calibration.h"

namespace sonde {

// The peak of the envelope nearest to the point, on its line. It stays put along an axis whose reach is zero.
[[nodiscard]] DataPoint snapped(const DataPoint& point, const Volume& envelope, double reach_traces,
                                double reach_samples);

// The echo of a small target, in one line.
struct Hyperbola {
    DataPoint apex;
    double velocity_m_per_ns = 0.1;

    [[nodiscard]] double sample_at(double trace, const Calibration& calibration) const;
};

// Nothing if no ground could give it.
[[nodiscard]] std::optional<Hyperbola> hyperbola_through(const DataPoint& apex, const DataPoint& limb,
                                                         const Calibration& calibration);

// The hyperbola near `guess` along which the unmigrated echoes add up best. Its velocity is within `spread` times the
// guess's.
[[nodiscard]] Hyperbola fitted(const Hyperbola& guess, double spread, const Volume& unmigrated,
                               const Calibration& calibration);

}  // namespace sonde
