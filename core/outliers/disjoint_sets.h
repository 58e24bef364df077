#pragma once

#include <vector>

namespace sonde::outliers {

class DisjointSets {
public:
    explicit DisjointSets(int count) : parents_(count, -1) {}

    [[nodiscard]] int root(int member) {
        while (parents_[member] >= 0) {
            if (const int above = parents_[parents_[member]]; above >= 0) parents_[member] = above;
            member = parents_[member];
        }
        return member;
    }

    void join(int one, int other) {
        one = root(one);
        other = root(other);
        if (one == other) return;
        if (parents_[one] > parents_[other]) std::swap(one, other);
        parents_[one] += parents_[other];
        parents_[other] = one;
    }

private:
    std::vector<int> parents_;  // A root holds minus the size of its set.
};

}  // namespace sonde::outliers
