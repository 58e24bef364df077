#pragma once

#include <torch/nn/module.h>

#include <functional>

#include "core/base/progress.h"

namespace sonde::models {

struct Schedule {
    int steps = 0;
    double peak_learning_rate = 3e-3;
};

// Summed over the cells, each by its weight.
[[nodiscard]] torch::Tensor cross_entropy(const torch::Tensor& logits, const torch::Tensor& target,
                                          const torch::Tensor& weight);

// Dice over the whole batch, so that patches without a target count too. Cross-entropy keeps probabilities honest.
[[nodiscard]] torch::Tensor dice_loss(const torch::Tensor& logits, const torch::Tensor& target,
                                      const torch::Tensor& weight);

// The one training loop: AdamW with a warm-up and a linear decay, and clipped gradients.
// `loss_at` draws a batch and returns its loss. The network is left ready for inference.
void run_training(torch::nn::Module& network, const Schedule& schedule,
                  const std::function<torch::Tensor(int step)>& loss_at, const Progress& progress);

}  // namespace sonde::models
