#pragma once

#include <memory>

#include "core/gpr/calibration.h"
#include "views/scene/scene.h"

namespace sonde {

struct SceneTube {
    std::vector<Point3> axis;
    double radius_m = 0.0;
    QColor colour;
    double opacity = 1.0;
};

// A radar volume in 3D, with tubes, a surface and a cursor in it.
class VolumeScene : public Scene {
    Q_OBJECT

public:
    explicit VolumeScene(QWidget* parent = nullptr);
    ~VolumeScene() override;

    // A copy that is small enough to draw without a graphics card. It may be made on any thread.
    [[nodiscard]] static Volume reduced(const Volume& envelope);

    void set_volume(const Volume& reduced_envelope, const Calibration& calibration);
    // The level that is fully bright. Weaker echoes fade to nothing.
    void set_level(float level);
    void set_surface(const Mask& voxels, const Calibration& calibration);
    void set_tubes(const std::vector<SceneTube>& tubes);
    void set_cursor(const Point3& point);
    void show_overlays(bool is_shown);
    void fit();

private:
    struct Pipeline;

    std::unique_ptr<Pipeline> pipeline_;
};

}  // namespace sonde
