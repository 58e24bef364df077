#pragma once

#include <torch/nn/module.h>

#include <array>

namespace sonde::models {

// Sizes and positions by line, trace and sample.
using Cells = std::array<std::int64_t, 3>;

// Convolution, batch normalisation and ReLU. For inference the normalisation is folded into the weights.
class ConvBlock : public torch::nn::Module {
public:
    ConvBlock(std::int64_t inputs, std::int64_t outputs, Cells kernel, Cells stride = {1, 1, 1});
    [[nodiscard]] torch::Tensor forward(const torch::Tensor& input);
    void train(bool is_on) override;

private:
    Cells stride_;
    Cells padding_{};
    torch::Tensor weight_, scale_, shift_, mean_, variance_;
    torch::Tensor folded_weight_, folded_bias_;
};

// A 1 x 1 x 1 convolution with a bias and no activation.
class Projection : public torch::nn::Module {
public:
    Projection(std::int64_t inputs, std::int64_t outputs, double initial_bias = 0.0);
    [[nodiscard]] torch::Tensor forward(const torch::Tensor& input) const;

private:
    torch::Tensor weight_, bias_;
};

}  // namespace sonde::models
