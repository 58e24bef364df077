#pragma once

#include <QPainter>
#include <QPainterPath>

// Marks that show on any data.
namespace sonde {

// A line with a dark rim.
void stroke(QPainter& painter, const QPainterPath& path, const QPen& pen);
void paint_handle(QPainter& painter, QPointF centre);
// Text on a dark ground, by its lower left corner.
void paint_tag(QPainter& painter, QPointF corner, const QString& text, const QColor& colour);
void paint_hatch(QPainter& painter, const QRectF& area);

}  // namespace sonde
