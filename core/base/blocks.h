#pragma once

#include <algorithm>

#include "core/base/intervals.h"
#include "core/base/parallel.h"

namespace sonde {

// Runs the body on all cores, for stretches of `size` that cover the indices below `count`.
inline void parallel_blocks(int count, int size, const std::function<void(Interval)>& body,
                            const Progress& progress = {}) {
    parallel_for((count + size - 1) / size,
                 [&](int block) { body({block * size, std::min(count, (block + 1) * size)}); }, progress);
}

}  // namespace sonde
