#include "core/base/parallel.h"

#include <tbb/parallel_for.h>

#include <atomic>

namespace sonde {

void parallel_for(int count, const std::function<void(int)>& body, const Progress& progress) {
    std::atomic<int> done = 0;
    tbb::parallel_for(0, count, [&](int index) {
        body(index);
        progress.report(static_cast<double>(++done) / count);
    });
}

}  // namespace sonde
