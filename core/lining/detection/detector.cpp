#include "core/lining/detection/detector.h"

#include "core/base/parallel.h"
#include "core/lining/detection/features.h"
#include "core/lining/detection/keypoints.h"
#include "core/lining/following.h"
#include "core/lining/labels.h"
#include "core/review/horizons.h"

namespace sonde::lining {
namespace {

constexpr int window_columns = 192;
constexpr int overlap_columns = 64;
constexpr int windows_at_once = 8;
constexpr double longest_stretch_columns = 400.0;
constexpr double shortest_stretch_columns = 12.0;
constexpr float least_seen_confidence = 0.45F;

// Adds a window's answer with a weight that fades towards its ends, where it saw least.
void blend(Volume& whole, std::vector<float>& weights, const Volume& part, int first) {
    for (int trace = 0; trace < std::min(part.traces(), whole.traces() - first); ++trace) {
        const auto weight = static_cast<float>(squared(std::min(trace + 0.5, part.traces() - trace - 0.5)));
        const float share = weight / (weights[first + trace] += weight);
        for (int plane = 0; plane < part.lines(); ++plane) {
            const std::span<float> sums = whole.trace(plane, first + trace);
            for (int row = 0; row < part.samples(); ++row) sums[row] += share * (part(plane, trace, row) - sums[row]);
        }
    }
}

Heatmaps scan(Model& model, const Line& line, const Progress& progress) {
    const int columns = line.working.trace.count;
    const int padded = round_up(columns, strip_columns);
    std::vector<int> firsts;
    for (int first = 0; first + window_columns < padded; first += window_columns - overlap_columns)
        firsts.push_back(first);
    firsts.push_back(std::max(0, padded - window_columns));

    Heatmaps whole{Volume({{1}, {padded / strip_columns}, {working_rows}}),
                   Volume({{box_labels.size()}, {padded / flaw_cells}, {working_rows / flaw_cells}})};
    std::vector<float> keypoint_weights(whole.keypoints.traces());
    std::vector<float> flaw_weights(whole.flaws.traces());
    for (const auto batch : firsts | std::views::chunk(windows_at_once)) {
        progress.report(1.0 * batch.front() / columns);
        std::vector<Volume> windows(batch.size());
        parallel_for(static_cast<int>(batch.size()), [&](int index) {
            const Grid grid{{1}, line.working.trace.part(batch[index], window_columns), line.working.sample};
            windows[index] = features_of(window_of(line, grid), line.is_picture);
        });
        for (int index = 0; const Heatmaps& part : model.predict(windows)) {
            blend(whole.keypoints, keypoint_weights, part.keypoints, batch[index] / strip_columns);
            blend(whole.flaws, flaw_weights, part.flaws, batch[index++] / flaw_cells);
        }
    }
    return whole;
}

// A series by column or by strip, at each trace.
std::vector<float> by_trace(std::vector<float> values, const Axis& given, const Line& line) {
    Volume series({{1}, {1}, {static_cast<int>(values.size()), given.origin, given.step}});
    series.values = std::move(values);
    return resampled(series, {{1}, {1}, line.echoes.grid.trace}).values;
}

// Stretches of one kind, none too short to judge or too long to take in at a glance.
std::vector<Interval> stretches_of(Horizon& curve, const Line& line) {
    const int count = curve.traces().size();
    const double step = line.working.trace.step;
    const int shortest = ceil_int(shortest_stretch_columns * step);
    std::vector<Interval> blanks =
        intervals_where(count, [&](int index) { return curve.points[index].is_inferred; }, shortest);
    std::erase_if(blanks, [&](const Interval& blank) { return blank.size() < std::min(shortest, count); });
    std::vector<Interval> stretches;
    const auto add = [&](int first, int end, bool is_inferred) {
        for (int index = first; index < end; ++index) curve.points[index].is_inferred = is_inferred;
        const std::int64_t parts = ceil_int((end - first) / std::max(1.0, longest_stretch_columns * step));
        const auto cut = [&](std::int64_t part) {
            return curve.first_trace + first + static_cast<int>((end - first) * part / parts);
        };
        for (int part = 0; part < parts; ++part) stretches.push_back({cut(part), cut(part + 1)});
    };
    int done = 0;
    for (const Interval& blank : blanks) {
        const int first = blank.first < shortest ? 0 : blank.first;
        add(done, first, false);
        add(first, done = count - blank.end < shortest ? count : blank.end, true);
    }
    add(done, count, false);
    return stretches;
}

std::vector<Finding> back_face(Model& model, const Volume& heatmaps, const Line& line) {
    constexpr double settling_periods = 0.08;
    const Axis& columns = line.working.trace;
    const std::vector<Keypoint> keypoints = keypoints_of(heatmaps);
    const auto each = [&](float Keypoint::* member) {
        return keypoints | std::views::transform(member) | std::ranges::to<std::vector>();
    };
    Course course{nearest_int(line.echoes.grid.trace.origin)};
    for (const float row : by_trace(model.curve_through(each(&Keypoint::row)), columns, line))
        course.samples.push_back(line.echoes.grid.sample.clamp(line.working.sample.at(row)));
    const std::vector<float> confidences =
        by_trace(smoothed(each(&Keypoint::confidence), 1.0),
                 {1, columns.at(0.5 * (strip_columns - 1)), columns.step * strip_columns}, line);

    Horizon curve = horizon_along(settled(std::move(course), line, settling_periods), line);
    for (std::size_t index = 0; index < confidences.size(); ++index)
        curve.points[index].is_inferred = curve.points[index].is_inferred || confidences[index] < least_seen_confidence;
    std::vector<Finding> findings;
    for (const Interval& traces : stretches_of(curve, line)) {
        const int first = traces.first - curve.first_trace;
        const auto points = curve.points.begin() + first;
        const double mean = std::reduce(&confidences[first], &confidences[first] + traces.size(), 0.0) / traces.size();
        findings.push_back({.label = lining_label,
                            .confidence = rounded(std::min(mean, points->is_inferred ? least_seen_confidence : 1.0), 3),
                            .shape = Horizon{traces.first, {points, points + traces.size()}}});
    }
    return findings;
}

std::vector<Finding> boxes_of(const Volume& flaws, int plane, const Line& line, double threshold) {
    const bool is_arch = box_labels.at(plane) == arch_label;
    const auto edge = static_cast<float>(std::min(threshold, 0.4));
    std::vector<float> peaks(flaws.traces());
    for (int trace = 0; trace < flaws.traces(); ++trace) peaks[trace] = std::ranges::max(flaws.trace(plane, trace));
    const auto place = [](const Axis& axis, const Axis& data, double cell) {
        return data.clamp(axis.at(flaw_cells * cell - 0.5));
    };

    std::vector<Finding> findings;
    for (const Interval& run : intervals_where(
             flaws.traces(), [&](int trace) { return peaks[trace] > std::max(edge, 0.05F); }, is_arch ? 0 : 2)) {
        const std::vector<float> inside(peaks.begin() + run.first, peaks.begin() + run.end);
        const double confidence = quantile(inside, 0.75) * std::min(1.0, run.size() / (is_arch ? 1.0 : 4.0));
        if (confidence < threshold) continue;
        const auto is_covered = [&](int row) {
            return std::ranges::any_of(std::views::iota(run.first, run.end), [&](int trace) {
                return flaws(plane, trace, row) > 0.7F * std::ranges::max(inside);
            });
        };
        const Interval rows = std::ranges::max(intervals_where(flaws.samples(), is_covered), {}, &Interval::size);
        // Arch spacing is judged to a few centimetres, which is finer than a cell.
        double moment = 0.0;
        double mass = 0.0;
        for (int trace = std::max(0, run.first - 1); trace < std::min(flaws.traces(), run.end + 1); ++trace) {
            moment += peaks[trace] * (trace + 0.5);
            mass += peaks[trace];
        }
        const double shift = is_arch ? moment / mass - 0.5 * (run.first + run.end) : 0.0;
        const Grid& data = line.echoes.grid;
        findings.push_back({.label = std::string(box_labels.at(plane)),
                            .confidence = rounded(confidence, 3),
                            .shape = Box{place(line.working.trace, data.trace, run.first + shift),
                                         place(line.working.sample, data.sample, rows.first),
                                         place(line.working.trace, data.trace, run.end + shift),
                                         place(line.working.sample, data.sample, rows.end)}});
    }
    return findings;
}

}  // namespace

std::vector<Finding> detect(Model& model, const Line& line, double threshold, const Progress& progress) {
    const Heatmaps heatmaps = scan(model, line, progress.part(0.0, 0.9, "Detecting"));
    std::vector<Finding> findings = back_face(model, heatmaps.keypoints, line);
    for (int plane = 0; plane < heatmaps.flaws.lines(); ++plane)
        findings.append_range(boxes_of(heatmaps.flaws, plane, line, threshold));
    for (Finding& finding : findings) finding.model = model.card().value("id", "unnamed");
    return findings;
}

}  // namespace sonde::lining
