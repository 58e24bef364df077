#include "views/scene/scene.h"

#include <QVTKOpenGLNativeWidget.h>
#include <vtkCallbackCommand.h>
#include <vtkCamera.h>
#include <vtkGenericOpenGLRenderWindow.h>
#include <vtkInteractorStyleTerrain.h>
#include <vtkRenderWindowInteractor.h>
#include <vtkRenderer.h>

#include <QGuiApplication>
#include <QOpenGLContext>

#include "views/panels/parts.h"

namespace sonde {

bool Scene::is_possible() {
    static const bool has_context = [] {
        QOpenGLContext context;
        context.setFormat(QVTKOpenGLNativeWidget::defaultFormat());
        return QGuiApplication::platformName() != "offscreen" && context.create() &&
               context.format().version() >= std::pair(3, 2);
    }();
    return has_context;
}

Scene::Scene(QWidget* parent) : QWidget(parent) {
    setObjectName("scene");
    setMinimumSize(160, 130);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    if (!is_possible()) {
        QLabel* reason = wrapped_label(
            tr("The 3D view needs OpenGL 3.2, which this display lacks. The other views work without it."));
        reason->setAlignment(Qt::AlignCenter);
        layout->addWidget(reason);
        return;
    }
    layout->addWidget(widget_ = new QVTKOpenGLNativeWidget(vtkNew<vtkGenericOpenGLRenderWindow>().Get()));
    const vtkNew<vtkRenderer> made;
    renderer_ = made;
    renderer_->UseFXAAOn();
    renderer_->SetBackground(0.045, 0.05, 0.075);
    vtkRenderWindow& window = *widget_->renderWindow();
    window.SetMultiSamples(0);
    window.AddRenderer(made);
    const vtkNew<vtkInteractorStyleTerrain> style;
    window.GetInteractor()->SetInteractorStyle(style);
    const vtkNew<vtkCallbackCommand> listener;
    listener->SetClientData(this);
    listener->SetCallback([](vtkObject* /*style*/, unsigned long event, void* client, void* /*data*/) {
        auto* scene = static_cast<Scene*>(client);
        if (event == vtkCommand::MouseWheelForwardEvent) return scene->zoom(1.25);
        if (event == vtkCommand::MouseWheelBackwardEvent) return scene->zoom(0.8);
        emit scene->moving(event == vtkCommand::StartInteractionEvent);
    });
    for (const auto event : {vtkCommand::StartInteractionEvent, vtkCommand::EndInteractionEvent,
                             vtkCommand::MouseWheelForwardEvent, vtkCommand::MouseWheelBackwardEvent})
        style->AddObserver(event, listener);
    window.GetInteractor()->SetDesiredUpdateRate(20.0);  // Coarser rays while the camera moves.

    constexpr int settle_ms = 120;
    settle_.setSingleShot(true);
    settle_.setInterval(settle_ms);
    connect(&settle_, &QTimer::timeout, this, [this] {
        renderer_->ResetCameraClippingRange();
        if (isVisible()) widget_->renderWindow()->Render();
    });
}

void Scene::zoom(double factor) {
    emit moving(true);
    renderer_->GetActiveCamera()->Dolly(factor);
    renderer_->ResetCameraClippingRange();
    widget_->renderWindow()->Render();
    emit moving(false);
}

QImage Scene::picture() {
    if (widget_ == nullptr) return grab().toImage();
    widget_->renderWindow()->Render();
    return widget_->grabFramebuffer().convertToFormat(QImage::Format_RGB32);
}

}  // namespace sonde
