#pragma once

#include <QPainter>
#include <QPalette>
#include <QString>

#include <optional>
#include "core/base/files.h"

namespace sonde {

// From the left or top edge to the right or bottom one. It may run backwards.
struct Range {
    double from = 0.0;
    double to = 1.0;

    [[nodiscard]] double span() const { return to - from; }
    [[nodiscard]] double at(double share) const { return from + share * span(); }
    [[nodiscard]] double share_of(double value) const { return (value - from) / span(); }
    [[nodiscard]] Range scaled(double factor, double about) const {
        return {about + factor * (from - about), about + factor * (to - about)};
    }
    bool operator==(const Range&) const = default;
};

// Moved, and if need be narrowed, to lie inside the whole.
[[nodiscard]] Range kept_within(const Range& range, const Range& whole);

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

struct Tick {
    double at = 0.0;
    QString label;
};

// Round values about `spacing_px` apart, in rising order.
[[nodiscard]] std::vector<Tick> round_ticks(const Range& range, double length_px, double spacing_px);

struct Captions {
    QString title;
    QString x;
    QString y;
    std::optional<std::vector<Tick>> x_ticks;  // In place of round values.
    std::optional<std::vector<Tick>> y_ticks;
};

[[nodiscard]] inline QFont sized(QFont font, int size_px, QFont::Weight weight = QFont::Normal) {
    font.setPixelSize(size_px);
    font.setWeight(weight);
    return font;
}

// What is left of a frame inside the axes and the title.
[[nodiscard]] QRectF plot_area(const QRectF& frame);

// The range of the same middle that makes a unit as long on both axes, for whichever of the two needs widening.
[[nodiscard]] Plot with_equal_scales(Plot plot);

void paint_axes(QPainter& painter, const Plot& plot, const Captions& captions, const QPalette& palette);

// The picture above a line of text, written atomically as PNG.
void write_png(const Path& path, const QImage& picture, const QString& footnote, const QPalette& palette);

}  // namespace sonde
