#pragma once

#include "core/lining/defects.h"

namespace sonde::lining {

// A line's thickness against design at every trace, worked out once so that drawing it costs little.
struct Gauge {
    // What a run of traces comes to where it is worst.
    struct Reading {
        std::optional<float> least;
        std::optional<float> least_share;  // Of design.
        std::optional<float> design_m;
        bool has_unreadable = false;
        bool has_unreviewed = false;
    };

    explicit Gauge(const Sheet& sheet);

    // From one trace to the other, either way round. It takes the nearest trace if none lies between.
    [[nodiscard]] Reading over(double one, double other) const;

    Profile profile;
    std::vector<float> thicknesses;
    std::vector<float> designs_m;  // Zero where there is none.
    std::vector<Finding> thin;
    std::pair<float, float> bounds{0.0F, 1.0F};  // Of the thicknesses and designs.
};

}  // namespace sonde::lining
