#include "views/lining/overviews.h"

#include <QMouseEvent>

namespace sonde::lining {
namespace {

// Long lines are slow to colour, so what does not move while they scroll is kept as a picture.
void draw_kept(QPainter& painter, QPixmap& kept, const QWidget& widget, const std::function<void(QPainter&)>& draw) {
    const QSize size = widget.size() * widget.devicePixelRatio();
    if (kept.size() != size ||
        kept.copy(0, 0, 1, 1).toImage().pixelColor(0, 0) != widget.palette().color(QPalette::Base)) {
        kept = QPixmap(size);
        kept.setDevicePixelRatio(widget.devicePixelRatio());
        kept.fill(widget.palette().color(QPalette::Base));
        QPainter own(&kept);
        draw(own);
    }
    painter.drawPixmap(0, 0, kept);
}

void frame_window(QPainter& painter, double one_x, double other_x, const QRectF& band, const QPalette& palette) {
    const auto [left, right] = std::minmax(one_x, other_x);
    painter.setPen(QPen(palette.color(QPalette::Text), 2.0, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    painter.drawRect(QRectF(left, band.top(), std::max(3.0, right - left), band.height()) & band);
}

void keep_current(TunnelState& state, QWidget* widget, QPixmap& kept) {
    QObject::connect(&state, &TunnelState::window_moved, widget, qOverload<>(&QWidget::update));
    QObject::connect(&state, &TunnelState::changed, widget, [widget, &kept] {
        kept = {};
        widget->update();
    });
}

}  // namespace

OverviewStrip::OverviewStrip(TunnelState& state) : state_(state) {
    setObjectName("overview");
    setFixedHeight(26);
    setCursor(Qt::PointingHandCursor);
    setToolTip(tr("The whole line. Press or drag to go there."));
    keep_current(state, this, ribbon_);
}

Plot OverviewStrip::plot() const {
    const QRectF area = plot_area(rect());
    return state_.current().echogram->whole({area.left(), 7.0, area.width(), 16.0});
}

void OverviewStrip::mouseMoveEvent(QMouseEvent* event) {
    if (state_.current()) state_.centre_on(plot().to_data(event->position()).x());
}

void OverviewStrip::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const TunnelState::Current now = state_.current();
    if (!now) return painter.fillRect(rect(), palette().base());
    const Plot whole = plot();
    draw_kept(painter, ribbon_, *this, [&](QPainter& own) {
        own.fillRect(whole.area, palette().mid());
        paint_ribbon(own, *now.sheet, *now.gauge, whole, Along::traces);
    });
    frame_window(painter, whole.to_screen({state_.window().from, 0.0}).x(),
                 whole.to_screen({state_.window().to, 0.0}).x(), whole.area + QMarginsF(0.0, 1.0, 0.0, 1.0), palette());
}

PlanView::PlanView(TunnelState& state) : state_(state) {
    setObjectName("plan");
    keep_current(state, this, picture_);
}

void PlanView::wheelEvent(QWheelEvent* event) {
    const Range zoomed =
        plot().x.scaled(std::pow(0.8, event->angleDelta().y() / 120.0), plot().to_data(event->position()).x());
    if (zoomed.span() > 1.0) zoom_along(zoomed);
}

void PlanView::click(QPointF screen, Qt::KeyboardModifiers /*keys*/) {
    const RingPlan plan(state_.lines());
    const QPointF place = plot().to_data(screen);
    if (place.y() >= std::ssize(plan.rows())) return;
    for (const GaugedLine& line : plan.rows()[floor_int(place.y())]) {
        const double trace = line.sheet->scale.trace_at_chainage(place.x());
        if (line.sheet->scale.traces().contains(nearest_int(trace))) return state_.go_to(line.sheet->source.id, trace);
    }
}

void PlanView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const RingPlan plan(state_.lines());
    const Plot shown = plot();
    if (std::exchange(pictured_, shown) != shown) picture_ = {};
    draw_kept(painter, picture_, *this, [&](QPainter& own) { plan.paint(own, shown, palette()); });
    const Sheet* sheet = state_.current().sheet;
    for (const auto& [row, lines] : plan.rows() | std::views::enumerate) {
        if (!std::ranges::contains(lines, sheet, &GaugedLine::sheet)) continue;
        const auto corner = [&](double trace, double down) {
            return shown.to_screen({sheet->scale.chainage_m(trace), row + down});
        };
        const QPointF first = corner(state_.window().from, 0.0);
        const QPointF last = corner(state_.window().to, 1.0);
        frame_window(painter, first.x(), last.x(),
                     {shown.area.left(), first.y(), shown.area.width(), last.y() - first.y()}, palette());
    }
}

}  // namespace sonde::lining
