#include "models/lining/keypoint_net.h"

#include "core/lining/detection/features.h"
#include "core/lining/detection/model.h"
#include "core/lining/labels.h"
#include "models/runtime/device.h"

namespace sonde::models {
namespace {

constexpr Cells kernel{1, 3, 3};
constexpr int stem_stride = lining::flaw_cells;
constexpr int keypoints_seen = 5;
constexpr int hidden_units = 48;

// Each cell answers for two rows, so the maps are as fine in depth as the input.
torch::Tensor as_maps(const torch::Tensor& answers) {
    const torch::Tensor logits = answers.squeeze(2).to(torch::kFloat32).unflatten(1, {-1, stem_stride});
    const torch::Tensor strips =
        logits.permute({0, 1, 3, 4, 2}).flatten(3).unflatten(2, {-1, lining::strip_columns / stem_stride});
    return strips.flatten(3).log_softmax(3).view(strips.sizes());
}

}  // namespace

KeypointNet::KeypointNet(const Architecture& architecture) {
    const std::vector<std::int64_t>& widths = architecture.widths;
    int count = 0;
    const auto block = [&](std::int64_t inputs, std::int64_t outputs, Cells size = kernel, Cells stride = {1, 1, 1}) {
        return register_module(std::format("block{}", count++),
                               std::make_shared<ConvBlock>(inputs, outputs, size, stride));
    };
    for (std::size_t level = 0; level < widths.size(); ++level) {
        const std::int64_t width = widths[level];
        levels_.push_back({level == 0 ? block(lining::feature_planes, width, {1, 4, 4}, {1, stem_stride, stem_stride})
                                      : block(widths[level - 1], width),
                           block(width, width), block(width, width),
                           level == 0 ? nullptr : block(width, widths[level - 1])});
    }
    const auto head = [&](const char* name, std::int64_t outputs, double bias) {
        return register_module(name, std::make_shared<Projection>(widths.front(), outputs, bias));
    };
    keypoints_ = head("keypoints", stem_stride, 0.0);
    neighbours_ = head("neighbours", stem_stride * neighbours, 0.0);
    flaws_ = head("flaws", lining::box_labels.size(), -4.0);
    hidden_weight_ = register_parameter("hidden_weight", 0.3 * torch::randn({hidden_units, keypoints_seen}));
    hidden_bias_ = register_parameter("hidden_bias", torch::zeros(hidden_units));
    output_weight_ = register_parameter("output_weight", torch::zeros({lining::strip_columns, hidden_units}));
}

torch::Tensor KeypointNet::decode(const torch::Tensor& features) {
    std::vector<torch::Tensor> encoded;
    std::vector<torch::Tensor> places;
    torch::Tensor planes = to_compute(features.unsqueeze(2));
    for (const Level& level : levels_) {
        if (!encoded.empty()) {
            const std::array<std::int64_t, 2> pool{2, planes.size(4) % 2 == 0 ? 2 : 3};
            std::tie(planes, places.emplace_back()) = at::max_pool2d_with_indices(planes.squeeze(2), pool);
            planes = planes.unsqueeze(2);
        }
        planes = level.enter->forward(planes);
        planes = encoded.emplace_back(planes + level.encode->forward(planes));
    }
    for (std::size_t index = levels_.size() - 1;; --index) {
        planes = planes + levels_[index].decode->forward(planes);
        if (index == 0) return planes;
        const torch::Tensor& finer = encoded[index - 1];
        const torch::Tensor coarse = levels_[index].leave->forward(planes).squeeze(2);
        planes = finer + at::max_unpool2d(coarse, places[index - 1], finer.sizes().slice(3)).unsqueeze(2);
    }
}

torch::Tensor KeypointNet::keypoint_maps(const torch::Tensor& decoded) const {
    return as_maps(keypoints_->forward(decoded));
}

torch::Tensor KeypointNet::neighbour_maps(const torch::Tensor& decoded) const {
    return as_maps(neighbours_->forward(decoded));
}

torch::Tensor KeypointNet::flaw_logits(const torch::Tensor& decoded) const {
    return flaws_->forward(decoded).squeeze(2).to(torch::kFloat32);
}

// The perceptron sees keypoints relative to the middle one, and corrects the straight lines between them.
torch::Tensor KeypointNet::curve(const torch::Tensor& keypoint_rows) const {
    constexpr int reach = keypoints_seen / 2;
    const torch::Tensor rows = keypoint_rows.unsqueeze(1);
    const torch::Tensor around = at::replication_pad1d(rows, {reach, reach}).squeeze(1).unfold(1, keypoints_seen, 1);
    const torch::Tensor relative = (around - keypoint_rows.unsqueeze(2)).clamp(-6.0, 6.0);
    const torch::Tensor corrections =
        at::linear(at::linear(relative, hidden_weight_, hidden_bias_).relu(), output_weight_);
    return at::upsample_linear1d(rows, {rows.size(2) * lining::strip_columns}, false).squeeze(1) +
           corrections.flatten(1);
}

torch::Tensor expected_coordinates(const torch::Tensor& maps) {
    const torch::Tensor chances = maps.exp();
    const torch::Tensor columns = (torch::arange(maps.size(-2), maps.options()) + 0.5) * stem_stride - 0.5;
    return torch::stack(
        {chances.sum(-1).matmul(columns), chances.sum(-2).matmul(torch::arange(maps.size(-1), maps.options()))}, -1);
}

}  // namespace sonde::models
