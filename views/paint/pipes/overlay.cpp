#include "views/paint/pipes/overlay.h"

namespace sonde {
namespace {

using pipes::Pipe;

constexpr double least_radius_px = 5.0;

QPointF on_screen(const Point3& point, const Slice& slice, const Plot& plot) {
    return plot.to_screen(slice.project(point));
}

QPainterPath course_of(const Pipe& pipe, const Slice& slice, const Plot& plot) {
    QPainterPath path(on_screen(pipe.top.front(), slice, plot));
    for (const Point3& point : pipe.top) path.lineTo(on_screen(point, slice, plot));
    return path;
}

// A pipe without a diameter is a ring about its apex.
QRectF cut_at(const Point3& top, const Pipe& pipe, double widening, const Slice& slice, const Plot& plot) {
    const QPointF crown = on_screen(top, slice, plot);
    if (!pipe.diameter_m) return {crown - QPointF(8.0, 8.0), QSizeF(16.0, 16.0)};
    const double across_px =
        std::max(least_radius_px, widening * pipe.radius_m() * plot.area.width() / std::abs(plot.x.span()));
    const double down_px = std::max(least_radius_px, pipe.radius_m() * plot.area.height() / std::abs(plot.y.span()));
    return {crown.x() - across_px, crown.y(), 2.0 * across_px, 2.0 * down_px};
}

void add_run(QPainterPath& path, const Point3& from, const Point3& to, const Pipe& pipe, double reach,
             const Slice& slice, const Plot& plot) {
    const int normal = slice.normal();
    const Point3 span = to - from;
    const double offset = slice.through[normal] - from[normal];
    const double rate = std::abs(span[normal]) > 1e-9 ? span[normal] : 1e-9;
    const auto [enters, leaves] = std::minmax({(offset - reach) / rate, (offset + reach) / rate});
    if (leaves < 0.0 || enters > 1.0) return;
    const double sine = std::abs(rate) / std::max(span.head<2>().norm(), 1e-9);
    if (sine > 0.35) {
        path.addEllipse(
            cut_at(from + std::clamp(offset / rate, 0.0, 1.0) * span, pipe, 1.0 / std::min(sine, 1.0), slice, plot));
        return;
    }
    const Point3 first = from + std::max(enters, 0.0) * span;
    const Point3 last = from + std::min(leaves, 1.0) * span;
    const Point3 down(0.0, 0.0, 2.0 * pipe.radius_m());
    path.addPolygon({on_screen(first, slice, plot), on_screen(last, slice, plot), on_screen(last + down, slice, plot),
                     on_screen(first + down, slice, plot)});
    path.closeSubpath();
}

QImage coverage(std::span<const Pipe> pipes, const Slice& slice, const Plot& plot, const Calibration& calibration) {
    QImage image(plot.area.size().toSize().expandedTo({1, 1}), QImage::Format_Alpha8);
    image.fill(0);
    QPainter painter(&image);
    painter.translate(-plot.area.topLeft());
    for (const Pipe& pipe : pipes) {
        if (slice.plane != Plane::plan) {
            painter.fillPath(outline_of(pipe, slice, plot, calibration), Qt::black);
            continue;
        }
        QPainterPath course(slice.project(pipe.top.front()));
        for (const Point3& point : pipe.top) course.lineTo(slice.project(point));
        const QPointF origin = plot.to_screen({0.0, 0.0});
        const QPointF unit = plot.to_screen({1.0, 1.0}) - origin;
        const QPainterPathStroker tube(QPen(Qt::black, pipe.diameter_m.value_or(calibration.wavelength_m() / 2.0),
                                            Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin));
        painter.fillPath(
            QTransform(unit.x(), 0.0, 0.0, unit.y(), origin.x(), origin.y()).map(tube.createStroke(course)), Qt::black);
    }
    return image;
}

}  // namespace

QPainterPath outline_of(const Pipe& pipe, const Slice& slice, const Plot& plot, const Calibration& calibration) {
    QPainterPath path;
    path.setFillRule(Qt::WindingFill);
    const double step = slice.plane == Plane::along ? calibration.line_spacing_m : calibration.trace_spacing_m;
    const double reach = std::max({pipe.radius_m(), 0.51 * step, slice.thickness / 2.0});
    const Point3& first = pipe.top.front();
    if (pipe.box) {
        path.addRect(QRectF(plot.to_screen({pipe.box->left, pipe.box->top}),
                            plot.to_screen({pipe.box->right, pipe.box->bottom})));
    } else if (slice.plane == Plane::plan) {
        path = course_of(pipe, slice, plot);
        if (pipe.top.size() == 1) path.addEllipse(on_screen(first, slice, plot), least_radius_px, least_radius_px);
    } else if (pipe.top.size() == 1 && std::abs(first[slice.normal()] - slice.through[slice.normal()]) <= reach) {
        path.addEllipse(cut_at(first, pipe, 1.0, slice, plot));
    } else {
        for (std::size_t index = 1; index < pipe.top.size(); ++index)
            add_run(path, pipe.top[index - 1], pipe.top[index], pipe, reach, slice, plot);
    }
    return path;
}

void paint_finding(QPainter& painter, const Finding& finding, bool is_selected, const Slice& slice, const Plot& plot,
                   const Calibration& calibration) {
    const Pipe pipe = pipes::placed(finding, calibration);
    const QPainterPath outline = outline_of(pipe, slice, plot, calibration);
    stroke(painter, outline, status_pen(finding.status, is_selected ? 2.6 : 1.6));
    if (!is_selected) return;
    if (slice.plane != Plane::plan)
        painter.strokePath(course_of(pipe, slice, plot), QPen(QColor(255, 255, 255, 190), 1.0, Qt::DotLine));
    for (const Point3& point : pipe.top) paint_handle(painter, on_screen(point, slice, plot));
}

void paint_comparison(QPainter& painter, std::span<const Pipe> predicted, std::span<const Pipe> truth,
                      const Slice& slice, const Plot& plot, const Calibration& calibration) {
    const std::array<QRgb, 4> colours{0U, qRgba(235, 45, 45, 170), qRgba(40, 90, 255, 150), qRgba(30, 220, 80, 190)};
    const QImage own = coverage(predicted, slice, plot, calibration);
    const QImage real = coverage(truth, slice, plot, calibration);
    QImage overlay(own.size(), QImage::Format_ARGB32);
    for (int y = 0; y < overlay.height(); ++y) {
        auto* pixels = reinterpret_cast<QRgb*>(overlay.scanLine(y));
        const uchar* is_predicted = own.constScanLine(y);
        const uchar* is_true = real.constScanLine(y);
        for (int x = 0; x < overlay.width(); ++x) pixels[x] = colours[(is_predicted[x] & 1U) | (is_true[x] & 2U)];
    }
    painter.drawImage(plot.area.topLeft(), overlay);
}

}  // namespace sonde
