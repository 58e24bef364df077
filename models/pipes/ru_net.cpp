#include "models/pipes/ru_net.h"

#include "core/pipes/detection/features.h"
#include "models/runtime/device.h"

namespace sonde::models {
namespace {

constexpr double rare_logit = -4.0;

// Adds each coarse cell to the fine cells that it covers. Broadcasting saves making the enlarged tensor.
torch::Tensor add_enlarged(const torch::Tensor& fine, const torch::Tensor& coarse) {
    const torch::Tensor small = coarse.permute({0, 2, 3, 4, 1});
    const torch::Tensor large = fine.permute({0, 2, 3, 4, 1});
    const torch::Tensor blocks =
        large.unflatten(3, {small.size(3), -1}).unflatten(2, {small.size(2), -1}).unflatten(1, {small.size(1), -1});
    return (blocks + small.unsqueeze(4).unsqueeze(3).unsqueeze(2)).reshape(large.sizes()).permute({0, 4, 1, 2, 3});
}

torch::Tensor cut_each(const torch::Tensor& batch, const std::vector<Region>& regions, const Cells& scale) {
    if (regions.size() == 1) return cut(batch, regions.front(), scale);
    const Region& first = regions.front();
    const bool is_whole =
        first.size == Cells{batch.size(2) * scale[0], batch.size(3) * scale[1], batch.size(4) * scale[2]};
    if (is_whole) return batch;
    std::vector<torch::Tensor> parts = batch.split(1);
    for (std::size_t index = 0; index < parts.size(); ++index) parts[index] = cut(parts[index], regions[index], scale);
    return to_compute(torch::cat(parts));
}

}  // namespace

torch::Tensor cut(torch::Tensor tensor, const Region& region, const Cells& scale) {
    for (int axis = 0; axis < 3; ++axis) {
        tensor = tensor.narrow(axis - 3, region.first[axis] / scale[axis], region.size[axis] / scale[axis]);
    }
    return tensor;
}

RuNet::RuNet(const Architecture& architecture) : is_flat_(architecture.is_flat) {
    const std::vector<std::int64_t>& widths = architecture.widths;
    const Cells kernel{is_flat_ ? 1 : 3, 3, 3};
    int count = 0;
    const auto block = [&](std::int64_t inputs, std::int64_t outputs, Cells size, Cells stride = {1, 1, 1}) {
        return register_module(std::format("block{}", count++),
                               std::make_shared<ConvBlock>(inputs, outputs, size, stride));
    };
    const auto projection = [&](std::int64_t inputs, std::int64_t outputs, double bias = 0.0) {
        return register_module(std::format("projection{}", count++),
                               std::make_shared<Projection>(inputs, outputs, bias));
    };
    input_scale_ = register_parameter("input_scale", torch::ones(pipes::signed_planes));
    input_shift_ = register_parameter("input_shift", torch::zeros(pipes::signed_planes));
    for (std::size_t level = 0; level < widths.size(); ++level) {
        const std::int64_t width = widths[level];
        auto& blocks = levels_.emplace_back();
        blocks.push_back(
            level == 0 ? block(architecture.planes, width, is_flat_ ? Cells{1, 4, 6} : Cells{2, 4, 6}, scale_of(0))
                       : block(widths[level - 1], width, kernel, halving()));
        for (int extra = level == 0 ? 1 : 2; extra > 0; --extra) blocks.push_back(block(width, width, kernel));
        if (level + 1 == widths.size()) break;
        narrowings_.push_back(projection(widths[level + 1], width));
        merges_.push_back(block(width, width, kernel));
    }
    const std::int64_t fine = architecture.fine_width;
    region_head_ = projection(widths[1], 1, rare_logit);
    to_fine_ = projection(widths[0], fine);
    fine_.push_back(block(architecture.planes, fine, {kernel[0], 3, is_flat_ ? 5 : 4}, {1, 1, fine_samples()}));
    for (int extra = is_flat_ ? 1 : 3; extra > 0; --extra) fine_.push_back(block(fine, fine, kernel));
    heads_ = projection(fine, head_count * fine_samples(), rare_logit);
}

Cells RuNet::scale_of(int level) const {
    const std::int64_t side = std::int64_t{2} << level;
    return {is_flat_ ? 1 : side, side, side * fine_samples()};
}

Cells RuNet::size_multiple() const { return scale_of(static_cast<int>(levels_.size()) - 1); }

torch::Tensor RuNet::normalise(const torch::Tensor& features) const {
    const torch::Tensor amplitudes = features.narrow(1, 0, pipes::signed_planes);
    torch::Tensor mean;
    torch::Tensor deviation;
    {
        // The added constant keeps a silent or padded channel from being blown up.
        const torch::NoGradGuard no_gradients;
        mean = amplitudes.mean({3, 4}, true);
        deviation = (amplitudes.square().mean({3, 4}, true) - mean.square() + 0.05).sqrt();
    }
    const torch::Tensor gain = input_scale_.view({-1, 1, 1, 1}) / deviation;
    const torch::Tensor scaled = torch::addcmul(input_shift_.view({-1, 1, 1, 1}) - mean * gain, amplitudes, gain);
    return torch::cat({scaled, features.slice(1, pipes::signed_planes)}, 1);
}

RuNet::Encoded RuNet::encode(const torch::Tensor& input) {
    Encoded encoded{.input = to_compute(input)};
    std::vector<torch::Tensor> skips;
    torch::Tensor planes = encoded.input;
    for (const auto& blocks : levels_) {
        planes = blocks.front()->forward(planes);
        torch::Tensor refined = planes;
        for (const auto& block : std::span(blocks).subspan(1)) refined = block->forward(refined);
        skips.push_back(planes = planes + refined);
    }
    for (std::size_t level = levels_.size() - 2; level >= 1; --level) {
        planes = merges_[level]->forward(add_enlarged(skips[level], narrowings_[level]->forward(planes)));
    }
    encoded.first_level = skips.front();
    encoded.context = planes;
    encoded.region_logits = region_head_->forward(planes).to(torch::kFloat32);
    return encoded;
}

torch::Tensor RuNet::decode(const Encoded& encoded, const std::vector<Region>& regions) {
    const torch::Tensor context = narrowings_.front()->forward(cut_each(encoded.context, regions, scale_of(1)));
    const torch::Tensor middle =
        merges_.front()->forward(add_enlarged(cut_each(encoded.first_level, regions, scale_of(0)), context));
    torch::Tensor planes =
        add_enlarged(fine_.front()->forward(cut_each(encoded.input, regions, {1, 1, 1})), to_fine_->forward(middle));
    for (const auto& block : std::span(fine_).subspan(1)) planes = block->forward(planes);
    // Each cell answers for the samples that it covers.
    const torch::Tensor logits = heads_->forward(planes).unflatten(1, {head_count, fine_samples()});
    return logits.permute({0, 1, 3, 4, 5, 2})
        .to(torch::kFloat32, false, false, torch::MemoryFormat::Contiguous)
        .flatten(4);
}

}  // namespace sonde::models
