#include "core/lining/scale.h"

#include "core/base/error.h"
#include "core/lining/lining_settings.h"

namespace sonde::lining {
namespace {

// Between the two ties around the value, or on from the nearest two. `from` must rise along the ties.
double through_ties(const std::vector<Mark>& ties, double value, const auto& from, const auto& to) {
    const auto after = std::ranges::upper_bound(ties.begin() + 1, ties.end() - 1, value, {}, from);
    const Mark& before = *(after - 1);
    return to(before) + (value - from(before)) * (to(*after) - to(before)) / (from(*after) - from(before));
}

double sense_of(const std::vector<Mark>& ties) {
    return ties[1].chainage.metres > ties[0].chainage.metres ? 1.0 : -1.0;
}

// The file's own marks at an even spacing. One given mark says what the nearest of them is.
std::vector<Mark> spaced_marks(const std::vector<int>& traces, double spacing_m, std::span<const Mark> given,
                               double sense) {
    const Mark anchor = given.empty() ? Mark{1.0 * traces.front()} : given.front();
    const auto nearest =
        std::ranges::min_element(traces, {}, [&](int trace) { return std::abs(trace - anchor.trace); });
    std::vector<Mark> marks;
    for (auto trace = traces.begin(); trace != traces.end(); ++trace)
        marks.push_back(
            {1.0 * *trace, {anchor.chainage.metres + sense * spacing_m * (trace - nearest), anchor.chainage.prefix}});
    return marks;
}

// Plain numbers are chainages if they lie nearer to the start chainage than to zero, and else distances from it.
void tie_to_start(Scale& scale, const Chainage& start, double sense) {
    const double first_m = scale.chainage_m(scale.area.left);
    const bool are_chainages = std::abs(first_m - start.metres) < std::abs(first_m);
    const double factor = sense * sense_of(scale.ties);
    for (Mark& tie : scale.ties)
        tie.chainage = {are_chainages ? tie.chainage.metres : start.metres + factor * (tie.chainage.metres - first_m),
                        start.prefix};
}

void place_along(Scale& scale, const SurveyFacts& facts, const Settings& settings, std::span<const KnownPoint> known,
                 const std::string& name) {
    const double sense = settings.text(setting::direction) == "falling" ? -1.0 : 1.0;
    std::vector<Mark>& ties = scale.ties = marks_in(settings.text(setting::marks));
    if (!ties.empty() && ties.back().trace > facts.header.traces)
        throw Error("{}: a mark is given at trace {}, but there are only {} traces.", name, ties.back().trace,
                    facts.header.traces);
    const double given_sense = ties.empty() ? 1.0 : sense;
    if (const std::optional<double> spacing_m = settings.find_number(setting::mark_spacing_m);
        spacing_m && ties.size() < 2) {
        scale.lacks_marks = facts.mark_traces.size() < 2;
        if (!scale.lacks_marks) ties = spaced_marks(facts.mark_traces, *spacing_m, ties, given_sense);
    }
    scale.is_by_marks = ties.size() > 1;
    if (!scale.is_by_marks && !known.empty()) ties = {known[0].along, known[1].along};
    const std::optional<double> wheel_m =
        settings.find_number(setting::trace_spacing_m).or_else([&] { return facts.header.trace_spacing_m; });
    if (ties.size() < 2 && !wheel_m) return ties.clear();
    if (ties.empty()) ties.push_back({scale.area.left});
    if (ties.size() == 1)
        ties.push_back(
            {ties.front().trace + 1.0, {ties.front().chainage.metres + given_sense * wheel_m.value_or(0.0)}});
    if (!ties.front().chainage.prefix && !settings.text(setting::chainage).empty())
        tie_to_start(scale, parse_chainage(settings.text(setting::chainage)), sense);
}

void scale_picture(Scale& scale, const Settings& settings, std::span<const KnownPoint> known) {
    Calibration& radar = scale.radar;
    if (!known.empty()) {
        // A depth axis has its velocity built in, so any one serves to turn it into times.
        constexpr double nominal_m_per_ns = 0.1;
        const double per_row = (known[1].down - known[0].down) / (known[1].row - known[0].row);
        radar.time_zero_sample = known[0].row - known[0].down / per_row;
        radar.sample_interval_ns = known[0].is_time ? per_row : 2.0 * per_row / nominal_m_per_ns;
        if (!known[0].is_time) radar.set_velocity(nominal_m_per_ns, VelocityOrigin::picture);
    } else if (const std::optional<double> window_ns = settings.find_number(setting::time_window_ns)) {
        radar.sample_interval_ns = *window_ns / (scale.area.bottom - scale.area.top + 1.0);
        radar.time_zero_sample = scale.area.top + settings.number(setting::time_zero_ns) / radar.sample_interval_ns;
    } else {
        return;
    }
    radar.is_metric = true;
    if (scale.has_depth()) return;
    scale.has_times = true;
    radar.antenna_separation_m = settings.number(setting::antenna_separation_m);
    if (const std::optional<double> permittivity = settings.find_number(setting::permittivity))
        radar.set_velocity(light_m_per_ns / std::sqrt(*permittivity), VelocityOrigin::setting);
}

}  // namespace

bool Scale::may_hold(const Chainage& place) const {
    const std::string own = ties.empty() ? "" : lower_case(ties.front().chainage.prefix.value_or(""));
    const std::string other = lower_case(place.prefix.value_or(""));
    return own.empty() || other.empty() || own == other;
}

double Scale::chainage_m(double trace) const {
    if (ties.empty()) return trace;
    return through_ties(
        ties, trace, [](const Mark& tie) { return tie.trace; }, [](const Mark& tie) { return tie.chainage.metres; });
}

double Scale::trace_at_chainage(double chainage_m) const {
    if (ties.empty()) return chainage_m;
    const double sense = sense_of(ties);
    return through_ties(
        ties, sense * chainage_m, [&](const Mark& tie) { return sense * tie.chainage.metres; },
        [](const Mark& tie) { return tie.trace; });
}

std::string Scale::spell(double chainage_m, int decimals) const {
    return ties.empty() ? Chainage().spell(chainage_m, 0) : ties.front().chainage.spell(chainage_m, decimals);
}

double Scale::along(double trace) const {
    return is_metric() ? sense_of(ties) * (chainage_m(trace) - chainage_m(area.left)) : trace;
}

double Scale::trace_at(double along) const {
    return is_metric() ? trace_at_chainage(chainage_m(area.left) + sense_of(ties) * along) : along;
}

std::string Scale::missing() const {
    if (is_picture && !radar.is_metric) return "known_points";
    std::vector<std::string_view> wanted;
    if (ties.empty())
        wanted.emplace_back(lacks_marks ? "trace_spacing_m or marks" : "trace_spacing_m, mark_spacing_m or marks");
    if (!has_depth()) wanted.emplace_back("permittivity or cores");
    return joined(wanted, ", and ");
}

std::string Scale::describe() const {
    if (!is_metric()) return std::format("No scale: set {}", missing());
    if (!has_times)
        return radar.velocity_origin == VelocityOrigin::cores
                   ? "Depth from the picture's known points, scaled to its cores"
                   : "Depth from the picture's known points";
    return radar.describe_velocity() +
           (is_gap_assumed ? std::format("; antenna gap assumed {:.2f} m", radar.antenna_separation_m) : "");
}

Scale scale_of(const SurveyFacts& facts, const Settings& settings, const std::string& name) {
    const RadarHeader& header = facts.header;
    if (header.lines > 1) throw Error("{}: this is a volume of {} lines, not one line.", name, header.lines);
    Scale scale{.radar = uncalibrated(facts),
                .area = facts.plot_area.value_or(Box{0.0, 0.0, header.traces - 1.0, header.samples - 1.0}),
                .is_picture = header.is_picture};
    const std::string position = settings.text(setting::position);
    scale.position = position_in(position == setting::position.fallback ? name : position);
    const std::vector<KnownPoint> known =
        known_points_in(header.is_picture ? settings.text(setting::known_points) : "");
    place_along(scale, facts, settings, known, name);
    if (header.is_picture) {
        scale_picture(scale, settings, known);
    } else {
        // The spacing is the ties' business, and may be unknown.
        scale.radar = calibrate_geometry(facts, Settings(settings).set(setting::trace_spacing_m, 1.0), name);
        scale.has_times = true;
        scale.is_gap_assumed = !settings.find_number(setting::antenna_separation_m);
        constexpr double usual_gap_wavelengths = 0.2;
        if (scale.is_gap_assumed)
            scale.radar.antenna_separation_m = usual_gap_wavelengths * light_m_per_ns * scale.radar.period_ns();
    }
    if (!scale.ties.empty() && scale.traces().size() > 1) {
        scale.radar.trace_spacing_m = std::abs(scale.chainage_m(scale.area.right) - scale.chainage_m(scale.area.left)) /
                                      (scale.area.right - scale.area.left);
    }
    return scale;
}

}  // namespace sonde::lining
