#include "views/scene/volume_scene.h"

#include <vtkActor.h>
#include <vtkCamera.h>
#include <vtkColorTransferFunction.h>
#include <vtkCursor3D.h>
#include <vtkFlyingEdges3D.h>
#include <vtkGPUVolumeRayCastMapper.h>
#include <vtkImageData.h>
#include <vtkLineSource.h>
#include <vtkPiecewiseFunction.h>
#include <vtkPolyDataMapper.h>
#include <vtkProperty.h>
#include <vtkRenderer.h>
#include <vtkTubeFilter.h>
#include <vtkVolume.h>
#include <vtkVolumeProperty.h>

#include "views/paint/colours.h"

namespace sonde {
namespace {

// The scene's z is height, so that the survey keeps its handedness.
Point3 to_scene(const Point3& point) { return {point.x(), point.y(), -point.z()}; }

template <typename T>
vtkSmartPointer<vtkImageData> image_of(const Array3<T>& volume, const Calibration& calibration, int vtk_type) {
    const Grid& grid = volume.grid;
    const Point3 origin = to_scene(calibration.to_world(grid.at(0, 0, volume.samples() - 1)));
    const Point3 corner = to_scene(calibration.to_world(grid.at(volume.lines() - 1, volume.traces() - 1, 0)));
    const Point3 spacing =
        (corner - origin)
            .cwiseQuotient(Point3(volume.traces() - 1, volume.lines() - 1, volume.samples() - 1).cwiseMax(1.0));
    auto image = vtkSmartPointer<vtkImageData>::New();
    image->SetDimensions(volume.traces(), volume.lines(), volume.samples());
    image->SetOrigin(origin.data());
    image->SetSpacing(spacing.data());
    image->AllocateScalars(vtk_type, 1);
    auto* value = static_cast<T*>(image->GetScalarPointer());
    for (int sample = volume.samples() - 1; sample >= 0; --sample) {
        for (int line = 0; line < volume.lines(); ++line) {
            for (int trace = 0; trace < volume.traces(); ++trace) *value++ = volume(line, trace, sample);
        }
    }
    return image;
}

void attach(vtkActor& actor, vtkAlgorithm& source) {
    const vtkNew<vtkPolyDataMapper> mapper;
    mapper->SetInputConnection(source.GetOutputPort());
    mapper->ScalarVisibilityOff();
    actor.SetMapper(mapper);
}

void paint(vtkActor& actor, const QColor& colour) {
    actor.GetProperty()->SetColor(colour.redF(), colour.greenF(), colour.blueF());
}

}  // namespace

struct VolumeScene::Pipeline {
    vtkNew<vtkGPUVolumeRayCastMapper> mapper;
    vtkNew<vtkVolume> volume;
    vtkNew<vtkCursor3D> cursor;
    vtkNew<vtkActor> frame;
    vtkNew<vtkActor> surface;
    std::vector<vtkSmartPointer<vtkActor>> tubes;
    Point3 extent = Point3::Ones();
    bool has_overlays = true;
};

Volume VolumeScene::reduced(const Volume& envelope) {
    const auto limited = [](const Axis& axis, int most) {
        return axis.count > most ? axis.with_step(axis.step * axis.count / most) : axis;
    };
    const Grid& grid = envelope.grid;
    return resampled(envelope, {limited(grid.line, 128), limited(grid.trace, grid.trace.count > 1500 ? 1024 : 160),
                                limited(grid.sample, 72)});
}

VolumeScene::VolumeScene(QWidget* parent) : Scene(parent) {
    if (!is_possible()) return;
    pipeline_ = std::make_unique<Pipeline>();
    Pipeline& parts = *pipeline_;
    parts.volume->SetMapper(parts.mapper);
    parts.volume->GetProperty()->SetInterpolationTypeToLinear();
    parts.volume->VisibilityOff();
    parts.cursor->AllOff();
    parts.cursor->OutlineOn();
    parts.cursor->AxesOn();
    attach(*parts.frame, *parts.cursor);
    paint(*parts.frame, QColor(0x7C8696));
    parts.frame->GetProperty()->LightingOff();
    paint(*parts.surface, QColor(0xF2E9DC));
    renderer().AddVolume(parts.volume);
    renderer().AddActor(parts.frame);
    renderer().AddActor(parts.surface);
}

VolumeScene::~VolumeScene() = default;

void VolumeScene::set_volume(const Volume& reduced_envelope, const Calibration& calibration) {
    if (!pipeline_) return;
    const vtkSmartPointer<vtkImageData> image = image_of(reduced_envelope, calibration, VTK_FLOAT);
    pipeline_->mapper->SetInputData(image);
    pipeline_->volume->GetProperty()->SetScalarOpacityUnitDistance(calibration.wavelength_m());
    pipeline_->volume->VisibilityOn();
    pipeline_->cursor->SetModelBounds(image->GetBounds());
    const Point3 extent = Point3(image->GetBounds()[1], image->GetBounds()[3], -image->GetBounds()[4]);
    if (std::exchange(pipeline_->extent, extent).head<2>() != extent.head<2>()) fit();
    render_soon();
}

void VolumeScene::set_level(float level) {
    if (!pipeline_) return;
    const vtkNew<vtkColorTransferFunction> colours;
    for (int index = 0; index < 256; index += 15) {
        const QColor colour(colour_map(ColourScheme::ember).at(index));
        colours->AddRGBPoint(level * index / 255.0, colour.redF(), colour.greenF(), colour.blueF());
    }
    const vtkNew<vtkPiecewiseFunction> opacity;
    opacity->AddPoint(0.15 * level, 0.0);
    opacity->AddPoint(0.45 * level, 0.03);
    opacity->AddPoint(level, 0.55);
    pipeline_->volume->GetProperty()->SetColor(colours);
    pipeline_->volume->GetProperty()->SetScalarOpacity(opacity);
    render_soon();
}

void VolumeScene::set_surface(const Mask& voxels, const Calibration& calibration) {
    if (!pipeline_) return;
    pipeline_->surface->SetMapper(vtkNew<vtkPolyDataMapper>());
    if (std::min({voxels.lines(), voxels.traces(), voxels.samples()}) > 1) {
        const vtkNew<vtkFlyingEdges3D> contour;
        contour->SetInputData(image_of(voxels, calibration, VTK_UNSIGNED_CHAR));
        contour->SetValue(0, 127.5);
        attach(*pipeline_->surface, *contour);
    }
    render_soon();
}

void VolumeScene::set_tubes(const std::vector<SceneTube>& tubes) {
    if (!pipeline_) return;
    for (const auto& actor : std::exchange(pipeline_->tubes, {})) renderer().RemoveActor(actor);
    for (const SceneTube& tube : tubes) {
        const vtkNew<vtkLineSource> line;
        const vtkNew<vtkPoints> points;
        for (const Point3& point : tube.axis) points->InsertNextPoint(to_scene(point).data());
        if (tube.axis.size() == 1)
            points->InsertNextPoint(to_scene(tube.axis.front() + Point3(0.0, tube.radius_m, 0.0)).data());
        line->SetPoints(points);
        const vtkNew<vtkTubeFilter> wall;
        wall->SetInputConnection(line->GetOutputPort());
        wall->SetRadius(tube.radius_m);
        wall->SetNumberOfSides(20);
        wall->CappingOn();
        vtkActor& actor = *pipeline_->tubes.emplace_back(vtkSmartPointer<vtkActor>::New());
        attach(actor, *wall);
        paint(actor, tube.colour);
        actor.GetProperty()->SetAmbient(0.25);
        actor.GetProperty()->SetSpecular(0.25);
        actor.GetProperty()->SetSpecularPower(20.0);
        actor.GetProperty()->SetOpacity(tube.opacity);
        renderer().AddActor(&actor);
    }
    show_overlays(pipeline_->has_overlays);
}

void VolumeScene::set_cursor(const Point3& point) {
    if (!pipeline_) return;
    pipeline_->cursor->SetFocalPoint(to_scene(point).data());
    render_soon();
}

void VolumeScene::show_overlays(bool is_shown) {
    if (!pipeline_) return;
    pipeline_->has_overlays = is_shown;
    pipeline_->surface->SetVisibility(static_cast<vtkTypeBool>(is_shown));
    for (const auto& actor : pipeline_->tubes) actor->SetVisibility(static_cast<vtkTypeBool>(is_shown));
    render_soon();
}

void VolumeScene::fit() {
    if (!pipeline_) return;
    vtkCamera& camera = *renderer().GetActiveCamera();
    camera.SetFocalPoint(0.0, 0.0, 0.0);
    camera.SetPosition(-0.45, -1.0, 0.8);
    camera.SetViewUp(0.0, 0.0, 1.0);
    camera.SetViewAngle(30.0);
    const Point3& extent = pipeline_->extent;
    renderer().ResetCamera(0.0, extent.x(), 0.0, extent.y(), -extent.z(), 0.0);
    camera.Dolly(1.15);
    render_soon();
}

}  // namespace sonde
