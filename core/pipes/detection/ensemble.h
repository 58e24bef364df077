#pragma once

#include "core/pipes/detection/model.h"

namespace sonde::pipes {

// The network's answer on the survey's working grid. An array's dense data is looked at once. Sections and coarse grids
// are small and say less, so they get the mean of several looks: mirrored, and, where the scale is a guess, stretched.
[[nodiscard]] Prediction predict_survey(Model& model, const Processed& survey, bool is_gated, const Progress& progress);

}  // namespace sonde::pipes
