#pragma once

#include <torch/nn/module.h>

#include <functional>

#include "core/base/progress.h"

namespace sonde::models {

struct Schedule {
    int steps = 0;
    double peak_learning_rate = 3e-3;
};

// The one training loop: AdamW with a warm-up and a linear decay, and clipped gradients.
// `loss_at` draws a batch and returns its loss. The network is left ready for inference.
void run_training(torch::nn::Module& network, const Schedule& schedule,
                  const std::function<torch::Tensor(int step)>& loss_at, const Progress& progress);

}  // namespace sonde::models
