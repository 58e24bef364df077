#pragma once

#include "views/canvas/plot_canvas.h"
#include "views/pipes/pipe_editor.h"

namespace sonde {

// One plane through the shared cursor, with the findings on it.
class SectionView : public PlotCanvas {
    Q_OBJECT

public:
    SectionView(Plane plane, SurveyState& state, PipeEditor& editor);

    [[nodiscard]] QPointF project(const Point3& point) const { return state_.slice(plane_).project(point); }
    [[nodiscard]] QPointF screen_of(const Point3& point) const { return plot().to_screen(project(point)); }

signals:
    void readout(const QString& text);

protected:
    [[nodiscard]] Plot whole(const QRectF& area) const override;
    bool press(QPointF screen) override;
    void drag(QPointF screen, Qt::KeyboardModifiers keys) override;
    void release() override;
    void click(QPointF screen, Qt::KeyboardModifiers keys) override;
    void hover(QPointF screen) override;

    void paintEvent(QPaintEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    [[nodiscard]] Pointer pointer(QPointF screen, Qt::KeyboardModifiers keys = {}) const;
    void page(int steps);
    void paint_cursor(QPainter& painter, const Plot& shown) const;
    void paint_findings(QPainter& painter, const Plot& shown) const;
    void paint_hyperbola(QPainter& painter, const Plot& shown) const;

    Plane plane_;
    SurveyState& state_;
    PipeEditor& editor_;
    QImage image_;
    std::tuple<Signal, Slice, Plot, Tone, double> imaged_;
};

}  // namespace sonde
