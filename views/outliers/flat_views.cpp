#include "views/outliers/flat_views.h"

#include <QPainterPath>
#include <QResizeEvent>

#include "views/paint/marks.h"

namespace sonde::outliers {

PlanCanvas::PlanCanvas(CloudState& state, const char* name) : CloudCanvas(state, name, Grain::surface) {
    connect(&state, &CloudState::cloud_changed, this, [this] {
        fit();
        const OpenCloud* open = this->state().open();
        // A point that lies far off must not shrink the cloud to a dot.
        if (open != nullptr && open->cloud.size() > 0 &&
            open->survey.tree.root().box.sizes().head<2>().norm() > 2.0F * open->solid.sizes().head<2>().norm())
            show_box(open->solid);
    });
    connect(&state, &CloudState::flown_to, this, &PlanCanvas::show_box);
}

Projection PlanCanvas::projection() const {
    return state().open() != nullptr ? Projection::plan(plan_corner(*state().open())) : Projection();
}

Plot PlanCanvas::whole(const QRectF& area) const {
    const OpenCloud* open = state().open();
    return with_equal_scales(plot_of(
        area, open != nullptr && open->cloud.size() > 0 ? projection().of(open->survey.tree.root().box) : Extent()));
}

void PlanCanvas::show_box(const Extent& box) {
    const Plot wanted = with_equal_scales(plot_of(plot().area, projection().of(box)));
    zoom_to(wanted.x, wanted.y);
}

void PlanCanvas::resizeEvent(QResizeEvent* /*event*/) {
    if (const Plot even = with_equal_scales(plot());
        std::abs(even.x.span() * even.y.span() / (plot().x.span() * plot().y.span()) - 1.0) > 1e-3)
        zoom_to(even.x, even.y);
}

void PlanCanvas::set_title(const QString& title) {
    title_ = title;
    update();
}

void PlanCanvas::set_markers(Markers markers) {
    own_markers_ = std::move(markers);
    update();
}

Place PlanCanvas::place_at(QPointF point) const {
    return projection().to_view.inverse() * Place(point.x(), point.y(), 0.0F);
}

QString PlanCanvas::describe(QPointF place) const {
    const Frame& frame = state().open()->cloud.frame;
    const Eigen::Vector3d file = frame.to_file(place_at(place));
    const int decimals = frame.is_in_degrees ? 7 : 2;
    return tr("x %1   y %2").arg(file.x(), 0, 'f', decimals).arg(file.y(), 0, 'f', decimals);
}

void PlanCanvas::paint_extras(QPainter& painter) const {
    const Colouring& colouring = *state().colouring();
    if (const std::optional<Cut>& cut = state().cut(); cut && state().shows_overlays()) {
        const Place aside = (cut->to - cut->from).normalized().cross(Place::UnitZ()) * cut->reach_m;
        const auto on_screen = [&](const Place& place) {
            const Place seen = projection().to_view * place;
            return plot().to_screen({seen.x(), seen.y()});
        };
        QPainterPath path;
        path.addPolygon(QList{on_screen(cut->from + aside), on_screen(cut->to + aside), on_screen(cut->to - aside),
                              on_screen(cut->from - aside)});
        path.closeSubpath();
        painter.strokePath(path, QPen(translucent(Qt::white, 0.75), 1.0));
        paint_handle(painter, on_screen(cut->from));
    }
    paint_key(painter, plot().area, colouring.ramp(), colouring.keys());
}

void PlanCanvas::release() {
    const QPolygonF line = stroke_points();
    CloudCanvas::release();
    if (state().tool() != Tool::cut || line.size() < 2 || state().open() == nullptr) return;
    const Place from = place_at(line.front());
    const Place to = place_at(line.back());
    state().set_cut(Cut{from, to, std::max(4.0F * state().open()->survey.spacing.typical, 0.02F * (to - from).norm())});
}

ProfileCanvas::ProfileCanvas(CloudState& state) : CloudCanvas(state, "profile", Grain::dots) {
    connect(&state, &CloudState::cloud_changed, this, &ProfileCanvas::measure);
    connect(&state, &CloudState::cut_changed, this, &ProfileCanvas::measure);
}

void ProfileCanvas::measure() {
    shown_ = state().open() != nullptr ? projection().shown(state().open()->survey.tree) : Extent();
    fit();
}

Projection ProfileCanvas::projection() const {
    if (state().open() == nullptr) return {};
    const std::optional<Cut>& cut = state().cut();
    return cut ? state().projection_along(*cut) : side_view(*state().open());
}

// A whole tile is too flat to show at true scale.
Plot ProfileCanvas::whole(const QRectF& area) const {
    Plot all = plot_of(area, shown_);
    all.y = all.y.scaled(1.0 + 16.0 / area.height(), all.y.at(0.5));
    return state().cut() ? with_equal_scales(all) : all;
}

Captions ProfileCanvas::captions() const {
    const std::optional<Cut>& cut = state().cut();
    if (!cut) return {tr("All points, from the south"), plan_captions(*state().open(), {}).x, tr("Height (m)")};
    return {tr("Profile, %1 m wide").arg(2.0 * cut->reach_m, 0, 'f', cut->reach_m < 5.0F ? 1 : 0),
            tr("Metres along the line"), tr("Height (m)")};
}

QString ProfileCanvas::describe(QPointF place) const {
    return tr("%1 m along   height %2 m").arg(place.x(), 0, 'f', 2).arg(place.y(), 0, 'f', 2);
}

}  // namespace sonde::outliers
