#include "models/outliers/kpconv_net.h"

#include "core/outliers/detection/features.h"

namespace sonde::models {
namespace {

using outliers::Sample;

// As shares of the neighbourhood's radius.
constexpr double mean_kernel_radius = 0.66;
constexpr double influence_reach = 0.62;

constexpr std::int64_t around_values =
    std::int64_t{Sample::neighbourhoods} * Sample::neighbours * Sample::neighbour_values;

}  // namespace

KpconvNet::KpconvNet(const Architecture& architecture) {
    const auto [points, neighbour, convolved, head] = architecture;
    kernel_points_ = register_buffer("kernel_points", torch::zeros({points, 3}));
    unary_ = dense("unary", Sample::neighbourhoods, Sample::neighbour_values, neighbour, 1.2);
    convolution_ = dense("convolution", Sample::neighbourhoods, points * neighbour, convolved, 1.2);
    gather_ = dense("gather", 1, Sample::neighbourhoods * convolved, head, 1.0);
    own_ = dense("own", 1, Sample::own_values, head, 0.7);
    widen_ = dense("widen", 1, head, head, 1.2);
    narrow_ = dense("narrow", 1, head, head, 0.5);
    classes_ = dense("classes", 1, head, outliers::kind_count, 0.3);
}

KpconvNet::Dense KpconvNet::dense(const std::string& name, std::int64_t copies, std::int64_t inputs,
                                  std::int64_t outputs, double gain) {
    return {register_parameter(name + "_weight", gain / std::sqrt(inputs) * torch::randn({copies, inputs, outputs})),
            register_parameter(name + "_bias", torch::zeros({copies, 1, outputs}))};
}

void KpconvNet::place_kernel_points() {
    const torch::NoGradGuard no_gradients;
    torch::Tensor points = 0.3 * torch::randn_like(kernel_points_);
    for (int step = 0; step < 400; ++step) {
        points[0].zero_();
        const torch::Tensor apart = points.unsqueeze(1) - points.unsqueeze(0);
        const torch::Tensor repulsion = (apart / (apart.square().sum(2, true) + 1e-3).pow(1.5)).sum(1);
        points += (0.003 * (repulsion - 20.0 * points)).clamp(-0.05, 0.05);
    }
    points[0].zero_();
    kernel_points_.copy_(points * (mean_kernel_radius / points.slice(0, 1).norm(2, 1).mean()));
}

// [neighbour, kernel point]: 1 on the kernel point, falling linearly to 0. Missing neighbours have none.
torch::Tensor KpconvNet::influences(const torch::Tensor& neighbours) const {
    const torch::Tensor offsets = neighbours.slice(1, 0, 3);
    const torch::Tensor absence = 100.0 * (1.0 - neighbours.select(1, 3));
    torch::Tensor distances = torch::addmm(kernel_points_.square().sum(1), offsets, kernel_points_.t(), 1.0, -2.0);
    distances.add_(
        (absence + offsets.select(1, 0).square() + offsets.select(1, 1).square() + offsets.select(1, 2).square() + 1e-5)
            .unsqueeze(1));
    return torch::rsub(distances.sqrt_(), 1.0, 1.0 / influence_reach).relu_();
}

torch::Tensor KpconvNet::forward(const torch::Tensor& samples) const {
    const std::int64_t count = samples.size(0);
    const auto apply = [](const Dense& layer, const torch::Tensor& input, int copy = 0) {
        return torch::addmm(layer.bias[copy], input, layer.weight[copy]);
    };
    const torch::Tensor around = samples.slice(1, 0, around_values).unflatten(1, {Sample::neighbourhoods, -1});
    std::vector<torch::Tensor> convolved;
    for (int which = 0; which < Sample::neighbourhoods; ++which) {
        const torch::Tensor neighbours = around.select(1, which).reshape({-1, Sample::neighbour_values});
        const torch::Tensor features = apply(unary_, neighbours, which).relu_().view({count, Sample::neighbours, -1});
        const torch::Tensor weights = influences(neighbours).view({count, Sample::neighbours, -1}).transpose(1, 2);
        convolved.push_back(apply(convolution_, torch::bmm(weights, features).view({count, -1}), which));
    }
    const torch::Tensor joined = torch::cat(convolved, 1);
    const torch::Tensor context =
        torch::dropout(torch::gelu(torch::layer_norm(joined, {joined.size(1)})), 0.1, is_training());
    const torch::Tensor first = torch::gelu(apply(gather_, context) + apply(own_, samples.slice(1, around_values)));
    return apply(classes_, torch::gelu(first + apply(narrow_, torch::gelu(apply(widen_, first)))));
}

}  // namespace sonde::models
