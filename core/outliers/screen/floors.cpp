#include "core/outliers/screen/floors.h"

namespace sonde::outliers {

void Floors::Column::add(const Column& other) {
    if (other.lowest.z() < lowest.z()) lowest = other.lowest;
    top = std::max(top, other.top);
    count += other.count;
}

Floors::Floors(const Octree& tree, const Spacing& spacing, std::span<const Part> parts, int least_body_points)
    : finest_level_(level_for(spacing.typical)) {
    constexpr int coarsest_level = 7;
    levels_.resize(std::max(4, coarsest_level - finest_level_ + 1));
    const float per_metre = std::ldexp(1.0F, -finest_level_);
    levels_.front().reserve(parts.size() / 2);
    std::vector<bool> is_lonely(tree.size());
    for (const int slot : spacing.lonely) is_lonely[slot] = true;
    Column* column = nullptr;
    std::uint64_t last_key = 0;
    for (const Part& part : parts) {
        if (part.body_points < least_body_points) continue;
        for (int slot = part.members.first; slot < part.members.end; ++slot) {
            if (is_lonely[slot]) continue;
            const Place& place = tree.place(slot);
            if (const std::uint64_t own = key(place, per_metre);
                std::exchange(last_key, own) != own || column == nullptr)
                column = &levels_.front()[own];
            column->add({place, place.z(), 1});
        }
    }
    for (int level = 1; level < std::ssize(levels_); ++level) {
        for (const Column& finer : levels_[level - 1] | std::views::values)
            levels_[level][key(finer.lowest, std::ldexp(per_metre, -level))].add(finer);
    }
    for (const Column& coarse : levels_.back() | std::views::values) whole_.add(coarse);
}

Floors::Column Floors::at(const Place& place, int level) const {
    Column found;
    for (level = clamped(level); found.count == 0 && level == clamped(level); ++level)
        around(place, level, 2, [&](const Column& column) { found.add(column); });
    return found.count > 0 ? found : whole_;
}

}  // namespace sonde::outliers
