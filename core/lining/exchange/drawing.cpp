#include "core/lining/exchange/drawing.h"

#include <Eigen/Geometry>
#include "core/base/error.h"
#include "core/lining/assessment.h"
#include "core/lining/editing.h"
#include "core/lining/labels.h"
#include "core/review/horizons.h"

namespace sonde::lining {
namespace {

std::vector<Finding> stretches_from(const Outline& outline, const Scale& scale) {
    const Course course = course_through(outline.points, scale.traces());
    if (course.samples.empty()) return {};
    Horizon horizon{course.first_trace};
    for (const double sample : course.samples) horizon.points.push_back({rounded(sample, 3)});
    const Interval own = horizon.traces();
    const auto traces_in = [&](const std::array<double, 2>& run) {
        const auto inside = [&](double trace) { return nearest_int(std::clamp<double>(trace, own.first, own.end)); };
        return Interval{inside(run[0]), inside(run[1] + 1.0)};
    };
    for (const Interval& run : outline.inferred | std::views::transform(traces_in)) {
        for (int trace = run.first; trace < run.end; ++trace) horizon.points[trace - own.first].is_inferred = true;
    }
    const Finding whole{.label = lining_label, .note = outline.note, .status = Status::accepted, .shape = horizon};
    std::vector<Finding> stretches;
    for (const Interval& run : outline.unreadable | std::views::transform(traces_in)) {
        if (run.size() > 0) stretches.append_range(decided_parts({&whole, 1}, run, Status::rejected));
    }
    stretches.append_range(parts_outside(whole, stretches));
    return stretches;
}

}  // namespace

Box Outline::box() const {
    Eigen::AlignedBox2d bounds;
    for (const Eigen::Vector2d& point : points) bounds.extend(point);
    return {bounds.min().x(), bounds.min().y(), bounds.max().x(), bounds.max().y()};
}

Drawing drawing_of(const Sheet& sheet) {
    const Grid& grid = sheet.scale.radar.grid;
    Drawing drawing{sheet.source.name, false, sheet.scale, std::array{grid.trace.count, grid.sample.count}};
    Outline curve{lining_label};
    for (int trace = 0; trace < std::ssize(sheet.profile); ++trace) {
        if (sheet.profile[trace].status) curve.points.emplace_back(trace, sheet.profile[trace].sample);
    }
    for (const Interval& run : runs_of(sheet, Condition::inferred))
        curve.inferred.push_back({1.0 * run.first, run.end - 1.0});
    for (const Interval& run : runs_of(sheet, Condition::unreadable))
        curve.unreadable.push_back({1.0 * run.first, run.end - 1.0});
    if (!curve.points.empty()) drawing.outlines.push_back(std::move(curve));
    const auto add = [&](const Finding& finding) {
        if (const Box* box = std::get_if<Box>(&finding.shape); box != nullptr && finding.status != Status::rejected)
            drawing.outlines.push_back({.label = finding.label,
                                        .points = {{box->left, box->top}, {box->right, box->bottom}},
                                        .note = finding.note});
    };
    std::ranges::for_each(sheet.findings, add);
    std::ranges::for_each(thin_stretches(sheet, Design(sheet)), add);
    return converted(std::move(drawing), sheet.scale.is_metric(), {});
}

Drawing converted(Drawing drawing, bool to_metres, const std::optional<Scale>& scale) {
    if (drawing.is_metric == to_metres) return drawing;
    const std::optional<Scale>& used = drawing.scale && drawing.scale->is_metric() ? drawing.scale : scale;
    if (!used || !used->is_metric())
        throw Error("{}: one side is in metres and the other in pixels, and there is no scale between them.",
                    drawing.source);
    const auto along = [&](double value) { return to_metres ? used->along(value) : used->trace_at(value); };
    for (Outline& outline : drawing.outlines) {
        for (Eigen::Vector2d& point : outline.points)
            point = {along(point.x()), to_metres ? used->depth(point.y()) : used->sample_at(point.y())};
        for (auto* runs : {&outline.inferred, &outline.unreadable}) {
            for (double& end : *runs | std::views::join) end = along(end);
        }
    }
    drawing.is_metric = to_metres;
    return drawing;
}

std::vector<Finding> findings_from(Drawing drawing, const Sheet& sheet, const Path& path) {
    const Scale& scale = sheet.scale;
    const std::array size{scale.radar.grid.trace.count, scale.radar.grid.sample.count};
    if (const auto given = drawing.picture_size.value_or(size); given != size) {
        throw Error("{}: it was drawn on a picture of {} by {}, but {} is {} by {}.", path, given[0], given[1],
                    sheet.source.name, size[0], size[1]);
    }
    std::vector<Finding> findings;
    for (const Outline& outline : converted(std::move(drawing), false, scale).outlines) {
        const Box box = outline.box();
        if (box.right < 0.0 || box.left > size[0] || box.top < -0.1 * size[1] || box.bottom > 1.1 * size[1])
            throw Error("{}: a '{}' label lies outside {}.", path, outline.label, sheet.source.name);
        if (outline.label == lining_label) {
            findings.append_range(stretches_from(outline, scale));
        } else if (std::ranges::contains(box_labels, outline.label)) {
            findings.push_back(
                {.label = outline.label,
                 .note = outline.note,
                 .status = Status::accepted,
                 .shape = Box{std::max(box.left, 0.0), box.top, std::min(box.right, size[0] - 1.0), box.bottom}});
        }
    }
    for (Finding& finding : findings) finding.source = sheet.source.id;
    return findings;
}

}  // namespace sonde::lining
