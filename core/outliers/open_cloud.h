#pragma once

#include "core/outliers/screen/survey.h"
#include "core/review/source.h"

namespace sonde::outliers {

// A source that is ready to be drawn, and to have its points picked.
struct OpenCloud {
    explicit OpenCloud(const Source& source, const Progress& progress = {});

    // The slots of the points with these indices.
    [[nodiscard]] std::vector<int> slots_of(std::span<const int> indices) const;

    Cloud cloud;
    Survey survey;
    std::vector<int> marked;  // The rising indices of what the file itself calls noise.
    Extent solid;             // Of everything but what lies far apart.
};

}  // namespace sonde::outliers
