#pragma once

#include <functional>

#include "core/base/progress.h"

namespace sonde {

// Runs body(0) to body(count - 1) on all cores, and rethrows the first exception.
void parallel_for(int count, const std::function<void(int)>& body, const Progress& progress = {});

}  // namespace sonde
