#pragma once

#include "core/lining/detection/model.h"
#include "models/lining/keypoint_net.h"

namespace sonde::models {

// A network that `is_trained` is only nudged, and skips the neighbour branch.
void learn(KeypointNet& network, const lining::TrainingPlan& plan, bool is_trained, const Progress& progress);

}  // namespace sonde::models
