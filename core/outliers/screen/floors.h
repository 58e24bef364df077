#pragma once

#include <unordered_map>

#include "core/outliers/screen/bodies.h"

namespace sonde::outliers {

// The lowest and highest points of the large bodies, in upright columns of several widths. Noise has no say in them.
class Floors {
public:
    struct Column {
        Place lowest = Place::Constant(std::numeric_limits<float>::infinity());
        float top = -std::numeric_limits<float>::infinity();
        int count = 0;

        void add(const Column& other);
    };

    Floors() = default;
    Floors(const Octree& tree, const Spacing& spacing, std::span<const Part> parts, int least_body_points);

    // The nearest level that it has.
    [[nodiscard]] int clamped(int level) const {
        return std::clamp(level, finest_level_, finest_level_ + static_cast<int>(levels_.size()) - 1);
    }

    // The columns in a square of `side` around the place, of which some may be empty.
    template <typename Use>
    void around(const Place& place, int level, int side, const Use& use) const {
        const Level& columns = levels_[level - finest_level_];
        const Eigen::Array2f first = (place.head<2>().array() * std::ldexp(1.0F, -level) - 0.5F * (side - 1)).floor();
        for (int row = 0; row < side; ++row) {
            for (int column = 0; column < side; ++column) {
                const auto found = columns.find(key(std::llrint(first.x()) + column, std::llrint(first.y()) + row));
                if (found != columns.end()) use(found->second);
            }
        }
    }

    // The four narrowest columns at the place that hold anything, as one. Far from all, it is the whole cloud.
    [[nodiscard]] Column at(const Place& place, int level) const;

private:
    using Level = std::unordered_map<std::uint64_t, Column>;

    [[nodiscard]] static std::uint64_t key(std::int64_t column, std::int64_t row) {
        return static_cast<std::uint64_t>(row) * 1'000'000'007ULL + column;
    }
    [[nodiscard]] static std::uint64_t key(const Place& place, float per_metre) {
        return key(static_cast<std::int64_t>(std::floor(place.x() * per_metre)),
                   static_cast<std::int64_t>(std::floor(place.y() * per_metre)));
    }

    int finest_level_ = 0;
    std::vector<Level> levels_;
    Column whole_;
};

}  // namespace sonde::outliers
