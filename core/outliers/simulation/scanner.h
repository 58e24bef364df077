#pragma once

#include "core/outliers/simulation/labelled_cloud.h"
#include "core/outliers/simulation/site.h"

namespace sonde::outliers {

// Casts a few strips of pulses on the site. What a pulse meets first hides what lies behind, or lets part of it pass.
[[nodiscard]] LabelledCloud scan(const Site& site, float pulses_per_m2, bool is_from_the_air, Dice& dice);

}  // namespace sonde::outliers
