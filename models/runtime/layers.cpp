#include "models/runtime/layers.h"

#include "models/runtime/device.h"

namespace sonde::models {

ConvBlock::ConvBlock(std::int64_t inputs, std::int64_t outputs, Cells kernel, Cells stride) : stride_(stride) {
    for (int axis = 0; axis < 3; ++axis) padding_[axis] = (kernel[axis] - stride[axis] + 1) / 2;
    const double deviation = 1.0 / std::sqrt(inputs * kernel[0] * kernel[1] * kernel[2]);
    weight_ =
        register_parameter("weight", deviation * torch::randn({outputs, inputs, kernel[0], kernel[1], kernel[2]}));
    scale_ = register_parameter("scale", torch::ones(outputs));
    shift_ = register_parameter("shift", torch::zeros(outputs));
    mean_ = register_buffer("mean", torch::zeros(outputs));
    variance_ = register_buffer("variance", torch::ones(outputs));
}

void ConvBlock::train(bool is_on) {
    Module::train(is_on);
    folded_weight_ = torch::Tensor();
}

torch::Tensor ConvBlock::forward(const torch::Tensor& input) {
    constexpr double epsilon = 1e-5;
    if (is_training()) {
        const torch::Tensor raw = convolve(input, weight_, {}, stride_, padding_);
        return torch::batch_norm(raw, scale_, shift_, mean_, variance_, true, 0.02, epsilon, true).relu_();
    }
    if (!folded_weight_.defined()) {
        const torch::Tensor gain = scale_ * (variance_ + epsilon).rsqrt();
        folded_weight_ = to_compute(weight_ * gain.view({-1, 1, 1, 1, 1}));
        folded_bias_ = shift_ - mean_ * gain;
    }
    return convolve(input, folded_weight_, folded_bias_, stride_, padding_).relu_();
}

Projection::Projection(std::int64_t inputs, std::int64_t outputs, double initial_bias) {
    weight_ = register_parameter("weight", 0.7 / std::sqrt(inputs) * torch::randn({outputs, inputs, 1, 1, 1}));
    bias_ = register_parameter("bias", torch::full(outputs, initial_bias));
}

torch::Tensor Projection::forward(const torch::Tensor& input) const {
    return convolve(input, weight_, bias_, {1, 1, 1}, {0, 0, 0});
}

}  // namespace sonde::models
