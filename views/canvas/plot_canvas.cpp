#include "views/canvas/plot_canvas.h"

#include <QMouseEvent>

namespace sonde {
namespace {

constexpr double least_drag_px = 3.0;
constexpr double deepest_zoom = 2000.0;

Range shifted(const Range& range, double by) { return {range.from + by, range.to + by}; }

}  // namespace

PlotCanvas::PlotCanvas(QWidget* parent) : QWidget(parent) {
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(160, 130);
}

Plot PlotCanvas::plot() const {
    const Plot all = whole(plot_area(rect()));
    return {all.area, kept_within(x_zoom_.value_or(all.x), all.x), kept_within(y_zoom_.value_or(all.y), all.y)};
}

void PlotCanvas::fit() {
    y_zoom_.reset();
    zoom_along(std::nullopt);
}

void PlotCanvas::zoom_to(Range x, Range y) {
    // An axis that shows everything goes on doing so when the data changes.
    y_zoom_ = y.span() / whole(plot().area).y.span() < 0.999 ? std::optional(y) : std::nullopt;
    zoom_along(x);
}

void PlotCanvas::zoom_along(std::optional<Range> x) {
    x_zoom_ = x;
    update();
    emit zoomed();
}

void PlotCanvas::reveal(QPointF point) {
    if (!x_zoom_) return;
    const auto holding = [](const Range& range, double value) {
        return std::abs(range.share_of(value) - 0.5) < 0.45 ? range : shifted(range, value - range.at(0.5));
    };
    const Plot now = plot();
    zoom_to(holding(now.x, point.x()), holding(now.y, point.y()));
}

void PlotCanvas::mousePressEvent(QMouseEvent* event) {
    if (gesture_ != Gesture::none || event->button() == Qt::RightButton) return;
    pressed_at_ = event->position();
    pressed_plot_ = plot();
    has_moved_ = false;
    gesture_ = event->button() == Qt::LeftButton && press(pressed_at_) ? Gesture::tool : Gesture::pan;
}

void PlotCanvas::mouseMoveEvent(QMouseEvent* event) {
    hover(event->position());
    has_moved_ = has_moved_ || (event->position() - pressed_at_).manhattanLength() > least_drag_px;
    if (!has_moved_) return;
    if (gesture_ == Gesture::tool) drag(event->position(), event->modifiers());
    if (gesture_ != Gesture::pan) return;
    const QPointF move = pressed_plot_.to_data(pressed_at_) - pressed_plot_.to_data(event->position());
    zoom_to(shifted(pressed_plot_.x, move.x()), shifted(pressed_plot_.y, move.y()));
}

void PlotCanvas::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::RightButton) return;
    const Gesture gesture = std::exchange(gesture_, Gesture::none);
    if (gesture == Gesture::tool) release();
    if (gesture == Gesture::pan && !has_moved_ && event->button() == Qt::LeftButton &&
        plot().area.contains(pressed_at_)) {
        click(pressed_at_, event->modifiers());
    }
}

// An axis zooms only once its scale has caught up with the other's, so a long line opens out before it is cropped.
void PlotCanvas::wheelEvent(QWheelEvent* event) {
    const Plot now = plot();
    const Plot all = whole(now.area);
    const double factor = std::pow(0.8, event->angleDelta().y() / 120.0);
    if (factor < 1.0 && all.x.span() / now.x.span() > deepest_zoom) return;
    const QPointF pivot = now.to_data(event->position());
    const double exaggeration = std::abs(now.x.span() / now.area.width() / (now.y.span() / now.area.height()));
    const bool is_along_only = event->modifiers().testFlag(Qt::ControlModifier) || (factor < 1.0 && exaggeration > 3.0);
    zoom_to(now.x.scaled(factor, pivot.x()), is_along_only ? now.y : now.y.scaled(factor, pivot.y()));
}

}  // namespace sonde
