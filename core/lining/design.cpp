#include "core/lining/design.h"

#include <limits>
#include <set>

#include "core/lining/lining_settings.h"

namespace sonde::lining {

Design::Design(const Sheet& sheet) {
    const Scale& scale = sheet.scale;
    const Settings& settings = sheet.source.settings;
    steps_.push_back({-std::numeric_limits<double>::infinity()});
    if (!scale.is_metric()) return;
    const Value fallback{settings.find_number(setting::design_thickness_m),
                         settings.find_number(setting::arch_spacing_m)};
    steps_.front().value = fallback;

    const auto [first_m, last_m] = scale.extent_m();

    std::vector<DesignRange> ranges = design_in(settings.text(setting::design));
    if (ranges.empty()) return;
    // A table may cover both bores of a tunnel.
    const auto is_ours = [&](const DesignRange& range) { return scale.may_hold(range.from); };
    if (std::ranges::any_of(ranges, is_ours)) {
        std::erase_if(ranges, std::not_fn(is_ours));
    } else {
        remarks_.push_back(std::format("The design table is for {}, but is used on {}.",
                                       ranges.front().from.spell(first_m), scale.spell(first_m)));
    }
    const bool lists_arches =
        std::ranges::any_of(ranges, [](const DesignRange& range) { return range.arch_spacing_m.has_value(); });
    if (scale.position == &positions.back() &&
        std::ranges::none_of(ranges, [](const DesignRange& range) { return range.invert_m.has_value(); }))
        remarks_.emplace_back(
            "The design table has no invert column, so the invert is held against the wall's thickness.");

    std::set<double> edges{first_m, last_m};
    for (const DesignRange& range : ranges) edges.insert({range.from.metres, range.to_m});
    const bool is_invert = scale.position == &positions.back();
    std::vector<DesignRange> open;
    auto next = ranges.begin();
    for (const auto [from_m, to_m] : edges | std::views::pairwise) {
        for (; next != ranges.end() && next->from.metres <= from_m; ++next) open.push_back(*next);
        std::erase_if(open, [&](const DesignRange& range) { return range.to_m <= from_m; });
        Value value = open.empty() ? fallback : Value();
        for (const DesignRange& range : open) {
            const double thickness_m = is_invert ? range.invert_m.value_or(range.thickness_m) : range.thickness_m;
            if (thickness_m > value.thickness_m)
                value = {thickness_m, lists_arches ? range.arch_spacing_m : fallback.arch_spacing_m};
        }
        steps_.push_back({from_m, value});
        if (open.size() == 1 || to_m <= first_m || from_m >= last_m || to_m - from_m < 0.05) continue;
        remarks_.push_back(std::format(
            "The design table has {} from {} to {}; {}.", open.empty() ? "a gap" : "an overlap", scale.spell(from_m),
            scale.spell(to_m),
            value.thickness_m ? std::format("{:g} m is used", *value.thickness_m) : "no verdict is given there"));
    }
    // The last range includes its end.
    steps_.push_back({*edges.rbegin() + 1e-6, fallback});
}

Design::Value Design::at(double chainage_m) const {
    // Chainages that should fall on an edge are a rounding error to either side of it.
    return (std::ranges::upper_bound(steps_, chainage_m + 1e-7, {}, &Step::from_m) - 1)->value;
}

}  // namespace sonde::lining
