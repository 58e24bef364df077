#include "views/lining/tunnel_scene.h"

#include <vtkActor.h>
#include <vtkCamera.h>
#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkPolyData.h>
#include <vtkPolyDataMapper.h>
#include <vtkProperty.h>
#include <vtkRenderer.h>
#include <vtkUnsignedCharArray.h>

#include <numbers>

#include "core/lining/labels.h"
#include "views/paint/lining/overlay.h"

namespace sonde::lining {
namespace {

constexpr double radius_m = 5.0;
constexpr double longest_m = 60.0;
constexpr double half_band_degrees = 22.0;
constexpr double springing_degrees = 112.5;

// Coloured patches on the ring, by distance along and angle from the crown.
class Patches {
public:
    Patches() {
        colours_->SetNumberOfComponents(3);
        surface_->SetPoints(points_);
        surface_->SetPolys(cells_);
        surface_->GetCellData()->SetScalars(colours_);
    }

    [[nodiscard]] vtkPolyData* surface() const { return surface_; }

    void add(Range along_m, Range degrees, double lift_m, const QColor& colour) {
        const int steps = ceil_int(degrees.span() / 5.0);
        for (int step = 0; step < steps; ++step) {
            const double one = degrees.at(1.0 * step / steps);
            const double next = degrees.at((step + 1.0) / steps);
            cells_->InsertNextCell({corner(along_m.from, one, lift_m), corner(along_m.to, one, lift_m),
                                    corner(along_m.to, next, lift_m), corner(along_m.from, next, lift_m)});
            colours_->InsertNextTuple3(colour.red(), colour.green(), colour.blue());
        }
    }

private:
    // Facing rising chainage, which is x, the right is towards negative y. The invert is flattened into a floor.
    vtkIdType corner(double along_m, double degrees, double lift_m) {
        const auto radians = [](double angle) { return angle * std::numbers::pi / 180.0; };
        const double reach_m = radius_m + lift_m;
        return points_->InsertNextPoint(
            along_m, -reach_m * std::sin(radians(degrees)),
            std::max(reach_m * std::cos(radians(degrees)), radius_m * std::cos(radians(springing_degrees)) + lift_m));
    }

    vtkNew<vtkPolyData> surface_;
    vtkNew<vtkPoints> points_;
    vtkNew<vtkCellArray> cells_;
    vtkNew<vtkUnsignedCharArray> colours_;
};

void add_line(Patches& patches, const GaugedLine& line, const Range& shown_m) {
    constexpr int bins = 300;
    const Scale& scale = line.sheet->scale;
    const double middle = scale.position != nullptr ? scale.position->degrees : 0.0;
    const auto reading = [&](int bin) {
        return line.gauge->over(scale.trace_at_chainage(shown_m.at(1.0 * bin / bins)),
                                scale.trace_at_chainage(shown_m.at((bin + 1.0) / bins)));
    };
    for (const auto run : std::views::iota(0, bins) | std::views::chunk_by([&](int one, int next) {
                              return share_colour(reading(one)) == share_colour(reading(next));
                          })) {
        if (!reading(run.front()).least) continue;
        patches.add({shown_m.span() * run.front() / bins, shown_m.span() * (run.back() + 1.0) / bins},
                    {middle - half_band_degrees, middle + half_band_degrees}, 0.04, share_colour(reading(run.front())));
    }
    for (const Finding& finding : line.sheet->findings) {
        if (finding.status == Status::rejected || (finding.label != void_label && finding.label != loose_label))
            continue;
        const Box& box = std::get<Box>(finding.shape);
        const auto place = [&](double trace) {
            return std::clamp(scale.chainage_m(trace) - shown_m.from, 0.0, shown_m.span());
        };
        if (place(box.left) != place(box.right))
            patches.add({place(box.left), place(box.right)}, {middle - 6.0, middle + 6.0}, 0.09,
                        box_colour(finding.label));
    }
}

}  // namespace

TunnelScene::TunnelScene(TunnelState& state) : state_(state) {
    if (!is_possible()) return;
    const vtkNew<vtkPolyDataMapper> mapper;
    mapper_ = mapper;
    mapper->SetInputData(Patches().surface());
    const vtkNew<vtkActor> actor;
    actor->SetMapper(mapper);
    actor->GetProperty()->SetAmbient(0.45);
    actor->GetProperty()->SetDiffuse(0.6);
    renderer().AddActor(actor);
    pause_.setSingleShot(true);
    pause_.setInterval(100);
    connect(&pause_, &QTimer::timeout, this, &TunnelScene::build);
    connect(&state, &TunnelState::changed, &pause_, qOverload<>(&QTimer::start));
    connect(&state, &TunnelState::window_moved, &pause_, qOverload<>(&QTimer::start));
    build();
}

void TunnelScene::build() {
    const Sheet* current = state_.current().sheet;
    if (current == nullptr || !current->scale.is_metric()) return;
    const Range whole_m = RingPlan(state_.lines()).whole({}).x;
    const auto chainage_at = [&](double share) { return current->scale.chainage_m(state_.window().at(share)); };
    const Range shown_m =
        kept_within({chainage_at(0.5) - longest_m / 2.0, chainage_at(0.5) + longest_m / 2.0}, whole_m);
    Patches patches;
    patches.add({0.0, shown_m.span()}, {-180.0, 180.0}, 0.0, QColor(0x4A5260));
    for (const GaugedLine& line : state_.lines()) {
        // A line without a place on the ring is shown, on the crown, only while it is the current one.
        if (line.sheet->scale.is_metric() && (line.sheet->scale.position != nullptr || line.sheet == current))
            add_line(patches, line, shown_m);
    }
    for (const double end : {0.0, 1.0}) {
        const double along_m = chainage_at(end) - shown_m.from;
        if (along_m > 0.1 && along_m < shown_m.span() - 0.1)
            patches.add({along_m - 0.06, along_m + 0.06}, {-springing_degrees, springing_degrees}, 0.14, Qt::white);
    }
    mapper_->SetInputData(patches.surface());
    if (std::abs(std::exchange(length_m_, shown_m.span()) - shown_m.span()) > 0.1) fit();
    render_soon();
}

void TunnelScene::fit() {
    if (mapper_ == nullptr) return;
    vtkCamera& camera = *renderer().GetActiveCamera();
    camera.SetFocalPoint(0.0, 0.0, 0.0);
    camera.SetPosition(-0.7, -1.0, 0.75);
    camera.SetViewUp(0.0, 0.0, 1.0);
    camera.SetViewAngle(30.0);
    renderer().ResetCamera();
    camera.Dolly(1.35);
    render_soon();
}

}  // namespace sonde::lining
