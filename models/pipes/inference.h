#pragma once

#include "core/pipes/detection/model.h"
#include "models/pipes/ru_net.h"

namespace sonde::models {

// Runs the network over features of any size, tile by tile, and pastes the decoded regions together.
[[nodiscard]] pipes::Prediction predict(RuNet& network, const pipes::Features& features, bool is_gated,
                                        const Progress& progress);

}  // namespace sonde::models
