#pragma once

#include <torch/nn/module.h>

#include "core/base/json.h"

namespace sonde::models {

// A model is a folder with model.json and weights.safetensors. Loading one never executes code.

inline constexpr int model_format_version = 1;

// model.json, checked to be for this workspace and of a format that this version reads.
[[nodiscard]] Json read_card(const Path& folder, const std::string& workspace);

// Fills every parameter and buffer. A missing or misshapen one is an Error.
void read_weights(const Path& folder, torch::nn::Module& network);

void write_model(const Path& folder, Json card, const torch::nn::Module& network);

}  // namespace sonde::models
