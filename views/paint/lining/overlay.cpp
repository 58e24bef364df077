#include "views/paint/lining/overlay.h"

#include <QPainterPath>

#include "core/lining/labels.h"
#include "views/paint/colours.h"
#include "views/paint/wording.h"

namespace sonde::lining {
namespace {

QString tr(const char* text) { return QCoreApplication::translate("lining", text); }

QPen inferred_pen(Status status) {
    QPen pen(status == Status::accepted ? status_colour(status) : inferred_colour, 2.4, Qt::CustomDashLine,
             Qt::RoundCap);
    pen.setDashPattern({0.1, 2.0});
    return pen;
}

// The traces in view, at most about one a pixel. They keep to a fixed lattice, so that panning does not shimmer.
std::vector<int> traces_shown(const Interval& traces, const Plot& plot) {
    const int step = std::max(1, floor_int(std::abs(plot.x.span()) / plot.area.width()));
    const int last = std::min(traces.end - 1, ceil_int(std::max(plot.x.from, plot.x.to)) + step);
    std::vector<int> shown;
    for (int trace = std::max(traces.first, floor_int(std::min(plot.x.from, plot.x.to) / step) * step); trace <= last;
         trace += step)
        shown.push_back(trace);
    return shown;
}

QPainterPath path_through(const QPolygonF& points) {
    QPainterPath path;
    path.addPolygon(points);
    return path;
}

}  // namespace

QColor box_colour(std::string_view label) {
    return label == void_label ? QColor(0xFF5FD2) : label == loose_label ? QColor(0xFF9A3D) : QColor(0xD8E4F0);
}

void paint_curve(QPainter& painter, const Scale& scale, const Gauge& gauge, const Plot& plot) {
    const std::vector<int> traces = traces_shown(scale.traces(), plot);
    const auto on_curve = [&](int trace) { return plot.to_screen({1.0 * trace, gauge.profile[trace].sample}); };
    const auto on_design = [&](int trace) {
        return plot.to_screen({1.0 * trace, scale.sample_at(gauge.designs_m[trace])});
    };
    const auto runs_by = [&](const auto& key) {
        return traces | std::views::chunk_by([=](int one, int next) { return key(one) == key(next); });
    };

    const auto is_thin = [&](int trace) {
        return gauge.profile[trace].is_readable() && gauge.thicknesses[trace] < gauge.designs_m[trace];
    };
    for (const auto run : runs_by(is_thin)) {
        if (!is_thin(run.front())) continue;
        auto outline = run | std::views::transform(on_curve) | std::ranges::to<QPolygonF>();
        for (const int trace : run | std::views::reverse) outline.append(on_design(trace));
        painter.fillPath(path_through(outline), translucent(thin_colour, 0.6));
    }
    for (const auto run : runs_by([&](int trace) { return gauge.designs_m[trace]; })) {
        if (gauge.designs_m[run.front()] > 0.0F)
            painter.strokePath(path_through({on_design(run.front()), on_design(run.back())}), QPen(design_colour, 1.6));
    }
    for (const auto run :
         runs_by([&](int trace) { return std::pair(gauge.profile[trace].status, gauge.profile[trace].is_inferred); })) {
        const Pick& pick = gauge.profile[run.front()];
        if (!pick.status) continue;
        auto points = run | std::views::transform(on_curve) | std::ranges::to<QPolygonF>();
        if (run.end() != traces.end() && gauge.profile[*run.end()].status) points.append(on_curve(*run.end()));
        if (pick.is_readable()) {
            stroke(painter, path_through(points),
                   pick.is_inferred ? inferred_pen(*pick.status) : status_pen(*pick.status, 1.8));
        } else {
            paint_hatch(painter, QRectF(QPointF(points.front().x(), plot.area.top()),
                                        QPointF(points.back().x(), plot.area.bottom()))
                                     .normalized());
        }
    }
}

void paint_course(QPainter& painter, const Course& course, const QPen& pen, const Plot& plot) {
    QPolygonF points;
    for (const int trace :
         traces_shown({course.first_trace, course.first_trace + static_cast<int>(course.samples.size())}, plot))
        points.append(plot.to_screen({1.0 * trace, course.samples[trace - course.first_trace]}));
    stroke(painter, path_through(points), pen);
}

QRectF on_screen(const Box& box, const Plot& plot) {
    return QRectF(plot.to_screen({box.left, box.top}), plot.to_screen({box.right, box.bottom})).normalized();
}

void paint_box(QPainter& painter, const Finding& finding, bool is_selected, const Plot& plot) {
    const QRectF box = on_screen(std::get<Box>(finding.shape), plot);
    const bool is_arch = finding.label == arch_label;
    if (box.right() < plot.area.left() || box.left() > plot.area.right() ||
        (is_arch && box.width() < 1.5 && !is_selected))
        return;
    QPen pen = status_pen(finding.status, is_selected ? 2.2 : is_arch ? 1.0 : 1.5);
    pen.setColor(box_colour(finding.label));
    stroke(painter, path_through(box & (plot.area + QMarginsF(9.0, 9.0, 9.0, 9.0))), pen);
    if (!is_arch && box.width() > 26.0)
        paint_tag(painter, {std::max(box.left(), plot.area.left()), box.bottom() + 15.0}, to_qt(finding.label),
                  pen.color());
    if (!is_selected) return;
    for (const QPointF corner : {box.topLeft(), box.topRight(), box.bottomLeft(), box.bottomRight()})
        paint_handle(painter, corner);
}

void paint_calibration(QPainter& painter, const Sheet& sheet, const Plot& plot) {
    for (const CoreReading& reading : sheet.cores) {
        if (!reading.problem.empty()) continue;
        const QPointF tip =
            plot.to_screen({reading.trace, sheet.scale.radar.sample_at_depth(reading.core.thickness_m)});
        stroke(painter,
               path_through({{tip.x(), plot.area.top()}, tip, tip - QPointF(5.0, 0.0), tip + QPointF(5.0, 0.0)}),
               QPen(Qt::white, 1.6));
        paint_tag(painter, {tip.x() + 3.0, plot.area.top() + 30.0}, tr("Core %1 m").arg(reading.core.thickness_m),
                  Qt::white);
    }
    if (!sheet.scale.is_by_marks) return;
    for (const Mark& mark : sheet.scale.ties) {
        const QPointF top(plot.to_screen({mark.trace, 0.0}).x(), plot.area.top());
        painter.fillPath(path_through({top - QPointF(5.0, 0.0), top + QPointF(5.0, 0.0), top + QPointF(0.0, 10.0)}),
                         inferred_colour);
    }
}

void paint_key(QPainter& painter, const Plot& plot, const QPalette& palette) {
    const std::array<std::pair<QString, QPen>, 5> entries{
        {{tr("Under design"), QPen(translucent(thin_colour, 0.6), 7.0, Qt::SolidLine, Qt::FlatCap)},
         {tr("Design"), QPen(design_colour, 1.6)},
         {tr("Inferred"), inferred_pen(Status::proposed)},
         {tr("To review"), status_pen(Status::proposed, 1.8)},
         {tr("Checked"), status_pen(Status::accepted, 1.8)}}};
    painter.setFont(sized(painter.font(), 11));
    QPointF end = plot.area.topRight() - QPointF(0.0, 12.0);
    for (const auto& [name, pen] : entries) {
        end.rx() -= painter.fontMetrics().horizontalAdvance(name);
        painter.setPen(palette.color(QPalette::PlaceholderText));
        painter.drawText(end + QPointF(0.0, 4.0), name);
        painter.setPen(pen);
        painter.drawLine(end - QPointF(22.0, 0.0), end - QPointF(5.0, 0.0));
        end.rx() -= 34.0;
    }
}

}  // namespace sonde::lining
