#pragma once

#include "views/canvas/plot_canvas.h"
#include "views/lining/line_editor.h"

namespace sonde::lining {

// A view of the current line. All of them show the same traces.
class LineCanvas : public PlotCanvas {
    Q_OBJECT

signals:
    void readout(const QString& text);

protected:
    explicit LineCanvas(TunnelState& state);

    [[nodiscard]] TunnelState& state() const { return state_; }
    // The chainage, and the thickness against design there.
    [[nodiscard]] QString describe(double trace) const;
    void paint_selection(QPainter& painter, const Plot& shown) const;

    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    TunnelState& state_;
};

class RadargramView : public LineCanvas {
    Q_OBJECT

public:
    RadargramView(TunnelState& state, LineEditor& editor);

protected:
    [[nodiscard]] Plot whole(const QRectF& area) const override;
    bool press(QPointF screen) override;
    void drag(QPointF screen, Qt::KeyboardModifiers keys) override;
    void release() override;
    void click(QPointF screen, Qt::KeyboardModifiers keys) override;
    void hover(QPointF screen) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void paint_findings(QPainter& painter, const Plot& shown) const;
    void paint_gesture(QPainter& painter, const Plot& shown) const;

    LineEditor& editor_;
    QImage image_;
    std::weak_ptr<const ShownLine> imaged_line_;
    std::tuple<Plot, Tone, double> imaged_;
};

class ThicknessView : public LineCanvas {
    Q_OBJECT

public:
    explicit ThicknessView(TunnelState& state);

protected:
    [[nodiscard]] Plot whole(const QRectF& area) const override;
    void hover(QPointF screen) override;
    void paintEvent(QPaintEvent* event) override;
};

}  // namespace sonde::lining
