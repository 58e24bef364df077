#pragma once

#include "core/gpr/volume.h"

namespace sonde::lining {

struct Keypoint {
    float row = 0.0F;
    float confidence = 0.0F;  // The share of its own heatmap that lies near it.
};

// A keypoint for each strip's heatmap. Each is weighed with all the others, on the understanding that a back face
// seldom jumps, so that a bar, a void's floor or a multiple cannot capture a few of them.
[[nodiscard]] std::vector<Keypoint> keypoints_of(const Volume& heatmaps);

}  // namespace sonde::lining
