#pragma once

#include <torch/nn/module.h>

#include "core/base/json.h"

namespace sonde::models {

// Rigid kernel point convolutions (Thomas et al., 2019) on each neighbourhood of a point, and a perceptron on them all.
class KpconvNet : public torch::nn::Module {
public:
    struct Architecture {
        std::int64_t kernel_points = 15;
        std::int64_t neighbour_width = 24;
        std::int64_t convolved_width = 40;
        std::int64_t head_width = 224;

        NLOHMANN_DEFINE_TYPE_INTRUSIVE(Architecture, kernel_points, neighbour_width, convolved_width, head_width)
    };

    explicit KpconvNet(const Architecture& architecture);

    // From rows of samples to the logit of each class.
    [[nodiscard]] torch::Tensor forward(const torch::Tensor& samples) const;

    // Spreads the kernel points evenly. They are saved with the weights, but not learned.
    void place_kernel_points();

private:
    struct Dense {
        torch::Tensor weight;
        torch::Tensor bias;
    };

    // One for each neighbourhood if there are several.
    Dense dense(const std::string& name, std::int64_t copies, std::int64_t inputs, std::int64_t outputs, double gain);
    [[nodiscard]] torch::Tensor influences(const torch::Tensor& neighbours) const;

    torch::Tensor kernel_points_;
    Dense unary_, convolution_, gather_, own_, widen_, narrow_, classes_;
};

}  // namespace sonde::models
