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

    [[nodiscard]] std::vector<Pipe> pipes() const {
        std::vector<Pipe> result;
        result.reserve(findings.size());
        for (const Finding& finding : findings) result.push_back(placed(finding, calibration));
        return result;
    }
};

}  // namespace sonde::pipes
