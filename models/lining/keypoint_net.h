#pragma once

#include "core/base/json.h"
#include "models/runtime/layers.h"

namespace sonde::models {

// An encoder and decoder with max-pooling, max-unpooling and residual links. It gives a heatmap for each keypoint, and
// a perceptron makes the curve from those. A keypoint owns a strip of columns, so a window may be of any width.
class KeypointNet : public torch::nn::Module {
public:
    static constexpr int neighbours = 8;

    struct Architecture {
        std::vector<std::int64_t> widths;  // Of the levels.
        NLOHMANN_DEFINE_TYPE_INTRUSIVE(Architecture, widths)
    };

    explicit KeypointNet(const Architecture& architecture);

    // A window's width must be a multiple of this.
    [[nodiscard]] int column_multiple() const { return 1 << levels_.size(); }

    // From [batch, plane, column, row] to the planes that the heads read.
    [[nodiscard]] torch::Tensor decode(const torch::Tensor& features);

    // Log-probabilities by [batch, map, strip, column in the strip, row]: one map, or one for each neighbour.
    [[nodiscard]] torch::Tensor keypoint_maps(const torch::Tensor& decoded) const;
    [[nodiscard]] torch::Tensor neighbour_maps(const torch::Tensor& decoded) const;

    // By [batch, label, column, row].
    [[nodiscard]] torch::Tensor flaw_logits(const torch::Tensor& decoded) const;

    // From the rows of keypoints, by [batch, strip], to a row for each column.
    [[nodiscard]] torch::Tensor curve(const torch::Tensor& keypoint_rows) const;

private:
    struct Level {
        std::shared_ptr<ConvBlock> enter, encode, decode, leave;
    };

    std::vector<Level> levels_;
    std::shared_ptr<Projection> keypoints_, neighbours_, flaws_;
    torch::Tensor hidden_weight_, hidden_bias_, output_weight_;
};

// DSNT: the expected column and row under each map of log-probabilities, as a last axis of two.
[[nodiscard]] torch::Tensor expected_coordinates(const torch::Tensor& maps);

}  // namespace sonde::models
