#pragma once

#include <torch/nn/module.h>

#include <array>
#include <vector>

#include "core/base/json.h"
#include "models/runtime/layers.h"

namespace sonde::models {

struct Region {
    Cells first{};
    Cells size{};
};

// The part of a [batch, plane, line, trace, sample] tensor in a region, where one of its cells stands for `scale`.
[[nodiscard]] torch::Tensor cut(torch::Tensor tensor, const Region& region, const Cells& scale = {1, 1, 1});

// A 3D RU-Net. A light encoder sees everything and proposes regions; the decoder, which holds all the work at fine
// resolution, runs only inside a region and reaches the encoder's planes and the input through skip connections.
// A flat one, for single sections, never mixes lines.
class RuNet : public torch::nn::Module {
public:
    enum Head : std::uint8_t { body, crown, rebar, head_count };

    struct Architecture {
        bool is_flat = false;
        std::int64_t planes = 0;
        std::int64_t fine_width = 16;
        std::vector<std::int64_t> widths;  // Of the encoder's levels.
        NLOHMANN_DEFINE_TYPE_INTRUSIVE(Architecture, is_flat, planes, fine_width, widths)
    };

    struct Encoded {
        torch::Tensor input;
        torch::Tensor first_level;
        torch::Tensor context;
        torch::Tensor region_logits;  // One for each region cell.
    };

    explicit RuNet(const Architecture& architecture);

    // An input's sizes must be multiples of `size_multiple`, and a region's of `region_cell`.
    [[nodiscard]] Cells size_multiple() const;
    [[nodiscard]] Cells region_cell() const { return scale_of(1); }

    // The paper's input layer: each radar channel to zero mean and unit variance, then a learned scale and shift.
    [[nodiscard]] torch::Tensor normalise(const torch::Tensor& features) const;

    [[nodiscard]] Encoded encode(const torch::Tensor& input);

    // Logits by head, for one region of each item of the batch. The regions have one size.
    [[nodiscard]] torch::Tensor decode(const Encoded& encoded, const std::vector<Region>& regions);

private:
    [[nodiscard]] Cells scale_of(int level) const;
    [[nodiscard]] Cells halving() const { return {is_flat_ ? 1 : 2, 2, 2}; }
    [[nodiscard]] std::int64_t fine_samples() const { return is_flat_ ? 1 : 2; }

    bool is_flat_;
    torch::Tensor input_scale_, input_shift_;
    std::vector<std::vector<std::shared_ptr<ConvBlock>>> levels_;
    std::vector<std::shared_ptr<Projection>> narrowings_;
    std::vector<std::shared_ptr<ConvBlock>> merges_;
    std::vector<std::shared_ptr<ConvBlock>> fine_;
    std::shared_ptr<Projection> region_head_, to_fine_, heads_;
};

}  // namespace sonde::models
