#pragma once

#include <span>

#include "core/pipes/detection/features.h"
#include "core/pipes/pipe.h"

namespace sonde::pipes {

// A piece of a survey and what a network should say about it, all on one grid.
struct Example {
    Features features;
    Volume body;        // The paper's label volume.
    Volume crown;       // A thin tube about each pipe's top.
    Volume rebar;       // Where a crown belongs to a bar.
    Volume known;       // Where someone has looked. The rest is neither pipe nor background.
    Volume body_known;  // The same, less the surroundings of pipes that have no diameter.
};

// A survey with a person's verdicts.
struct ReviewedSurvey {
    Processed processed;
    std::vector<Finding> findings;
    bool is_checked = false;
};

[[nodiscard]] Example simulated_example(bool is_volume, std::uint64_t seed);

// A random piece, stretched a little, from around a verdict or from anywhere in a checked survey.
[[nodiscard]] Example reviewed_example(const ReviewedSurvey& survey, std::uint64_t seed);

}  // namespace sonde::pipes
