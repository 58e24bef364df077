#include "views/paint/marks.h"

#include "views/paint/plot.h"

namespace sonde {

void stroke(QPainter& painter, const QPainterPath& path, const QPen& pen) {
    painter.strokePath(path, QPen(QColor(0, 0, 0, 150), pen.widthF() + 2.0, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin));
    painter.strokePath(path, pen);
}

void paint_handle(QPainter& painter, QPointF centre) {
    painter.setPen(QPen(Qt::black, 1.2));
    painter.setBrush(Qt::white);
    painter.drawRect(QRectF(centre - QPointF(3.5, 3.5), QSizeF(7.0, 7.0)));
}

void paint_tag(QPainter& painter, QPointF corner, const QString& text, const QColor& colour) {
    painter.setFont(sized(painter.font(), 10));
    const QRectF box(corner - QPointF(0.0, 14.0), QSizeF(painter.fontMetrics().horizontalAdvance(text) + 8.0, 14.0));
    painter.fillRect(box, QColor(0, 0, 0, 190));
    painter.setPen(colour);
    painter.drawText(box, Qt::AlignCenter, text);
}

void paint_hatch(QPainter& painter, const QRectF& area) {
    constexpr double step_px = 8.0;
    painter.save();
    painter.setClipRect(area, Qt::IntersectClip);
    painter.fillRect(area, QColor(90, 98, 110, 130));
    painter.setPen(QPen(QColor(255, 255, 255, 120), 1.0));
    for (int index = 0; index * step_px < area.width() + area.height(); ++index) {
        const double x = area.left() + index * step_px;
        painter.drawLine(QLineF(x, area.top(), x - area.height(), area.bottom()));
    }
    painter.restore();
}

}  // namespace sonde
