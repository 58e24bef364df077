#pragma once

#include "core/lining/detection/model.h"

namespace sonde::lining {

// The back face in stretches that cover the line, each either on an echo or inferred, and then the boxes whose
// confidence reaches the threshold. Time and memory grow in step with the line's length.
[[nodiscard]] std::vector<Finding> detect(Model& model, const Line& line, double threshold,
                                          const Progress& progress = {});

}  // namespace sonde::lining
