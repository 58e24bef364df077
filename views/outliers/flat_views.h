#pragma once

#include "views/outliers/cloud_canvas.h"

namespace sonde::outliers {

// The cloud from above. The profile's line is drawn here.
class PlanCanvas : public CloudCanvas {
    Q_OBJECT

public:
    PlanCanvas(CloudState& state, const char* name);

    [[nodiscard]] Projection projection() const override;
    // With a unit as long on both axes.
    void show_box(const Extent& box);
    void set_title(const QString& title);
    // In place of the project's.
    void set_markers(Markers markers);

protected:
    [[nodiscard]] Plot whole(const QRectF& area) const override;
    [[nodiscard]] Captions captions() const override { return plan_captions(*state().open(), title_); }
    [[nodiscard]] const Markers& markers() const override {
        return own_markers_ && state().shows_overlays() ? *own_markers_ : state().markers();
    }
    [[nodiscard]] QString describe(QPointF place) const override;
    void paint_extras(QPainter& painter) const override;
    void release() override;
    void resizeEvent(QResizeEvent* event) override;

private:
    [[nodiscard]] Place place_at(QPointF point) const;

    QString title_;
    std::optional<Markers> own_markers_;
};

// The points along the line, or with no line all of them from the south.
class ProfileCanvas : public CloudCanvas {
    Q_OBJECT

public:
    explicit ProfileCanvas(CloudState& state);

    [[nodiscard]] Projection projection() const override;

protected:
    [[nodiscard]] Plot whole(const QRectF& area) const override;
    [[nodiscard]] Captions captions() const override;
    [[nodiscard]] QString describe(QPointF place) const override;
    bool press(QPointF screen) override { return state().tool() != Tool::cut && CloudCanvas::press(screen); }

private:
    void measure();

    Extent shown_;
};

}  // namespace sonde::outliers
