#pragma once

#include "core/outliers/simulation/labelled_cloud.h"

namespace sonde::outliers {

// An airborne scan of houses, trees, power lines and a crane, with some of each kind of noise.
[[nodiscard]] LabelledCloud simulated_town(std::uint64_t seed, double pulses, double pulses_per_m2);

}  // namespace sonde::outliers
