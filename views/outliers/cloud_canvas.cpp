#include "views/outliers/cloud_canvas.h"

#include <QPainterPath>

#include "views/paint/marks.h"

namespace sonde::outliers {

CloudCanvas::CloudCanvas(CloudState& state, const char* name, Grain grain) : state_(state), grain_(grain) {
    setObjectName(name);
    connect(&state, &CloudState::colours_changed, this, [this] {
        picture_ = {};
        update();
    });
    for (const auto signal : {&CloudState::markers_changed, &CloudState::cut_changed})
        connect(&state, signal, this, qOverload<>(&QWidget::update));
    connect(&state, &CloudState::tool_changed, this, [this] {
        stroke_.clear();
        setCursor(state_.tool() == Tool::look ? Qt::ArrowCursor : Qt::CrossCursor);
        update();
    });
}

QPolygonF CloudCanvas::outline() const {
    if (stroke_.size() < 2 || state_.tool() == Tool::lasso || state_.tool() == Tool::cut) return stroke_;
    if (state_.tool() == Tool::box) return QRectF(stroke_.front(), stroke_.back());
    const Extent all = projection().of(state_.open()->survey.tree.root().box);
    const double end = state_.tool() == Tool::above ? std::max<double>(all.max().y() + 1.0, plot().y.from)
                                                    : std::min<double>(all.min().y() - 1.0, plot().y.to);
    return QList<QPointF>{stroke_.front(), stroke_.back(), {stroke_.back().x(), end}, {stroke_.front().x(), end}};
}

bool CloudCanvas::press(QPointF screen) {
    if (state_.open() == nullptr || state_.tool() == Tool::look) return false;
    stroke_ = QList{plot().to_data(screen)};
    return true;
}

void CloudCanvas::drag(QPointF screen, Qt::KeyboardModifiers keys) {
    if (stroke_.isEmpty()) return;
    if (state_.tool() != Tool::lasso) stroke_.resize(1);
    stroke_ << plot().to_data(screen);
    adds_ = keys.testFlag(Qt::ShiftModifier);
    update();
}

void CloudCanvas::release() {
    if (state_.open() != nullptr && state_.tool() != Tool::cut && stroke_.size() > 1) {
        const auto corners =
            outline() | std::views::transform([](QPointF corner) { return Eigen::Vector2f(corner.x(), corner.y()); }) |
            std::ranges::to<std::vector>();
        state_.choose(slots_inside(state_.open()->survey.tree, projection(), corners), adds_);
    }
    stroke_.clear();
    update();
}

void CloudCanvas::click(QPointF screen, Qt::KeyboardModifiers /*keys*/) {
    if (state_.open() == nullptr) return;
    const Projection view = projection();
    const Plot now = plot();
    double nearest_px = 10.0;
    FindingId found = 0;
    for (const Finding* finding : state_.document().queue()) {
        for (const Place& place : places_of(state_.open()->cloud, std::span(finding, 1))) {
            const Place seen = view.to_view * place;
            const double distance_px = QLineF(screen, now.to_screen({seen.x(), seen.y()})).length();
            if (distance_px < nearest_px && view.limits.contains(seen))
                std::tie(nearest_px, found) = std::pair(distance_px, finding->id);
        }
    }
    if (found != 0) state_.document().select(found, false);
}

void CloudCanvas::hover(QPointF screen) {
    emit readout(state_.open() != nullptr && plot().area.contains(screen) ? describe(plot().to_data(screen))
                                                                          : QString());
}

void CloudCanvas::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    if (state_.colouring() == nullptr) return;
    const std::pair view(plot(), projection());
    const Plot& now = view.first;
    if (picture_.isNull() || view != pictured_ || picture_.devicePixelRatio() != devicePixelRatio())
        picture_ =
            render_cloud(state_.open()->survey, *state_.colouring(), view.second, now, grain_, devicePixelRatio());
    pictured_ = view;
    painter.drawImage(now.area.topLeft(), picture_);
    paint_axes(painter, now, captions(), palette());
    painter.setClipRect(now.area);
    painter.setRenderHint(QPainter::Antialiasing);
    paint_extras(painter);
    paint_markers(painter, now, view.second, markers());
    if (stroke_.size() < 2) return;
    QPolygonF drawn = outline();
    // A far corner would make the painter work through pixels that nobody sees.
    for (QPointF& corner : drawn)
        corner = {now.to_screen(corner).x(), std::clamp(now.to_screen(corner).y(), -1e4, 1e4)};
    QPainterPath path;
    path.addPolygon(drawn);
    path.closeSubpath();
    painter.fillPath(path, translucent(marker_colour(Marker::chosen), 0.15));
    stroke(painter, path, QPen(marker_colour(Marker::chosen), 1.3));
}

}  // namespace sonde::outliers
