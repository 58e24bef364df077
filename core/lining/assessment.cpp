#include "core/lining/assessment.h"

#include "core/base/error.h"
#include "core/lining/labels.h"
#include "core/lining/lining_settings.h"

namespace sonde::lining {
namespace {

constexpr double rounding_m = 1e-6;

// The multiples of `step` from one end to the other.
std::vector<double> multiples(double from, double to, double step) {
    std::vector<double> values;
    for (auto count = std::llround(std::ceil((from - rounding_m) / step)); count * step <= to + rounding_m; ++count)
        values.push_back(count * step);
    return values;
}

std::vector<CheckPoint> check_points(const Sheet& sheet, const Design& design) {
    constexpr double limit_points = 5e6;
    const Scale& scale = sheet.scale;
    const bool is_metric = scale.is_metric();
    const auto [from, to] = is_metric ? scale.extent_m() : std::pair(scale.area.left, scale.area.right);
    const double step = is_metric ? sheet.source.settings.number(setting::interval_m) : 1.0;
    if ((to - from) / step > limit_points)
        throw Error("{}: {} m in steps of {} m is past the limit of {} check points.", sheet.source.name, to - from,
                    step, limit_points);
    std::vector<CheckPoint> points;
    for (const double place : multiples(from, to, step)) {
        const double trace = is_metric ? scale.trace_at_chainage(place) : place;
        points.push_back({place, trace, pick_at(sheet.profile, trace),
                          sheet.thickness_at(trace).transform([](double value) { return rounded(value, 3); }),
                          design.at(place).thickness_m});
    }
    return points;
}

Section summary(const Sheet& sheet, const Design& design, double from_m, double to_m,
                std::span<const CheckPoint> points, std::span<const Defect> defects) {
    const Settings& settings = sheet.source.settings;
    Section section{from_m, to_m};
    double sum_m = 0.0;
    for (const CheckPoint& point : points) {
        if (!point.thickness) continue;
        section.mean_m = (sum_m += *point.thickness) / ++section.points;
        section.least_m = std::min(*point.thickness, section.least_m.value_or(*point.thickness));
        section.most_m = std::max(section.most_m, point.thickness);
        section.judged += point.design_m ? 1 : 0;
        section.passed += point.passes() == true ? 1 : 0;
    }

    const Scale& scale = sheet.scale;
    const auto [first, last] =
        std::minmax({nearest_int(scale.trace_at_chainage(from_m)), nearest_int(scale.trace_at_chainage(to_m))});
    const double least_share = settings.number(setting::least_percent) / 100.0;
    bool is_open = false;
    bool has_blank = section.judged == 0;
    bool has_design = false;
    bool fails = section.pass_percent().value_or(100.0) < settings.number(setting::pass_rate_percent);
    for (int trace = first; trace <= last; ++trace) {
        const std::optional<double> thickness_m = sheet.thickness_at(trace);
        const std::optional<double> design_m = design.at(scale.chainage_m(trace)).thickness_m;
        is_open = is_open || pick_at(sheet.profile, trace).status.value_or(Status::proposed) == Status::proposed;
        has_design = has_design || design_m;
        has_blank = has_blank || !thickness_m || !design_m;
        fails = fails || (thickness_m && design_m && *thickness_m < least_share * *design_m);
    }
    for (const Defect& defect : defects) {
        if (defect.finding.label == thin_label || defect.to_m <= from_m || defect.from_m >= to_m) continue;
        is_open = is_open || defect.finding.status == Status::proposed;
        fails = fails || defect.grade >= settings.number(setting::failing_grade);
    }
    section.verdict = !has_design && !fails ? Verdict::no_design
                      : is_open             ? Verdict::to_review
                      : fails               ? Verdict::fail
                      : has_blank           ? Verdict::incomplete
                                            : Verdict::pass;
    return section;
}

void check_cores(const Sheet& sheet, std::vector<std::string>& remarks) {
    for (const CoreReading& reading : sheet.cores) {
        const auto remark = [&](const std::string& words) {
            remarks.push_back(std::format("The core at {} {}.", reading.core.place, words));
        };
        if (!reading.problem.empty()) {
            remark("is not used: " + reading.problem);
            continue;
        }
        const Pick pick = pick_at(sheet.profile, reading.trace);
        const double permittivity = squared(light_m_per_ns / reading.velocity_m_per_ns);
        const double excess = reading.velocity_m_per_ns / sheet.scale.radar.velocity_m_per_ns - 1.0;
        if (pick.is_inferred) remark("is read where no echo is visible, so its velocity is doubtful");
        if (!pick.is_inferred && pick.status == Status::proposed) remark("is read on a curve that is not checked yet");
        if (sheet.scale.has_times && (permittivity < 4.0 || permittivity > 16.0))
            remark(std::format("gives a permittivity of {:.1f}, which is unusual for concrete", permittivity));
        if (std::abs(excess) > 0.05)
            remark(std::format("is {:.0f}% off the mean velocity of the line's cores", 100.0 * std::abs(excess)));
    }
}

// A missed or doubled mark shows as an interval with twice or half the usual traces to the metre.
void check_marks(const Scale& scale, std::vector<std::string>& remarks) {
    if (scale.lacks_marks) remarks.emplace_back("The mark spacing is not used: the file holds fewer than two marks.");
    if (!scale.is_by_marks) return;
    const auto density = [](const Mark& one, const Mark& next) {
        return (next.trace - one.trace) / std::abs(next.chainage.metres - one.chainage.metres);
    };
    const double usual = median(scale.ties | std::views::pairwise_transform(density) | std::ranges::to<std::vector>());
    for (const auto& [one, next] : scale.ties | std::views::pairwise) {
        if (const double ratio = density(one, next) / usual; ratio > 1.6 || ratio < 0.62) {
            remarks.push_back(
                std::format("From {} to {} there are {:.1f} times the usual traces; a mark may be missed or doubled.",
                            scale.spell(one.chainage.metres), scale.spell(next.chainage.metres), ratio));
        }
    }
    const double beyond_m = std::max(0.0, scale.along(scale.ties.front().trace)) +
                            std::max(0.0, scale.along(scale.area.right) - scale.along(scale.ties.back().trace));
    if (beyond_m > 0.5)
        remarks.push_back(
            std::format("{:.1f} m lie beyond the first or last mark, where chainage is extrapolated.", beyond_m));
}

}  // namespace

std::optional<bool> CheckPoint::passes() const {
    return thickness && design_m ? std::optional(*thickness >= *design_m - rounding_m) : std::nullopt;
}

const char* name_of(Verdict verdict) {
    constexpr std::array names{"pass", "fail", "to review", "incomplete", "no design"};
    return names.at(std::to_underlying(verdict));
}

std::vector<std::string> remarks_on(const Sheet& sheet, const Design& design) {
    std::vector<std::string> remarks = design.remarks();
    check_cores(sheet, remarks);
    check_marks(sheet.scale, remarks);
    return remarks;
}

Assessment assess(const Sheet& sheet) {
    const Design design(sheet);
    Assessment result{.points = check_points(sheet, design),
                      .defects = defects_of(sheet, design),
                      .bays = arch_bays(sheet, design),
                      .remarks = remarks_on(sheet, design)};
    if (!sheet.scale.is_metric()) return result;
    const auto [first_m, last_m] = sheet.scale.extent_m();
    // A sliver at either end joins its neighbour, so that one point is never a section of its own.
    const double length_m = sheet.source.settings.number(setting::section_m);
    std::vector<double> edges = multiples(first_m + 0.25 * length_m, last_m - 0.25 * length_m, length_m);
    edges.insert(edges.begin(), first_m);
    edges.push_back(last_m);
    auto begin = result.points.begin();
    for (const auto [from_m, to_m] : edges | std::views::pairwise) {
        const auto end = to_m == last_m
                             ? result.points.end()
                             : std::ranges::lower_bound(result.points, to_m - rounding_m, {}, &CheckPoint::chainage_m);
        result.sections.push_back(
            summary(sheet, design, from_m, to_m, {std::exchange(begin, end), end}, result.defects));
    }
    result.whole = summary(sheet, design, first_m, last_m, result.points, result.defects);
    const bool has_failure = std::ranges::contains(result.sections, Verdict::fail, &Section::verdict);
    if (has_failure && result.whole.verdict != Verdict::to_review) result.whole.verdict = Verdict::fail;
    return result;
}

std::vector<Interval> runs_of(const Sheet& sheet, Condition condition) {
    const Interval traces = sheet.scale.traces();
    return intervals_where(static_cast<int>(sheet.profile.size()), [&](int trace) {
        const Pick& pick = sheet.profile[trace];
        if (condition == Condition::inferred) return pick.is_inferred && pick.is_readable();
        return traces.contains(trace) && pick.status.value_or(Status::proposed) ==
                                             (condition == Condition::unreadable ? Status::rejected : Status::proposed);
    });
}

}  // namespace sonde::lining
