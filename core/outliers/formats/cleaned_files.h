#pragma once

#include "core/base/files.h"
#include "core/base/progress.h"

namespace sonde::outliers {

// What becomes of a file's points.
struct Cleaning {
    enum class Keep : std::uint8_t { all, inliers, outliers };

    // For each point its new ASPRS class, or 0 to leave it. It may end early. Classes 7 and 18 are the outliers.
    std::vector<std::uint8_t> classes;
    Keep keep = Keep::all;
    bool withholds = false;
};

// LAS and LAZ go out with nothing else changed. Other formats go out as LAS, LAZ or PLY with all their attributes.
void write_cleaned(const Path& input, const Path& output, const Cleaning& cleaning, const Progress& progress);

}  // namespace sonde::outliers
