#pragma once

#include "core/lining/design.h"

namespace sonde::lining {

// A thin stretch, void or loose zone, with what grades it.
struct Defect {
    Finding finding;      // Its shape is a box.
    double from_m = 0.0;  // Chainage, rising.
    double to_m = 0.0;
    std::optional<double> least_thickness;
    std::optional<double> design_m;  // Where it is thinnest.
    bool is_inferred = false;        // Its thinnest point lies on no echo.
    std::optional<int> grade;

    [[nodiscard]] const Box& box() const { return std::get<Box>(finding.shape); }
};

// The runs under design, as findings that follow from the curve: accepted once all of the run is. They are never
// stored, so each has an id made of its source and its first trace.
[[nodiscard]] std::vector<Finding> thin_stretches(const Sheet& sheet, const Design& design);

// Those, and the voids and loose zones that are not rejected, in order of chainage.
[[nodiscard]] std::vector<Defect> defects_of(const Sheet& sheet, const Design& design);

// Between neighbouring arches, or from an end of the line to the nearest one if that is too far.
struct ArchBay {
    double from_m = 0.0;
    double to_m = 0.0;
    std::optional<double> design_m;
    bool is_too_wide = false;
    bool is_reviewed = false;
};

[[nodiscard]] std::vector<ArchBay> arch_bays(const Sheet& sheet, const Design& design);

}  // namespace sonde::lining
