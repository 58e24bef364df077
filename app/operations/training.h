#pragma once

#include <memory>

#include "app/operations/installation.h"
#include "app/operations/workspace.h"

// What training has in common across workspaces.
namespace sonde {

namespace setting {

inline const Setting start{.name = "start",
                           .choices = {"model", "scratch"},
                           .help = "Unset, it is the model when an input or --model is given, else scratch."};
inline const Setting steps{
    .name = "steps",
    .minimum = 1,
    .maximum = 1e6,
    .help = "Steps for each network. Unset, a few minutes' worth, or the full run from scratch."};

inline const Setting input_share{.name = "input_share",
                                 .minimum = 0.05,
                                 .maximum = 1,
                                 .fallback = "0.4",
                                 .help = "The share of examples that come from the input. The rest are simulated."};

}  // namespace setting

[[nodiscard]] bool is_from_scratch(const Training& training);

// An empty path gives an untrained model. Each workspace's `Model` names the function that the models library exports.
template <typename Model>
[[nodiscard]] std::unique_ptr<Model> new_model(const Path& folder, std::uint64_t seed) {
    using Loader = Model* (*)(const Path&, std::uint64_t);
    return std::unique_ptr<Model>(reinterpret_cast<Loader>(models_function(Model::loader_name))(folder, seed));
}

// An empty path is the shipped model.
template <typename Model>
[[nodiscard]] std::unique_ptr<Model> load_model(const Path& folder) {
    return new_model<Model>(folder.empty() ? shipped_model(Model::workspace) : folder, 0);
}

// One run's entry in the model's history.
[[nodiscard]] Json history_entry(const Training& training, int steps, const Json& old_card,
                                 std::span<const std::string> sources);

// What a model's card gains: the runs, and the "new" side of the scores.
[[nodiscard]] Json training_notes(const Json& card, const Json& runs, const Json& scores);

}  // namespace sonde
