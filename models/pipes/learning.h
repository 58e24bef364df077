#pragma once

#include "core/pipes/detection/model.h"
#include "models/pipes/ru_net.h"

namespace sonde::models {

// Trains on patches from a pool of examples that is renewed as it goes. A trained network takes smaller steps.
void learn(RuNet& network, const pipes::TrainingPlan& plan, bool is_trained, const Progress& progress);

}  // namespace sonde::models
