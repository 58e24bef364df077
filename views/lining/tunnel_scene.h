#pragma once

#include "views/lining/tunnel_state.h"
#include "views/scene/scene.h"

class vtkPolyDataMapper;

namespace sonde::lining {

// The tunnel around the traces in view, each line colouring its part of the ring. The ring's size is schematic.
class TunnelScene : public Scene {
    Q_OBJECT

public:
    explicit TunnelScene(TunnelState& state);

    void fit();

private:
    void build();

    TunnelState& state_;
    QTimer pause_;
    vtkPolyDataMapper* mapper_ = nullptr;  // The renderer's actor owns it.
    double length_m_ = 0.0;
};

}  // namespace sonde::lining
