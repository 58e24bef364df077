#pragma once

#include <cstdint>
#include <vector>

#include "core/pipes/pipe.h"

namespace sonde::pipes {

enum class SurveyKind : std::uint8_t { array, grid, slab, line, picture };

struct SurveyRequest {
    SurveyKind kind = SurveyKind::array;
    std::uint64_t seed = 1;
    // Training surveys are small, and drawn from wider and harsher ranges than a usual job has.
    bool is_for_training = false;
    std::optional<int> lines;
    std::optional<int> traces;
    std::optional<int> samples;
    std::optional<int> pipes;
};

struct SimulatedSurvey {
    Radargram radargram;
    Calibration calibration;  // The true one.
    std::vector<Finding> truth;
    double raggedness = 0.0;  // From 0 to 1: how far the echoes stray from the true tops.
};

// The same request always gives the same survey.
[[nodiscard]] SimulatedSurvey simulate_survey(const SurveyRequest& request);

}  // namespace sonde::pipes
