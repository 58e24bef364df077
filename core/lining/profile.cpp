#include "core/lining/profile.h"

#include "core/base/numbers.h"
#include "core/review/horizons.h"

namespace sonde::lining {

Profile profile_of(std::span<const Finding> findings, int traces) {
    Profile profile(traces);
    for (const Finding& finding : findings) {
        const Horizon* horizon = horizon_of(finding);
        if (horizon == nullptr) continue;
        for (int trace = std::max(0, horizon->first_trace); trace < std::min(traces, horizon->traces().end); ++trace) {
            const HorizonPoint& point = horizon->points[trace - horizon->first_trace];
            profile[trace] = {static_cast<float>(point.sample), finding.status, point.is_inferred};
        }
    }
    return profile;
}

Pick pick_at(const Profile& profile, double trace) {
    const int count = static_cast<int>(profile.size());
    if (!(trace > -0.5 && trace < count - 0.5)) return {};
    const int nearer = nearest_int(trace);
    const Pick& other = profile[std::clamp(nearer + (trace > nearer ? 1 : -1), 0, count - 1)];
    Pick pick = profile[nearer];
    if (other.is_readable()) pick.sample = std::lerp(pick.sample, other.sample, std::abs(trace - nearer));
    return pick;
}

}  // namespace sonde::lining
