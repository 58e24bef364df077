#pragma once

#include "core/review/regions.h"

namespace sonde::outliers {

inline constexpr const char* outlier_label = "outlier";

// A finding's type says which side of the ground it lies on, and so whether it gets class 7 or 18.
inline constexpr const char* low_side = "low";
inline constexpr const char* high_side = "high";

inline constexpr std::array noise_kinds{"air point", "air cluster", "air layer", "low point", "low cluster"};

[[nodiscard]] inline const char* noise_kind(const Finding& finding) {
    constexpr int least_in_layer = 20;
    const int count = size_of(region_of(finding));
    if (finding.type == low_side) return noise_kinds[count == 1 ? 3 : 4];
    const auto& [west, south, bottom, east, north, top] = region_of(finding).bounds;
    const bool is_flat = 3.0 * (top - bottom) < std::min(east - west, north - south);
    if (count >= least_in_layer && is_flat) return noise_kinds[2];
    return noise_kinds[count == 1 ? 0 : 1];
}

}  // namespace sonde::outliers
