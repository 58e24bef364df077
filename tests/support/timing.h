#pragma once

#include <sys/resource.h>

#include <chrono>
#include <functional>

namespace sonde::testing {

inline double best_seconds(const std::function<void()>& work) {
    constexpr int runs = 2;
    double best = std::numeric_limits<double>::infinity();
    for (int run = 0; run < runs; ++run) {
        const auto start = std::chrono::steady_clock::now();
        work();
        best = std::min(best, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
    return best;
}

inline double peak_of_commands_gb() {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return static_cast<double>(usage.ru_maxrss) / 1e6;
}

}  // namespace sonde::testing
