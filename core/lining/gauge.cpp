#include "core/lining/gauge.h"

namespace sonde::lining {

Gauge::Gauge(const Sheet& sheet) : profile(sheet.profile), thicknesses(profile.size()), designs_m(profile.size()) {
    const Design design(sheet);
    thin = thin_stretches(sheet, design);
    bool is_first = true;
    const auto include = [&](float value) {
        if (std::exchange(is_first, false)) bounds = {value, value};
        bounds = {std::min(bounds.first, value), std::max(bounds.second, value)};
    };
    for (int trace = sheet.scale.traces().first; trace < sheet.scale.traces().end; ++trace) {
        thicknesses[trace] = sheet.scale.depth(profile[trace].sample);
        designs_m[trace] = design.at(sheet.scale.chainage_m(trace)).thickness_m.value_or(0.0);
        if (profile[trace].is_readable()) include(thicknesses[trace]);
        if (designs_m[trace] > 0.0F) include(designs_m[trace]);
    }
}

Gauge::Reading Gauge::over(double one, double other) const {
    const auto inside = [&](double trace) { return nearest_int(std::clamp<double>(trace, -1.0, profile.size())); };
    const int last = std::min<int>(profile.size() - 1, inside(std::max(one, other)));
    Reading reading;
    for (int trace = std::max(0, inside(std::min(one, other))); trace <= last; ++trace) {
        const Pick& pick = profile[trace];
        reading.has_unreadable = reading.has_unreadable || pick.status == Status::rejected;
        reading.has_unreviewed = reading.has_unreviewed || pick.status == Status::proposed;
        const float design_m = designs_m[trace];
        if (design_m > 0.0F) reading.design_m = design_m;
        if (!pick.is_readable()) continue;
        const float thickness = thicknesses[trace];
        reading.least = std::min(thickness, reading.least.value_or(thickness));
        if (design_m > 0.0F) reading.least_share = std::min(thickness / design_m, reading.least_share.value_or(9.0F));
    }
    return reading;
}

}  // namespace sonde::lining
