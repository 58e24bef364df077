#pragma once

#include <QTimer>
#include <QWidget>

class QVTKOpenGLNativeWidget;
class vtkRenderer;

namespace sonde {

// A 3D view that is turned with the mouse. Without OpenGL it says why it is empty, and has no renderer.
class Scene : public QWidget {
    Q_OBJECT

public:
    explicit Scene(QWidget* parent = nullptr);

    [[nodiscard]] static bool is_possible();
    [[nodiscard]] QImage picture();

signals:
    // The mouse has begun or ceased to move the camera.
    void moving(bool is_moving);

protected:
    [[nodiscard]] vtkRenderer& renderer() const { return *renderer_; }
    // Drawing in software is slow, so it waits until a drag in another view has paused.
    void render_soon() { settle_.start(); }

private:
    void zoom(double factor);

    QVTKOpenGLNativeWidget* widget_ = nullptr;
    vtkRenderer* renderer_ = nullptr;  // The widget's window owns it.
    QTimer settle_;
};

}  // namespace sonde
