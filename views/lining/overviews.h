#pragma once

#include "views/canvas/plot_canvas.h"
#include "views/lining/tunnel_state.h"

namespace sonde::lining {

// The whole of the current line, coloured by thickness against design. Pressing on it moves the views there.
class OverviewStrip : public QWidget {
    Q_OBJECT

public:
    explicit OverviewStrip(TunnelState& state);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    [[nodiscard]] Plot plot() const;

    TunnelState& state_;
    QPixmap ribbon_;
};

// The tunnel unrolled. A click goes to that line and chainage.
class PlanView : public PlotCanvas {
    Q_OBJECT

public:
    explicit PlanView(TunnelState& state);

protected:
    [[nodiscard]] Plot whole(const QRectF& area) const override { return RingPlan(state_.lines()).whole(area); }
    void click(QPointF screen, Qt::KeyboardModifiers keys) override;
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    TunnelState& state_;
    QPixmap picture_;
    Plot pictured_;
};

}  // namespace sonde::lining
