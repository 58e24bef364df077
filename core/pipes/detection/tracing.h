#pragma once

#include <vector>

#include "core/pipes/pipe.h"

namespace sonde::pipes {

// The pipes of a volume as polylines of top points, with bends and junctions. They have no diameter yet.
[[nodiscard]] std::vector<Pipe> trace_pipes(const Volume& crown, const Calibration& calibration);

// The pipes that a single section crosses, one apex each.
[[nodiscard]] std::vector<Pipe> find_apexes(const Volume& crown, const Volume& rebar, const Calibration& calibration);

}  // namespace sonde::pipes
