#pragma once

#include "views/canvas/plot_canvas.h"
#include "views/outliers/cloud_state.h"

namespace sonde::outliers {

// A flat view of the cloud, in which points are chosen.
class CloudCanvas : public PlotCanvas {
    Q_OBJECT

public:
    [[nodiscard]] virtual Projection projection() const = 0;

signals:
    void readout(const QString& text);

protected:
    CloudCanvas(CloudState& state, const char* name, Grain grain);

    [[nodiscard]] CloudState& state() const { return state_; }
    [[nodiscard]] virtual Captions captions() const = 0;
    [[nodiscard]] virtual const Markers& markers() const { return state_.markers(); }
    [[nodiscard]] virtual QString describe(QPointF place) const = 0;
    virtual void paint_extras(QPainter& /*painter*/) const {}
    // What is being drawn, in the plot's coordinates.
    [[nodiscard]] const QPolygonF& stroke_points() const { return stroke_; }

    bool press(QPointF screen) override;
    void drag(QPointF screen, Qt::KeyboardModifiers keys) override;
    void release() override;
    void click(QPointF screen, Qt::KeyboardModifiers keys) override;
    void hover(QPointF screen) override;
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] QPolygonF outline() const;

    CloudState& state_;
    Grain grain_;
    QImage picture_;
    std::pair<Plot, Projection> pictured_;
    QPolygonF stroke_;
    bool adds_ = false;
};

}  // namespace sonde::outliers
