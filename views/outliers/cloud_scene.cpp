#include "views/outliers/cloud_scene.h"

#include <vtkCamera.h>
#include <vtkCellArray.h>
#include <vtkCommand.h>
#include <vtkEDLShading.h>
#include <vtkObjectFactory.h>
#include <vtkOpenGLActor.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkPolyDataMapper.h>
#include <vtkProperty.h>
#include <vtkRenderStepsPass.h>
#include <vtkRenderWindow.h>
#include <vtkRenderer.h>
#include <vtkUnsignedCharArray.h>

namespace sonde::outliers {
namespace {

// What software rendering draws in about half a second, and in a thirtieth.
constexpr std::size_t most_still_points = 1'200'000;
constexpr std::size_t most_moving_points = 60'000;
constexpr std::size_t most_markers = 30'000;

struct Dot {
    Place place;
    QRgb colour = 0;
};

// VTK's eye-dome lighting is the fainter the larger the scene. This actor claims a size that follows the camera, so
// that a street and a county are lit alike.
class LitActor : public vtkOpenGLActor {
public:
    static LitActor* New() { VTK_STANDARD_NEW_BODY(LitActor); }

    using vtkOpenGLActor::GetBounds;
    double* GetBounds() override {
        for (int side = 0; side < 6; ++side)
            Bounds[side] = camera->GetFocalPoint()[side / 2] + (side % 2 == 0 ? -1.0 : 1.0) * camera->GetDistance();
        return Bounds;
    }

    vtkCamera* camera = nullptr;
};

class DotActor {
public:
    explicit DotActor(vtkCamera* camera) {
        actor->camera = camera;
        actor->SetMapper(mapper_);
        actor->GetProperty()->LightingOff();
        show({}, 1);
    }

    // Every so-manieth, if there are more than `most`.
    void show(std::span<const Dot> dots, std::size_t most) {
        const vtkNew<vtkPoints> points;
        const vtkNew<vtkUnsignedCharArray> colours;
        const vtkNew<vtkCellArray> cells;
        colours->SetNumberOfComponents(3);
        const auto count = static_cast<vtkIdType>(std::min(dots.size(), most));
        points->SetNumberOfPoints(count);
        colours->SetNumberOfTuples(count);
        if (count > 0) cells->InsertNextCell(static_cast<int>(count));
        for (vtkIdType index = 0; index < count; ++index) {
            const auto& [place, colour] = dots[index * dots.size() / count];
            points->SetPoint(index, place.data());
            colours->SetTuple3(index, qRed(colour), qGreen(colour), qBlue(colour));
            cells->InsertCellPoint(index);
        }
        const vtkNew<vtkPolyData> data;
        data->SetPoints(points);
        data->SetVerts(cells);
        data->GetPointData()->SetScalars(colours);
        mapper_->SetInputData(data);
    }

    [[nodiscard]] vtkIdType size() const { return mapper_->GetInput()->GetNumberOfPoints(); }

    vtkNew<LitActor> actor;

private:
    vtkNew<vtkPolyDataMapper> mapper_;
};

Place place_of(const double* point) { return Eigen::Vector3d(point).cast<float>(); }

// One point for each cell that looks smaller than the angle. Far fewer outside the view, which orbiting brings in.
std::vector<Dot> visible_dots(const Octree& tree, const Colouring& colouring, vtkCamera& camera, float angle,
                              float view_angle) {
    const Place eye = place_of(camera.GetPosition());
    const Place ahead = place_of(camera.GetDirectionOfProjection());
    std::vector<Dot> dots;
    const auto add = [&](const Octree::Item& item) { dots.push_back({item.place, colouring.of(item)}); };
    tree.visit(tree.root(), [&](const Octree::Cell& cell) {
        const Place towards = cell.centre - eye;
        const float size = cell.box.sizes().maxCoeff();
        const float depth = towards.dot(ahead);
        const bool is_in_view = (towards - depth * ahead).norm() - 2.0F * size < view_angle * depth;
        if (size < (is_in_view ? angle : 6.0F * angle) * towards.norm()) {
            add(tree.items()[cell.members.middle()]);
            return false;
        }
        // A leaf gives as many points as it has room for.
        const float room = size / (angle * towards.norm()) + 1e-3F;
        const int stride = std::clamp(static_cast<int>(cell.members.size() / (room * room)), 1, cell.members.size());
        for (int slot = cell.members.first; cell.children == 0 && slot < cell.members.end; slot += stride)
            add(tree.items()[slot]);
        return true;
    });
    return dots;
}

}  // namespace

struct CloudScene::Props {
    vtkCamera* camera = nullptr;
    DotActor still{camera};
    DotActor moving{camera};
    DotActor marker_rims{camera};
    DotActor markers{camera};
    vtkNew<vtkRenderer> overlay;
    vtkNew<vtkEDLShading> lighting;
};

CloudScene::CloudScene(CloudState& state) : state_(state) {
    if (!is_possible()) return;
    props_ = std::make_unique<Props>(renderer().GetActiveCamera());
    renderer().UseFXAAOff();
    renderer().AddObserver(vtkCommand::StartEvent, this, &CloudScene::set_clipping);
    renderer().AddActor(props_->still.actor);
    renderer().AddActor(props_->moving.actor);
    props_->lighting->SetDelegatePass(vtkNew<vtkRenderStepsPass>());

    // Markers have a layer of their own, so that neither the ground nor the lighting hides one.
    vtkRenderWindow& window = *renderer().GetRenderWindow();
    window.SetNumberOfLayers(2);
    window.AddRenderer(props_->overlay);
    props_->overlay->SetLayer(1);
    props_->overlay->InteractiveOff();
    props_->overlay->SetActiveCamera(renderer().GetActiveCamera());
    props_->overlay->AddActor(props_->marker_rims.actor);
    props_->overlay->AddActor(props_->markers.actor);

    connect(this, &Scene::moving, this, &CloudScene::set_moving);
    pause_.setSingleShot(true);
    pause_.setInterval(120);
    connect(&pause_, &QTimer::timeout, this, &CloudScene::choose_detail);
    connect(&state, &CloudState::colours_changed, &pause_, qOverload<>(&QTimer::start));
    connect(&state, &CloudState::cloud_changed, this, &CloudScene::fit);
    connect(&state, &CloudState::markers_changed, this, &CloudScene::place_markers);
    connect(&state, &CloudState::flown_to, this, &CloudScene::look_at);
    fit();
    place_markers();
}

CloudScene::~CloudScene() {
    if (!props_) return;
    renderer().RemoveObservers(vtkCommand::StartEvent);
    renderer().GetRenderWindow()->MakeCurrent();
    props_->lighting->ReleaseGraphicsResources(renderer().GetRenderWindow());
}

std::int64_t CloudScene::drawn_points() const { return props_ ? props_->still.size() : 0; }

void CloudScene::fit() {
    if (!props_ || state_.open() == nullptr) return;
    vtkCamera& camera = *renderer().GetActiveCamera();
    camera.SetFocalPoint(0.0, 0.0, 0.0);
    camera.SetPosition(-0.45, -1.0, 0.62);
    camera.SetViewUp(0.0, 0.0, 1.0);
    look_at(state_.open()->solid);
}

void CloudScene::look_at(const Extent& box) {
    renderer().ResetCamera(box.min().x(), box.max().x(), box.min().y(), box.max().y(), box.min().z(), box.max().z());
    renderer().GetActiveCamera()->Dolly(1.1);
    pause_.start();
}

void CloudScene::set_clipping() {
    vtkCamera& camera = *props_->camera;
    const double reach_m = state_.open() != nullptr ? 2.0 * state_.open()->solid.sizes().norm() : 0.0;
    camera.SetClippingRange(0.05 * camera.GetDistance(),
                            std::min(3.0 * camera.GetDistance() + reach_m, 100.0 * camera.GetDistance()));
}

void CloudScene::set_moving(bool is_moving) {
    is_moving ? pause_.stop() : pause_.start();
    if (!is_moving) return;
    props_->still.actor->VisibilityOff();
    props_->moving.actor->VisibilityOn();
    renderer().SetPass(nullptr);
}

void CloudScene::choose_detail() {
    if (!props_ || !isVisible()) return;
    vtkCamera& camera = *renderer().GetActiveCamera();
    const auto ratio = static_cast<float>(devicePixelRatio());
    const auto pixel_angle =
        static_cast<float>(2.0 * std::tan(camera.GetViewAngle() * std::numbers::pi / 360.0) / height());
    const float view_angle = 0.55F * pixel_angle * static_cast<float>(std::hypot(width(), height()));
    const OpenCloud* open = state_.colouring() != nullptr && state_.open()->cloud.size() > 0 ? state_.open() : nullptr;
    for (const auto& [dots, most] :
         {std::pair(&props_->still, most_still_points), std::pair(&props_->moving, most_moving_points)}) {
        float step_px = most == most_still_points ? 1.6F : 4.0F;
        std::vector<Dot> visible;
        for (;
             open != nullptr &&
             (visible = visible_dots(open->survey.tree, *state_.colouring(), camera, step_px * pixel_angle, view_angle))
                     .size() > most &&
             step_px < 12.0F;)
            step_px *= 1.4F;
        dots->show(visible, most);
        const float spacing_px =
            open != nullptr ? open->survey.spacing.typical / (pixel_angle * static_cast<float>(camera.GetDistance()))
                            : 0.0F;
        dots->actor->GetProperty()->SetPointSize(ratio *
                                                 std::max(1.7F * step_px, std::min(9.0F, 1.0F + 1.7F * spacing_px)));
    }
    props_->still.actor->VisibilityOn();
    props_->moving.actor->VisibilityOff();
    renderer().SetPass(props_->lighting);
    render_soon();
}

void CloudScene::place_markers() {
    std::vector<Dot> dots;
    for (const auto& [marker, places] : state_.markers()) {
        const QRgb colour = marker_colour(marker).rgb();
        for (const Place& place : places | std::views::stride(places.size() / most_markers + 1))
            dots.push_back({place, colour});
    }
    const auto ratio = static_cast<float>(devicePixelRatio());
    const bool is_crowded = dots.size() > 3000;
    props_->markers.show(dots, dots.size());
    props_->markers.actor->GetProperty()->SetPointSize(ratio * (is_crowded ? 2.0F : 6.0F));
    for (Dot& dot : dots) dot.colour = qRgb(0, 0, 0);
    props_->marker_rims.show(dots, is_crowded ? 0 : dots.size());
    props_->marker_rims.actor->GetProperty()->SetPointSize(ratio * 8.0F);
    render_soon();
}

}  // namespace sonde::outliers
