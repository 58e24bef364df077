#pragma once

#include <QWidget>

#include "views/paint/plot.h"

namespace sonde {

// A 2D view with axes. The wheel zooms about the pointer, and a drag that no tool takes pans.
class PlotCanvas : public QWidget {
    Q_OBJECT

public:
    explicit PlotCanvas(QWidget* parent = nullptr);

    [[nodiscard]] Plot plot() const;
    void fit();
    // Pans no further than it takes to show the point.
    void reveal(QPointF point);
    void zoom_to(Range x, Range y);
    void zoom_along(std::optional<Range> x);

signals:
    void zoomed();

protected:
    // All of the data in the area.
    [[nodiscard]] virtual Plot whole(const QRectF& area) const = 0;

    // A tool takes a drag by returning true from `press`. Otherwise a press that does not move is a click.
    virtual bool press(QPointF /*screen*/) { return false; }
    virtual void drag(QPointF /*screen*/, Qt::KeyboardModifiers /*keys*/) {}
    virtual void release() {}
    virtual void click(QPointF /*screen*/, Qt::KeyboardModifiers /*keys*/) {}
    virtual void hover(QPointF /*screen*/) {}

    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    enum class Gesture : std::uint8_t { none, pan, tool };

    std::optional<Range> x_zoom_;
    std::optional<Range> y_zoom_;
    Gesture gesture_ = Gesture::none;
    bool has_moved_ = false;
    QPointF pressed_at_;
    Plot pressed_plot_;
};

}  // namespace sonde
