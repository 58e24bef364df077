#pragma once

#include <span>

#include "core/lining/line.h"
#include "core/lining/simulation/survey.h"

namespace sonde::lining {

// A window of a line with what is known in it.
struct Example {
    Volume features;
    std::vector<float> rows;  // The back face, by column. Negative where it is unknown.
    Volume flaws;             // A plane for each box label, then one that says where they are known.
};

// A line that a person has worked on.
struct ReviewedLine {
    Line line;
    std::vector<Finding> findings;
    bool is_checked = false;
};

// Clean, through an instrument, or as an exported picture.
[[nodiscard]] Example simulated_example(const SimulatedLine& simulated, std::uint64_t seed);

// A window around reviewed work, stretched, bent and cluttered at random. Anything unreviewed is unknown.
[[nodiscard]] Example reviewed_example(const ReviewedLine& reviewed, std::uint64_t seed);

}  // namespace sonde::lining
