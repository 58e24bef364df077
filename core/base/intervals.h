#pragma once

#include <vector>

namespace sonde {

// Indices from `first` up to, but not including, `end`.
struct Interval {
    int first = 0;
    int end = 0;

    [[nodiscard]] int size() const { return end - first; }
    [[nodiscard]] int middle() const { return first + size() / 2; }
    [[nodiscard]] bool contains(int index) const { return index >= first && index < end; }
    [[nodiscard]] bool overlaps(const Interval& other) const { return first < other.end && other.first < end; }
    bool operator==(const Interval&) const = default;
};

// The unbroken runs of indices below `count` that pass the test. Runs at most `bridged` apart become one.
template <typename Test>
[[nodiscard]] std::vector<Interval> intervals_where(int count, const Test& passes, int bridged = 0) {
    std::vector<Interval> found;
    for (int index = 0; index < count; ++index) {
        if (!passes(index)) continue;
        if (found.empty() || index - found.back().end > bridged) found.push_back({index, index});
        found.back().end = index + 1;
    }
    return found;
}

}  // namespace sonde
