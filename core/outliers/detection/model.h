#pragma once

#include "core/base/json.h"
#include "core/base/progress.h"
#include "core/outliers/detection/features.h"

namespace sonde::outliers {

// A bit for each kind that a point may be. None leaves it out of training.
using Kinds = std::uint8_t;

[[nodiscard]] constexpr Kinds only(Kind kind) { return 1U << std::to_underlying(kind); }
inline constexpr Kinds any_real_kind = only(Kind::outlier) - 1;

struct Example {
    Sample sample;
    Kinds kinds = 0;
    // The logarithm of how much more noise its cloud was given than real ones have.
    float noise_surplus = 0.0F;
};

struct TrainingPlan {
    int steps = 0;
    std::uint64_t seed = 1;
    std::function<std::vector<Example>(std::uint64_t seed)> examples;
};

using Probabilities = std::array<float, kind_count>;

class Model {
public:
    static constexpr const char* workspace = "outliers";
    static constexpr const char* loader_name = "sonde_load_outliers_model";

    virtual ~Model() = default;

    // The contents of model.json.
    [[nodiscard]] virtual const Json& card() const = 0;

    // Runs on the calling thread alone, and several may call it at once.
    [[nodiscard]] virtual std::vector<Probabilities> predict(std::span<const Sample> samples) const = 0;

    virtual void train(const TrainingPlan& plan, const Progress& progress) = 0;

    // Writes the model folder. `notes` are added to model.json.
    virtual void save(const Path& folder, const Json& notes) const = 0;
};

}  // namespace sonde::outliers
