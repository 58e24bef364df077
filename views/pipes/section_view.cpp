#include "views/pipes/section_view.h"

#include <QKeyEvent>

#include "views/paint/pipes/overlay.h"

namespace sonde {

SectionView::SectionView(Plane plane, SurveyState& state, PipeEditor& editor)
    : plane_(plane), state_(state), editor_(editor) {
    setObjectName(std::array{"along_view", "across_view", "plan_view"}.at(std::to_underlying(plane)));
    const auto redraw = [this] { update(); };
    connect(&state, &SurveyState::survey_changed, this, [this](bool is_other_source) {
        image_ = {};
        is_other_source ? fit() : update();
    });
    connect(&state, &SurveyState::cursor_moved, this, [this] {
        if (!editor_.preview()) reveal(state_.slice(plane_).project(state_.cursor()));
        update();
    });
    connect(&state, &SurveyState::look_changed, this, redraw);
    connect(&editor, &PipeEditor::changed, this, redraw);
    connect(&state.document(), &Document::changed, this, redraw);
    connect(&state.document(), &Document::selection_changed, this, redraw);
}

Plot SectionView::whole(const QRectF& area) const {
    if (!state_.survey()) return {area};
    return whole_slice(state_.slice(plane_), state_.survey()->volume(state_.signal_in(plane_)).grid,
                       state_.survey()->calibration(), area);
}

Pointer SectionView::pointer(QPointF screen, Qt::KeyboardModifiers keys) const {
    return {state_.slice(plane_), plot(), screen, keys.testFlag(Qt::ShiftModifier)};
}

bool SectionView::press(QPointF screen) { return state_.survey() && editor_.press(pointer(screen)); }

void SectionView::drag(QPointF screen, Qt::KeyboardModifiers keys) {
    if (state_.survey()) editor_.drag(pointer(screen, keys));
}

void SectionView::release() {
    if (state_.survey()) editor_.release();
}

void SectionView::click(QPointF screen, Qt::KeyboardModifiers keys) {
    if (state_.survey()) editor_.click(pointer(screen, keys));
}

void SectionView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (!state_.survey() || press(event->position())) return mousePressEvent(event);
    editor_.double_click(pointer(event->position(), event->modifiers()));
}

void SectionView::hover(QPointF screen) {
    if (!state_.survey() || !plot().area.contains(screen)) return emit readout({});
    const Pointer at = pointer(screen);
    setCursor(editor_.handle_at(at)                ? Qt::SizeAllCursor
              : editor_.tool() == PipeTool::select ? Qt::ArrowCursor
                                                   : Qt::CrossCursor);
    const Calibration& calibration = state_.survey()->calibration();
    const Point3 place = at.place();
    const DataPoint point = calibration.to_data(place);
    const Volume& volume = state_.survey()->volume(state_.signal_in(plane_));
    const Grid& grid = volume.grid;
    QString text = tr("Trace %1   Sample %2").arg(point.trace, 0, 'f', 0).arg(point.sample, 0, 'f', 0);
    if (calibration.is_metric) {
        text = tr("Along %1 m   Across %2 m   Depth %3 m   Time %4 ns")
                   .arg(place.x(), 0, 'f', 2)
                   .arg(place.y(), 0, 'f', 2)
                   .arg(place.z(), 0, 'f', 2)
                   .arg(calibration.time_ns(point.sample), 0, 'f', 1);
    }
    emit readout(tr("%1   Value %2")
                     .arg(text)
                     .arg(volume(grid.line.nearest(point.line), grid.trace.nearest(point.trace),
                                 grid.sample.nearest(point.sample)),
                          0, 'g', 3));
}

void SectionView::page(int steps) {
    if (!state_.survey()) return;
    const Calibration& calibration = state_.survey()->calibration();
    const int normal = state_.slice(plane_).normal();
    Point3 place = state_.cursor();
    place[normal] +=
        steps * (plane_ == Plane::along ? calibration.line_spacing_m
                                        : calibration.wavelength_m() / (plane_ == Plane::plan ? 8.0 : 3.0));
    state_.set_cursor(place);
}

void SectionView::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Up && event->key() != Qt::Key_Down) return PlotCanvas::keyPressEvent(event);
    page((event->key() == Qt::Key_Up) == (plane_ != Plane::plan) ? 1 : -1);
}

void SectionView::wheelEvent(QWheelEvent* event) {
    if (!event->modifiers().testFlag(Qt::ShiftModifier)) return PlotCanvas::wheelEvent(event);
    page(event->angleDelta().y() + event->angleDelta().x() > 0 ? -1 : 1);
}

void SectionView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    if (!state_.survey()) return;
    const ShownSurvey& survey = *state_.survey();
    const Slice slice = state_.slice(plane_);
    const Plot shown = plot();
    const std::tuple wanted(state_.signal_in(plane_), slice, shown, state_.tone(plane_), devicePixelRatio());
    if (image_.isNull() || imaged_ != wanted) {
        image_ = render_slice(survey.volume(state_.signal_in(plane_)), survey.calibration(), slice, shown,
                              state_.tone(plane_), devicePixelRatio());
        imaged_ = wanted;
    }
    painter.drawImage(shown.area.topLeft(), image_);
    paint_axes(painter, shown, captions_of(slice, survey.calibration()), palette());
    if (!state_.look().has_overlays) return;
    if (survey.calibration().is_volume()) paint_cursor(painter, shown);
    painter.setClipRect(shown.area + QMarginsF(5.0, 5.0, 5.0, 5.0));
    painter.setRenderHint(QPainter::Antialiasing);
    paint_findings(painter, shown);
    paint_hyperbola(painter, shown);
}

// It stops short of the middle, so that it never hides what it points at.
void SectionView::paint_cursor(QPainter& painter, const Plot& shown) const {
    constexpr double gap_px = 14.0;
    const QPointF at = screen_of(state_.cursor());
    const QRectF& area = shown.area;
    painter.setClipRect(area);
    painter.setPen(QPen(QColor(255, 214, 80, 150), 1.0));
    painter.drawLines(
        {QLineF(area.left(), at.y(), at.x() - gap_px, at.y()), QLineF(at.x() + gap_px, at.y(), area.right(), at.y()),
         QLineF(at.x(), area.top(), at.x(), at.y() - gap_px), QLineF(at.x(), at.y() + gap_px, at.x(), area.bottom())});
}

void SectionView::paint_findings(QPainter& painter, const Plot& shown) const {
    const Calibration& calibration = state_.survey()->calibration();
    const Slice slice = state_.slice(plane_);
    const Document& document = state_.document();
    const std::optional<Finding>& dragged = editor_.preview();
    const std::optional<std::vector<pipes::Pipe>> truth = state_.truth();
    if (truth) {
        std::vector<pipes::Pipe> predicted;
        for (const Finding* finding : state_.visible_findings()) {
            if (finding->status != Status::rejected) predicted.push_back(pipes::placed(*finding, calibration));
        }
        paint_comparison(painter, predicted, *truth, slice, shown, calibration);
    }
    for (const Finding* finding : state_.visible_findings()) {
        const bool is_selected = finding == document.selected();
        if ((truth && !is_selected) || (dragged && dragged->id == finding->id)) continue;
        painter.setOpacity(document.is_dimmed(*finding) ? 0.3 : 1.0);
        paint_finding(painter, *finding, is_selected, slice, shown, calibration);
    }
    painter.setOpacity(1.0);
    if (dragged) paint_finding(painter, *dragged, true, slice, shown, calibration);
}

void SectionView::paint_hyperbola(QPainter& painter, const Plot& shown) const {
    const std::optional<Hyperbola>& curve = editor_.hyperbola();
    const ShownSurvey& survey = *state_.survey();
    if (!curve || !survey.geometry || plane_ != Plane::along) return;
    QPolygonF points;
    for (int x = 0; x <= shown.area.width(); x += 2) {
        const double trace = shown.x.at(x / shown.area.width()) / survey.calibration().trace_spacing_m;
        points.append(
            screen_of(survey.calibration().to_world({trace, 0.0, curve->sample_at(trace, *survey.geometry)})));
    }
    QPainterPath path;
    path.addPolygon(points);
    const QColor colour(0xFFD650);
    stroke(painter, path, QPen(colour, 1.6));
    const QRectF tag(screen_of(survey.calibration().to_world(curve->apex)) - QPointF(48.0, 30.0), QSizeF(96.0, 20.0));
    painter.fillRect(tag, QColor(0, 0, 0, 190));
    painter.setPen(colour);
    painter.drawText(tag, Qt::AlignCenter, tr("%1 m/ns").arg(curve->velocity_m_per_ns, 0, 'f', 3));
}

}  // namespace sonde
