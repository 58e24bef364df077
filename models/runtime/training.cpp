#include "models/runtime/training.h"

#include <torch/nn/utils/clip_grad.h>
#include <torch/optim/adamw.h>

namespace sonde::models {

torch::Tensor cross_entropy(const torch::Tensor& logits, const torch::Tensor& target, const torch::Tensor& weight) {
    return at::binary_cross_entropy_with_logits(logits, target, weight, {}, at::Reduction::Sum);
}

torch::Tensor dice_loss(const torch::Tensor& logits, const torch::Tensor& target, const torch::Tensor& weight) {
    constexpr double smoothing = 50.0;
    const torch::Tensor predicted = logits.sigmoid() * weight;
    const torch::Tensor wanted = (target * weight).sum();
    const torch::Tensor dice = (2.0 * (predicted * target).sum() + smoothing) /
                               (predicted.square().sum() + (target.square() * weight).sum() + smoothing);
    return 1.0 - dice + cross_entropy(logits, target, weight) / (2.0 * wanted + 0.004 * weight.sum() + smoothing);
}

void run_training(torch::nn::Module& network, const Schedule& schedule,
                  const std::function<torch::Tensor(int step)>& loss_at, const Progress& progress) {
    constexpr double warm_up_share = 0.03;
    constexpr double decay_share = 0.7;
    const std::vector<torch::Tensor> parameters = network.parameters();
    torch::optim::AdamW optimiser(parameters, torch::optim::AdamWOptions().weight_decay(0.03).betas({0.9, 0.98}));
    network.train();
    double recent_loss = 0.0;
    for (int step = 0; step < schedule.steps; ++step) {
        const double done = (step + 0.5) / schedule.steps;
        const double rate =
            schedule.peak_learning_rate * std::min({done / warm_up_share, 1.0, (1.0 - done) / decay_share});
        for (auto& group : optimiser.param_groups()) group.options().set_lr(rate);
        optimiser.zero_grad();
        const torch::Tensor loss = loss_at(step);
        loss.backward();
        if (!std::isfinite(torch::nn::utils::clip_grad_norm_(parameters, 2.0))) {
            throw Error("Training diverged at step {}. Check the labels, or try another seed.", step + 1);
        }
        optimiser.step();
        recent_loss = std::lerp(recent_loss, loss.item<double>(), std::max(0.01, 1.0 / (step + 1)));
        progress.part(0.0, 1.0, {"Training, loss {}", std::format("{:.3f}", recent_loss)}).report(done);
    }
    network.eval();
}

}  // namespace sonde::models
