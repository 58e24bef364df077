#pragma once

#include <string>
#include <vector>

#include "core/pipes/pipe.h"
#include "core/review/source.h"

namespace sonde::pipes {

// A source's findings with the calibration that places them: what every export, import and score works on.
struct Sheet {
    Source source;
    Calibration calibration;
    std::vector<Finding> findings;

    [[nodiscard]] std::vector<Pipe> pipes() const { return placed(findings, calibration); }
};

}  // namespace sonde::pipes
