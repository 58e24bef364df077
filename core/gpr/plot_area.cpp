#include "core/gpr/plot_area.h"

#include "core/base/intervals.h"

namespace sonde {
namespace {

// The longest run of well inked rows or columns. Saturated bands and the joints between files may interrupt it.
Interval longest_inked(const std::vector<int>& ink, double least_share, int bridged) {
    constexpr int thickest_rule = 3;
    const double least = least_share * std::ranges::max(ink);
    std::vector<Interval> runs;
    for (const Interval& run :
         intervals_where(static_cast<int>(ink.size()), [&](int index) { return ink[index] > least; })) {
        if (run.size() <= thickest_rule) continue;
        if (runs.empty() || run.first - runs.back().end > bridged) runs.push_back(run);
        runs.back().end = run.end;
    }
    return runs.empty() ? Interval{0, static_cast<int>(ink.size())} : std::ranges::max(runs, {}, &Interval::size);
}

}  // namespace

Box find_plot_area(const Volume& picture) {
    const int width = picture.traces();
    const int height = picture.samples();
    const Box whole{0.0, 0.0, width - 1.0, height - 1.0};
    std::vector<float> border;
    for (const int x : {0, width - 1}) border.append_range(picture.trace(0, x));
    for (int x = 0; x < width; ++x) border.insert(border.end(), {picture(0, x, 0), picture(0, x, height - 1)});

    const auto [darkest, brightest] = std::ranges::minmax(picture.values);
    const float tolerance = 0.1F * (brightest - darkest);
    const float paper = median(border);
    const auto is_ink = [&](float value) { return std::abs(value - paper) > tolerance; };
    if ((is_ink(darkest) && is_ink(brightest)) || 2 * std::ranges::count_if(border, is_ink) > std::ssize(border))
        return whole;

    std::vector<int> by_row(height);
    for (int x = 0; x < width; ++x) {
        for (int y = 0; y < height; ++y) by_row[y] += is_ink(picture(0, x, y)) ? 1 : 0;
    }
    const Interval rows = longest_inked(by_row, 0.25, height / 16);
    std::vector<int> by_column(width);
    for (int x = 0; x < width; ++x)
        by_column[x] = std::ranges::count_if(picture.trace(0, x).subspan(rows.first, rows.size()), is_ink);
    const Interval columns = longest_inked(by_column, 0.55, width / 70);
    if (rows.size() < height / 4 || columns.size() < 8) return whole;
    return {1.0 * columns.first, 1.0 * rows.first, columns.end - 1.0, rows.end - 1.0};
}

}  // namespace sonde
