#pragma once

#include "views/outliers/cloud_state.h"
#include "views/scene/scene.h"

namespace sonde::outliers {

// The cloud in 3D under eye-dome lighting. It draws only the detail that the camera can see, and less while it moves.
class CloudScene : public Scene {
    Q_OBJECT

public:
    explicit CloudScene(CloudState& state);
    ~CloudScene() override;

    void fit();
    [[nodiscard]] std::int64_t drawn_points() const;

protected:
    void resizeEvent(QResizeEvent* /*event*/) override { pause_.start(); }
    void showEvent(QShowEvent* /*event*/) override { pause_.start(); }

private:
    struct Props;

    void look_at(const Extent& box);
    void set_clipping();
    void set_moving(bool is_moving);
    void choose_detail();
    void place_markers();

    CloudState& state_;
    std::unique_ptr<Props> props_;
    QTimer pause_;
};

}  // namespace sonde::outliers
