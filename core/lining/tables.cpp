#include "core/lining/tables.h"

#include <ranges>

#include "core/base/error.h"
#include "core/base/lists.h"
#include "core/base/numbers.h"
#include "core/lining/labels.h"

namespace sonde::lining {
namespace {

double number_in(std::string_view cell) {
    const std::optional<double> value = parse_number(cell);
    if (!value || *value < 0.0) throw Error("'{}' is not a number of zero or more.", cell);
    return *value;
}

}  // namespace

std::vector<Mark> marks_in(std::string_view text) {
    std::vector<Mark> marks;
    for (const ListRow& row : list_rows(text, 2)) marks.push_back({number_in(row[0]), parse_chainage(row[1])});
    std::ranges::stable_sort(marks, {}, &Mark::trace);
    for (std::size_t index = 1; index < marks.size(); ++index) {
        const Mark& before = marks[index - 1];
        const double step_m = marks[index].chainage.metres - before.chainage.metres;
        if (marks[index].trace == before.trace ||
            step_m * (marks[1].chainage.metres - marks[0].chainage.metres) <= 0.0) {
            throw Error("The marks at traces {} and {} are out of order: chainage must keep rising or keep falling.",
                        before.trace, marks[index].trace);
        }
    }
    return marks;
}

std::vector<Core> cores_in(std::string_view text) {
    std::vector<Core> cores;
    for (const ListRow& row : list_rows(text, 3)) {
        Core& core = cores.emplace_back(row[0], std::nullopt, Chainage(), number_in(row[1]), position_in(row[2]));
        if (row[0].starts_with('#')) {
            core.trace = number_in(row[0].substr(1));
        } else {
            core.chainage = parse_chainage(row[0]);
        }
        if (!row[2].empty() && core.position == nullptr) {
            throw Error("'{}' is not a place on the ring. Choose from: {}.", row[2],
                        joined(positions | std::views::transform(&Position::name)));
        }
    }
    return cores;
}

std::vector<KnownPoint> known_points_in(std::string_view text) {
    std::vector<KnownPoint> points;
    for (const ListRow& row : list_rows(text, 4)) {
        const std::string down = lower_case(row[3]);
        const bool is_time = down.ends_with("ns");
        const std::size_t unit_letters = is_time ? 2 : down.ends_with('m') ? 1 : 0;
        points.push_back({{number_in(row[0]), parse_chainage(row[2])},
                          number_in(row[1]),
                          number_in(down.substr(0, down.size() - unit_letters)),
                          is_time});
    }
    if (points.empty()) return points;
    std::ranges::sort(points, {}, [](const KnownPoint& point) { return point.along.trace; });
    KnownPoint& one = points.front();
    KnownPoint& other = points.back();
    // Zero is the surface in either unit.
    if (one.down == 0.0) one.is_time = other.is_time;
    if (other.down == 0.0) other.is_time = one.is_time;
    if (points.size() != 2 || one.along.trace == other.along.trace || one.is_time != other.is_time ||
        one.along.chainage.metres == other.along.chainage.metres ||
        (other.row - one.row) * (other.down - one.down) <= 0.0) {
        throw Error(
            "Give two known points that differ in column, row, distance and depth, the lower one deeper, and both in "
            "metres or both in ns.");
    }
    return points;
}

std::vector<DesignRange> design_in(std::string_view text) {
    std::vector<DesignRange> ranges;
    for (const ListRow& row : list_rows(text, 5)) {
        Chainage from = parse_chainage(row[0]);
        auto [to_m, to_prefix] = parse_chainage(row[1]);
        if (from.prefix.has_value() != to_prefix.has_value())
            throw Error("Write both ends of the range from {} to {} in the same way.", row[0], row[1]);
        if (to_m == from.metres) throw Error("The design range from {} to {} has no length.", row[0], row[1]);
        if (to_m < from.metres) std::swap(from.metres, to_m);
        ranges.push_back({from, to_m, number_in(row[2]), parse_number(row[3]), parse_number(row[4])});
    }
    std::ranges::stable_sort(ranges, {}, [](const DesignRange& range) { return range.from.metres; });
    return ranges;
}

std::vector<GradeRule> grade_rules_in(std::string_view text) {
    std::vector<GradeRule> rules;
    for (const ListRow& row : list_rows(text, 4)) {
        const std::string kind = lower_case(row[0]);
        if (kind != "thin" && kind != void_label && kind != loose_label)
            throw Error("'{}' is not a graded defect. Choose from: thin, void, loose.", row[0]);
        rules.push_back({kind == "thin" ? thin_label : kind, nearest_int(std::min(number_in(row[1]), 99.0)),
                         number_in(row[2]), row[3].empty() ? std::nullopt : std::optional(number_in(row[3]))});
    }
    return rules;
}

}  // namespace sonde::lining
