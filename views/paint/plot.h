#pragma once

#include <QPainter>
#include <QPalette>
#include <QString>

#include "core/base/files.h"

namespace sonde {

// From the left or top edge to the right or bottom one. It may run backwards.
struct Range {
    double from = 0.0;
    double to = 1.0;

    [[nodiscard]] double span() const { return to - from; }
    [[nodiscard]] double at(double share) const { return from + share * span(); }
    [[nodiscard]] double share_of(double value) const { return (value - from) / span(); }
    bool operator==(const Range&) const = default;
};

// A rectangle of the screen and the stretch of the data that it shows.
struct Plot {
    QRectF area;
    Range x;
    Range y;

    [[nodiscard]] QPointF to_screen(QPointF data) const {
        return area.topLeft() + QPointF(x.share_of(data.x()) * area.width(), y.share_of(data.y()) * area.height());
    }
    [[nodiscard]] QPointF to_data(QPointF screen) const {
        return {x.at((screen.x() - area.left()) / area.width()), y.at((screen.y() - area.top()) / area.height())};
    }
    bool operator==(const Plot&) const = default;
};

struct Captions {
    QString title;
    QString x;
    QString y;
};

// What is left of a frame inside the axes and the title.
[[nodiscard]] QRectF plot_area(const QRectF& frame);

// The range of the same middle that makes a unit as long on both axes, for whichever of the two needs widening.
[[nodiscard]] Plot with_equal_scales(Plot plot);

void paint_axes(QPainter& painter, const Plot& plot, const Captions& captions, const QPalette& palette);

// The picture above a line of text, written atomically as PNG.
void write_png(const Path& path, const QImage& picture, const QString& footnote, const QPalette& palette);

}  // namespace sonde
