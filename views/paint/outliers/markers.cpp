#include "views/paint/outliers/markers.h"

#include <QPainterPath>

#include "core/base/numbers.h"
#include "core/review/regions.h"
#include "views/paint/colours.h"
#include "views/paint/marks.h"

namespace sonde::outliers {
namespace {

constexpr double sprite_px = 16.0;

QImage sprite(Marker marker, bool is_crowded, double pixel_ratio) {
    QImage image((QSizeF(sprite_px, sprite_px) * pixel_ratio).toSize(), QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(pixel_ratio);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(sprite_px / 2.0, sprite_px / 2.0);
    const QColor colour = marker_colour(marker);
    if (is_crowded) {
        painter.fillRect(QRectF(-1.0, -1.0, 2.0, 2.0), colour);
        return image;
    }
    QPainterPath path;
    if (marker == Marker::proposed) path.addPolygon(QPolygonF({{-4.5, 0}, {0, -4.5}, {4.5, 0}, {0, 4.5}, {-4.5, 0}}));
    if (marker == Marker::accepted) path.addEllipse(QPointF(), 3.6, 3.6);
    if (marker == Marker::already_marked || marker == Marker::chosen) path.addRect(-2.5, -2.5, 5.0, 5.0);
    if (!path.isEmpty()) {
        painter.setPen(QPen(Qt::black, 1.1));
        painter.setBrush(colour);
        painter.drawPath(path);
        return image;
    }
    if (marker == Marker::rejected) {
        path.addPolygon(QList<QPointF>{{-3, -3}, {3, 3}});
        path.addPolygon(QList<QPointF>{{-3, 3}, {3, -3}});
    } else {
        path.addEllipse(QPointF(), 5.5, 5.5);
    }
    stroke(painter, path, QPen(colour, 1.4));
    return image;
}

}  // namespace

QColor marker_colour(Marker marker) {
    constexpr std::array<QRgb, 4> colours{0xFF4D8D, 0xC08BFF, 0xFFFFFF, 0xFFE14D};
    return marker < Marker::already_marked
               ? status_colour(static_cast<Status>(marker))
               : QColor(colours.at(std::to_underlying(marker) - std::to_underlying(Marker::already_marked)));
}

std::vector<Place> places_of(const Cloud& cloud, std::span<const Finding> findings) {
    std::vector<Place> places;
    for (const Interval& run :
         findings | std::views::transform(region_of) | std::views::transform(&Region::runs) | std::views::join) {
        if (run.end <= cloud.size()) places.append_range(std::span(cloud.places).subspan(run.first, run.size()));
    }
    return places;
}

Markers markers_of(const Cloud& cloud, std::span<const Finding> findings) {
    Markers markers{{Marker::rejected, {}}, {Marker::accepted, {}}, {Marker::proposed, {}}};
    for (const Finding& finding : findings)
        markers.at(2 - std::to_underlying(finding.status))
            .second.append_range(places_of(cloud, std::span(&finding, 1)));
    return markers;
}

void paint_markers(QPainter& painter, const Plot& plot, const Projection& projection, const Markers& markers) {
    // One marker stands for all that fall in a square of this side, and where they would hide the cloud they are dots.
    constexpr double square_px = 2.0;
    const int columns = floor_int(plot.area.width() / square_px) + 1;
    const int rows = floor_int(plot.area.height() / square_px) + 1;
    painter.save();
    painter.setClipRect(plot.area);
    for (const auto& [marker, places] : markers) {
        std::vector<bool> is_taken(static_cast<std::size_t>(columns) * rows);
        QPolygonF spots;
        for (const Place& place : places) {
            const Place seen = projection.to_view * place;
            const QPointF spot = plot.to_screen({seen.x(), seen.y()});
            if (!projection.limits.contains(seen) || !plot.area.contains(spot)) continue;
            const QPointF square = (spot - plot.area.topLeft()) / square_px;
            if (auto taken = is_taken[floor_int(square.y()) * columns + floor_int(square.x())]; !taken) {
                taken = true;
                spots.push_back(spot);
            }
        }
        if (spots.empty()) continue;
        if (marker == Marker::current) {
            QPainterPath frame;
            frame.addRoundedRect(spots.boundingRect().adjusted(-8, -8, 8, 8), 8, 8);
            stroke(painter, frame, QPen(marker_colour(marker), 1.4));
            continue;
        }
        const QImage image = sprite(marker, spots.size() > std::ssize(is_taken) / 60,
                                    std::max(painter.device()->devicePixelRatio(),
                                             painter.device()->devType() == QInternal::Widget ? 1.0 : 3.0));
        for (const QPointF& spot : spots) painter.drawImage(spot - QPointF(sprite_px, sprite_px) / 2.0, image);
    }
    painter.restore();
}

}  // namespace sonde::outliers
