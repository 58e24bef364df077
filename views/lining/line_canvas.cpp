#include "views/lining/line_canvas.h"

#include <QKeyEvent>

#include "core/review/horizons.h"
#include "views/paint/lining/overlay.h"

namespace sonde::lining {

LineCanvas::LineCanvas(TunnelState& state) : state_(state) {
    const auto follow = [this] {
        const QSignalBlocker quiet(this);
        zoom_along(state_.window());
    };
    connect(this, &PlotCanvas::zoomed, this, [this] { state_.set_window(plot().x); });
    connect(&state, &TunnelState::window_moved, this, follow);
    connect(&state, &TunnelState::changed, this, follow);
    connect(&state, &TunnelState::look_changed, this, qOverload<>(&QWidget::update));
    connect(&state.document(), &Document::selection_changed, this, qOverload<>(&QWidget::update));
}

QString LineCanvas::describe(double trace) const {
    const auto [sheet, gauge, echogram] = state_.current();
    const Scale& scale = sheet->scale;
    QString text = tr("Trace %1").arg(nearest_int(trace));
    if (!scale.ties.empty()) text += "   " + to_qt(scale.spell(scale.chainage_m(trace), 2));
    const Gauge::Reading reading = gauge->over(trace, trace);
    if (reading.least && scale.is_metric()) text += tr("   Lining %1 cm").arg(100.0 * *reading.least, 0, 'f', 1);
    if (reading.design_m) text += tr("   Design %1 cm").arg(100.0 * *reading.design_m, 0, 'g', 4);
    return text;
}

void LineCanvas::paint_selection(QPainter& painter, const Plot& shown) const {
    const Finding* finding = state_.document().selected();
    if (finding == nullptr) return;
    const Interval traces = traces_of(finding->shape);
    const QRectF span = on_screen({traces.first - 0.5, 0.0, traces.end - 0.5, 0.0}, shown);
    const QRectF bar(span.left(), shown.area.bottom() - 4.0, std::max(2.0, span.width()), 4.0);
    painter.fillRect(bar & shown.area, palette().highlight());
}

// A line is long and shallow, so the wheel leaves depth alone unless asked.
void LineCanvas::wheelEvent(QWheelEvent* event) {
    const Plot now = plot();
    const QPointF pivot = now.to_data(event->position());
    const double notches = (event->angleDelta().y() + event->angleDelta().x()) / 120.0;
    if (event->angleDelta().x() != 0 || event->modifiers().testFlag(Qt::ShiftModifier)) {
        state_.centre_on(now.x.at(0.5 - 0.12 * notches));
    } else if (event->modifiers().testFlag(Qt::ControlModifier)) {
        if (notches < 0.0 || now.y.span() > 0.05 * whole(now.area).y.span())
            zoom_to(now.x, now.y.scaled(std::pow(0.8, notches), pivot.y()));
    } else {
        state_.set_window(now.x.scaled(std::pow(0.8, notches), pivot.x()));
    }
}

void LineCanvas::keyPressEvent(QKeyEvent* event) {
    const std::map<int, double> shares{{Qt::Key_Left, -0.1},    {Qt::Key_Right, 0.1}, {Qt::Key_PageUp, -0.9},
                                       {Qt::Key_PageDown, 0.9}, {Qt::Key_Home, -1e7}, {Qt::Key_End, 1e7}};
    if (!shares.contains(event->key())) return PlotCanvas::keyPressEvent(event);
    state_.centre_on(state_.window().at(0.5 + shares.at(event->key())));
}

RadargramView::RadargramView(TunnelState& state, LineEditor& editor) : LineCanvas(state), editor_(editor) {
    setObjectName("radargram");
    connect(&editor, &LineEditor::changed, this, qOverload<>(&QWidget::update));
}

// The chart beneath names the axis that both share, which leaves that room to the data.
Plot RadargramView::whole(const QRectF& area) const {
    return state().current() ? state().current().echogram->whole(area.adjusted(0.0, 0.0, 0.0, 15.0)) : Plot{area};
}

bool RadargramView::press(QPointF screen) { return state().current() && editor_.press(screen, plot()); }

void RadargramView::drag(QPointF screen, Qt::KeyboardModifiers keys) {
    if (state().current()) editor_.drag(screen, plot(), keys.testFlag(Qt::ShiftModifier));
}

void RadargramView::release() {
    if (state().current()) editor_.release();
}

void RadargramView::click(QPointF screen, Qt::KeyboardModifiers /*keys*/) {
    if (state().current()) editor_.click(screen, plot());
}

void RadargramView::hover(QPointF screen) {
    if (!state().current() || !plot().area.contains(screen)) return emit readout({});
    setCursor(editor_.cursor_at(screen, plot()));
    const QPointF point = plot().to_data(screen);
    const Scale& scale = state().current().sheet->scale;
    QString text = describe(point.x());
    if (scale.has_depth()) text += tr("   Depth %1 m").arg(scale.radar.depth(point.y()), 0, 'f', 2);
    emit readout(text + (scale.has_times ? tr("   Time %1 ns").arg(scale.radar.time_ns(point.y()), 0, 'f', 1)
                                         : tr("   Row %1").arg(nearest_int(point.y()))));
}

void RadargramView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    if (!state().current()) return;
    const auto [sheet, gauge, echogram] = state().current();
    const Plot shown = plot();
    const Tone tone = echogram->tone().adjusted(state().look().contrast, state().look().scheme);
    const std::tuple wanted(shown, tone, devicePixelRatio());
    if (imaged_line_.lock() != state().shown() || imaged_ != wanted) {
        image_ = echogram->render(shown, tone, devicePixelRatio());
        imaged_line_ = state().shown();
        imaged_ = wanted;
    }
    painter.drawImage(shown.area.topLeft(), image_);
    Captions captions = radargram_captions(sheet->scale, shown);
    captions.x.clear();
    captions.title = fontMetrics().elidedText(to_qt(sheet->title()), Qt::ElideMiddle,
                                              std::max(40, floor_int(shown.area.width()) - 500));
    paint_axes(painter, shown, captions, palette());
    if (!state().look().has_overlays) return;
    painter.setRenderHint(QPainter::Antialiasing);
    paint_key(painter, shown, palette());
    painter.setClipRect(shown.area);
    paint_findings(painter, shown);
    paint_gesture(painter, shown);
}

void RadargramView::paint_findings(QPainter& painter, const Plot& shown) const {
    const auto [sheet, gauge, echogram] = state().current();
    const Document& document = state().document();
    paint_curve(painter, sheet->scale, *gauge, shown);
    for (const Finding& finding : sheet->findings) {
        const bool is_selected = document.selected() != nullptr && document.selected()->id == finding.id;
        if (horizon_of(finding) != nullptr || (finding.status == Status::rejected && !is_selected) ||
            (is_selected && editor_.preview().box))
            continue;
        painter.setOpacity(document.is_dimmed(finding) ? 0.3 : 1.0);
        paint_box(painter, finding, is_selected, shown);
    }
    painter.setOpacity(1.0);
    paint_calibration(painter, *sheet, shown);
    paint_selection(painter, shown);
    if (state().truth() == nullptr) return;
    const QPen pen(QColor(0xB48CFF), 1.6);
    for (const Finding& finding : *state().truth()) {
        if (const Horizon* horizon = horizon_of(finding)) {
            paint_course(painter,
                         {horizon->first_trace, horizon->points | std::views::transform(&HorizonPoint::sample) |
                                                    std::ranges::to<std::vector>()},
                         pen, shown);
        } else {
            QPainterPath outline;
            outline.addRect(on_screen(std::get<Box>(finding.shape), shown));
            stroke(painter, outline, pen);
        }
    }
}

void RadargramView::paint_gesture(QPainter& painter, const Plot& shown) const {
    const auto& [course, box, traces, known_point] = editor_.preview();
    if (course) paint_course(painter, *course, QPen(Qt::white, 2.0), shown);
    if (box) paint_box(painter, *box, true, shown);
    if (traces)
        painter.fillRect(on_screen({1.0 * traces->first, shown.y.from, traces->end - 1.0, shown.y.to}, shown),
                         translucent(palette().color(QPalette::Highlight), 0.35));
    if (known_point) paint_handle(painter, shown.to_screen(*known_point));
    if (course) return;
    painter.setPen(QPen(QColor(0, 0, 0, 200), 1.0));
    painter.setBrush(Qt::white);
    for (const QPointF point : editor_.keypoints(shown)) painter.drawEllipse(shown.to_screen(point), 2.6, 2.6);
}

ThicknessView::ThicknessView(TunnelState& state) : LineCanvas(state) { setObjectName("thickness_chart"); }

Plot ThicknessView::whole(const QRectF& area) const {
    const TunnelState::Current now = state().current();
    return now ? Plot{area, now.echogram->whole(area).x, thickness_range(*now.gauge)} : Plot{area};
}

void ThicknessView::hover(QPointF screen) {
    emit readout(state().current() && plot().area.contains(screen) ? describe(plot().to_data(screen).x()) : QString());
}

void ThicknessView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    const TunnelState::Current now = state().current();
    if (!now) return;
    paint_thickness(painter, now.sheet->scale, *now.gauge, plot(), tr("Thickness"), palette());
    paint_selection(painter, plot());
}

}  // namespace sonde::lining
