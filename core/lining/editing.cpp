#include "core/lining/editing.h"

#include "core/lining/labels.h"

namespace sonde::lining {

Course dragged(const Profile& profile, const Line& line, int trace, double sample, int reach, bool follows_echo) {
    Interval near{trace, trace + 1};
    while (near.first > std::max(0, trace - reach) && profile[near.first - 1].is_readable()) --near.first;
    while (near.end < std::min<int>(profile.size(), trace + reach + 1) && profile[near.end].is_readable()) ++near.end;
    Course course{near.first};
    for (int index = near.first; index < near.end; ++index) course.samples.push_back(profile[index].sample);
    return pulled(std::move(course), line, trace, sample, follows_echo);
}

Course course_through(std::vector<Eigen::Vector2d> stroke, Interval traces) {
    if (stroke.empty()) return {};
    const auto trace_of = [](const Eigen::Vector2d& point) { return point.x(); };
    std::ranges::stable_sort(stroke, {}, trace_of);
    const auto inside = [&](double trace) {
        return nearest_int(std::clamp(trace, traces.first - 1.0, 1.0 * traces.end));
    };
    Course course{std::max(traces.first, inside(stroke.front().x()))};
    for (int trace = course.first_trace; trace <= std::min(traces.end - 1, inside(stroke.back().x())); ++trace) {
        const auto after = std::ranges::lower_bound(stroke, trace, {}, trace_of);
        if (after == stroke.begin() || after == stroke.end()) {
            course.samples.push_back((after == stroke.end() ? stroke.back() : *after).y());
        } else {
            const Eigen::Vector2d& before = *(after - 1);
            course.samples.push_back(
                std::lerp(before.y(), after->y(), (trace - before.x()) / (after->x() - before.x())));
        }
    }
    return course;
}

Finding stretch_along(const Course& course, const Line& line, const Sheet& sheet) {
    Horizon horizon = horizon_along(course, line);
    for (auto [point, old] : std::views::zip(horizon.points, sheet.profile | std::views::drop(course.first_trace))) {
        if (old.status && std::abs(point.sample - old.sample) < 0.25 * line.period_samples)
            point.is_inferred = old.is_inferred;
    }
    return {.source = sheet.source.id, .label = lining_label, .status = Status::accepted, .shape = horizon};
}

bool is_same_box(const Shape& candidate, const Shape& known) {
    const Box* one = std::get_if<Box>(&candidate);
    const Box* other = std::get_if<Box>(&known);
    if (one == nullptr || other == nullptr || one->top > other->bottom || other->top > one->bottom) return false;
    const double shared = std::min(one->right, other->right) - std::max(one->left, other->left);
    return shared >= 0.5 * (one->right - one->left) && shared >= 0.3 * (other->right - other->left);
}

}  // namespace sonde::lining
