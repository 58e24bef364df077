#include "core/review/regions.h"

#include <ranges>

namespace sonde {

std::vector<Interval> runs_of(std::span<const int> indices) {
    std::vector<Interval> runs;
    for (const int index : indices) {
        if (runs.empty() || runs.back().end != index) runs.push_back({index, index});
        runs.back().end = index + 1;
    }
    return runs;
}

std::vector<int> indices_of(const Region& region) {
    std::vector<int> indices;
    for (const Interval& run : region.runs) {
        for (int index = run.first; index < run.end; ++index) indices.push_back(index);
    }
    return indices;
}

int size_of(const Region& region) {
    return std::ranges::fold_left(region.runs | std::views::transform(&Interval::size), 0, std::plus());
}

Json runs_record(std::span<const Interval> runs) {
    Json record = Json::array();
    for (const Interval& run : runs) record.push_back({run.first, run.end});
    return record;
}

std::vector<Interval> runs_from(const Json& record) {
    std::vector<Interval> runs;
    for (const Json& pair : record) {
        const Interval run{pair.at(0), pair.at(1)};
        if (run.first < (runs.empty() ? 0 : runs.back().end) || run.end <= run.first)
            throw Json::other_error::create(501, "runs of points must rise, and none may be empty", &record);
        runs.push_back(run);
    }
    return runs;
}

}  // namespace sonde
