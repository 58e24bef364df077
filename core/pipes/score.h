#pragma once

#include <span>

#include "core/base/json.h"
#include "core/pipes/pipe.h"

namespace sonde::pipes {

struct Score {
    Tally pipes;
    Tally voxels;  // Where the survey has a scale and the truth has diameters.
    double true_length = 0.0;
    double followed_length = 0.0;  // Of the true pipes, with a predicted one within the tolerance.
    double reported_length = 0.0;
    double real_length = 0.0;  // Of the predicted pipes, on a true one.
    std::vector<double> depth_errors;

    Score& operator+=(const Score& other);
};

// Pairs predicted and true pipes one to one, the best fit first. A pair needs half of each within `tolerance` of the
// other, or the apex inside the true box. So a second prediction on one pipe is a false alarm.
[[nodiscard]] Score score(std::span<const Pipe> predicted, std::span<const Pipe> truth, const Calibration& calibration,
                          double tolerance);

[[nodiscard]] Json to_json(const Score& score);

}  // namespace sonde::pipes
