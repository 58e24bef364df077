#pragma once

#include "core/base/files.h"
#include "core/outliers/cloud.h"

namespace sonde::testing {

// Rough level ground of 60 by 60 m with a point every half metre, and then the extra points.
[[nodiscard]] outliers::Cloud field_with(const std::vector<outliers::Place>& extra);

void save_cloud(const Path& path, const outliers::Cloud& cloud);

// The indices of the file's points of this class.
[[nodiscard]] std::vector<int> points_of_class(const Path& path, int code);

}  // namespace sonde::testing
