#pragma once

#include <functional>
#include <span>

#include "core/base/json.h"
#include "core/lining/detection/examples.h"

namespace sonde::lining {

// The segmentation is coarser than the working grid by this factor, both ways.
inline constexpr int flaw_cells = 2;

struct Heatmaps {
    Volume keypoints;  // For each strip, the probability of each row.
    Volume flaws;      // A plane of probabilities for each box label.
};

struct TrainingPlan {
    int steps = 0;
    std::uint64_t seed = 1;
    std::function<Example(std::uint64_t seed)> examples;
};

class Model {
public:
    static constexpr const char* workspace = "lining";
    static constexpr const char* loader_name = "sonde_load_lining_model";

    virtual ~Model() = default;

    // The contents of model.json.
    [[nodiscard]] virtual const Json& card() const = 0;

    // For each window's features, the mean of a straight and a mirrored look.
    [[nodiscard]] virtual std::vector<Heatmaps> predict(std::span<const Volume> windows) = 0;

    // The perceptron's curve through the keypoints: a row for each column.
    [[nodiscard]] virtual std::vector<float> curve_through(std::span<const float> keypoint_rows) = 0;

    virtual void train(const TrainingPlan& plan, const Progress& progress) = 0;

    // Writes the model folder. `notes` are added to model.json.
    virtual void save(const Path& folder, const Json& notes) const = 0;
};

}  // namespace sonde::lining
