#pragma once

#include <functional>
#include <memory>

#include "core/base/json.h"
#include "core/pipes/detection/examples.h"

namespace sonde::pipes {

// Probabilities on the features' grid. They are zero outside the regions that were decoded.
struct Prediction {
    Volume body;
    Volume crown;
    Volume rebar;  // Sections only.
    double strongest_region = 0.0;
    double decoded_share = 0.0;
};

using ExampleSource = std::function<Example(std::uint64_t seed)>;

struct TrainingPlan {
    bool is_volume = true;  // Which of the two networks.
    int steps = 0;
    std::uint64_t seed = 1;
    ExampleSource examples;
};

// The pipes model: one RU-Net for volumes and one for single sections and pictures.
class Model {
public:
    static constexpr const char* workspace = "pipes";
    static constexpr const char* loader_name = "sonde_load_pipes_model";

    virtual ~Model() = default;

    // The contents of model.json.
    [[nodiscard]] virtual const Json& card() const = 0;

    // With `is_gated`, only the regions that the encoder proposes are decoded.
    [[nodiscard]] virtual Prediction predict(const Features& features, bool is_gated, const Progress& progress) = 0;

    virtual void train(const TrainingPlan& plan, const Progress& progress) = 0;

    // Writes the model folder. `notes` are added to model.json.
    virtual void save(const Path& folder, const Json& notes) const = 0;
};

}  // namespace sonde::pipes
