#include "views/pipes/pipe_editor.h"

#include "core/gpr/radar_settings.h"
#include "core/pipes/editing.h"
#include "views/paint/pipes/overlay.h"
#include "views/paint/wording.h"

namespace sonde {
namespace {

using namespace pipes;

constexpr double grab_px = 9.0;

}  // namespace

PipeEditor::PipeEditor(SurveyState& state) : state_(state), document_(state.document()) {
    connect(&state, &SurveyState::survey_changed, this, [this](bool is_other_source) {
        if (is_other_source) set_tool(PipeTool::select);
    });
}

void PipeEditor::set_tool(PipeTool tool) {
    tool_ = tool;
    preview_.reset();
    hyperbola_.reset();
    emit changed();
}

std::optional<std::size_t> PipeEditor::handle_at(const Pointer& pointer) const {
    if (document_.selected() == nullptr || tool_ != PipeTool::select) return std::nullopt;
    const Polyline top = placed(*document_.selected(), calibration()).top;
    const int normal = pointer.slice.normal();
    std::optional<std::size_t> best;
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t index = 0; index < top.size(); ++index) {
        const double distance_px =
            QLineF(pointer.plot.to_screen(pointer.slice.project(top[index])), pointer.screen).length();
        // Of handles that overlap on the screen, the one nearest to this section is meant.
        const double cost = distance_px + 2.0 * std::abs(top[index][normal] - pointer.slice.through[normal]) /
                                              calibration().wavelength_m();
        if (distance_px <= grab_px && cost < least) std::tie(best, least) = std::pair(index, cost);
    }
    return best;
}

const Finding* PipeEditor::finding_at(const Pointer& pointer) const {
    const QPainterPathStroker reach(QPen(Qt::black, 1.5 * grab_px));
    for (const Finding* finding : state_.visible_findings()) {
        const QPainterPath outline =
            outline_of(placed(*finding, calibration()), pointer.slice, pointer.plot, calibration());
        if (reach.createStroke(outline).contains(pointer.screen) ||
            (pointer.slice.plane != Plane::plan && outline.contains(pointer.screen)))
            return finding;
    }
    return nullptr;
}

DataPoint PipeEditor::point_at(const Pointer& pointer) const {
    const Processed& survey = state_.survey()->processed;
    const Grid& grid = calibration().grid;
    const DataPoint free = calibration().to_data(pointer.place());
    const DataPoint point{grid.trace.clamp(free.trace), grid.line.clamp(free.line),
                          survey.cleaned.grid.sample.clamp(free.sample)};
    if (pointer.is_free || !is_snapping_) return point;
    const bool is_focused_along = pointer.slice.plane == Plane::along && !survey.migrated.empty();
    const double reach_traces =
        is_focused_along ? 0.4 * calibration().wavelength_m() / calibration().trace_spacing_m : 0.0;
    return snapped(point, survey.envelope, reach_traces, 0.8 * calibration().period_samples);
}

bool PipeEditor::press(const Pointer& pointer) {
    has_dragged_ = false;
    if (tool_ == PipeTool::hyperbola && pointer.slice.plane == Plane::along) {
        const bool has_velocity = calibration().velocity_origin != VelocityOrigin::unknown;
        hyperbola_ = {calibration().to_data(pointer.place()), has_velocity ? calibration().velocity_m_per_ns : 0.1};
        emit changed();
        return true;
    }
    const std::optional<std::size_t> handle = handle_at(pointer);
    if (!handle) return false;
    handle_ = *handle;
    preview_ = *document_.selected();
    state_.set_cursor(calibration().to_world(tube_of(*preview_).top[handle_]));
    return true;
}

void PipeEditor::drag(const Pointer& pointer) {
    has_dragged_ = true;
    if (preview_) {
        // The point keeps its own place across this view, which may lie between two sections.
        DataPoint& point = tube_of(*preview_).top[handle_];
        Pointer through_point = pointer;
        through_point.slice.through = calibration().to_world(point);
        point = point_at(through_point);
        state_.set_cursor(calibration().to_world(point));
    } else if (hyperbola_) {
        const Calibration scale = state_.survey()->geometry.value_or(calibration());
        hyperbola_ =
            hyperbola_through(hyperbola_->apex, calibration().to_data(pointer.place()), scale).value_or(*hyperbola_);
    }
    emit changed();
}

void PipeEditor::release() {
    if (const std::optional<Finding> moved = std::exchange(preview_, std::nullopt)) {
        if (has_dragged_) store_drag(*moved);
    } else if (hyperbola_) {
        apply_hyperbola(*hyperbola_, has_dragged_ ? 1.1 : 2.0);
    }
    emit changed();
}

// A detection that ended during the drag may have replaced the proposal, which then comes back corrected.
void PipeEditor::store_drag(const Finding& moved) {
    const auto& findings = document_.project().findings();
    Change<Finding> change{std::nullopt, decided(moved, Status::accepted).after};
    if (const auto now = findings.find(moved.id); now != findings.end()) {
        Finding after = now->second;
        after.shape = moved.shape;
        change = corrected(now->second, after);
    }
    document_.commit({.name = tr("Move a point of %1").arg(title_of(moved)).toStdString(), .findings = {change}});
}

void PipeEditor::apply_hyperbola(const Hyperbola& guess, double spread) {
    const ShownSurvey& survey = *state_.survey();
    if (!survey.geometry) {
        emit document_.jobs().failed(
            tr("A hyperbola gives a velocity only once the trace spacing and the time window are set."));
        return set_tool(PipeTool::select);
    }
    const Hyperbola best = fitted(guess, spread, survey.processed.cleaned, *survey.geometry);
    hyperbola_ = best;
    const double permittivity = rounded(squared(light_m_per_ns / best.velocity_m_per_ns), 2);
    document_.change_source(tr("Fit a hyperbola"),
                            [&](Source& source) { source.settings.set(setting::permittivity, permittivity); });
}

void PipeEditor::click(const Pointer& pointer) {
    const Finding* hit = finding_at(pointer);
    const Finding* selected = document_.selected();
    if (tool_ == PipeTool::draw) {
        const DataPoint point = point_at(pointer);
        const Finding drawn{.source = state_.survey()->source.id,
                            .label = pipe_label,
                            .status = Status::accepted,
                            .shape = Tube{{point}}};
        document_.commit({.name = tr("Draw a pipe").toStdString(), .findings = {{std::nullopt, drawn}}});
        state_.set_cursor(calibration().to_world(point));
        if (calibration().is_volume()) set_tool(PipeTool::extend);
    } else if (tool_ == PipeTool::extend && selected != nullptr && calibration().is_volume()) {
        const DataPoint point = point_at(pointer);
        document_.correct_selected(tr("Extend %1").arg(title_of(*selected)), [&](Finding& finding) {
            finding.shape = extended(tube_of(finding), point, calibration());
        });
        state_.set_cursor(calibration().to_world(point));
    } else if (tool_ == PipeTool::join && selected != nullptr && hit != nullptr && hit != selected) {
        join_with(*hit);
    } else if (hit != nullptr) {
        Point3 place = pointer.place();
        if (pointer.slice.plane == Plane::plan)
            place.z() = nearest_on(placed(*hit, calibration()).top, place).point.z();
        document_.select(hit->id, false);
        state_.set_cursor(place);
    } else {
        state_.set_cursor(pointer.place());
    }
}

void PipeEditor::double_click(const Pointer& pointer) {
    if (tool_ == PipeTool::extend) return set_tool(PipeTool::select);
    if (tool_ == PipeTool::select && !handle_at(pointer) && finding_at(pointer) == document_.selected())
        add_point(point_at(pointer));
}

void PipeEditor::add_point(const DataPoint& point) {
    if (!calibration().is_volume()) return;
    document_.correct_selected(tr("Add a point"), [&](Finding& finding) {
        Tube& tube = tube_of(finding);
        if (!std::ranges::contains(tube.top, point))
            tube.top.insert(tube.top.begin() + static_cast<std::ptrdiff_t>(place_for_point(tube, point, calibration())),
                            point);
    });
}

void PipeEditor::add_point_at_cursor() { add_point(calibration().to_data(state_.cursor())); }

void PipeEditor::delete_point_near_cursor() {
    document_.correct_selected(tr("Delete a point"), [&](Finding& finding) {
        std::vector<DataPoint>& top = tube_of(finding).top;
        if (top.size() == 1) throw Error("This is the last point. Reject the finding instead.");
        top.erase(std::ranges::min_element(
            top, {}, [&](const DataPoint& point) { return (calibration().to_world(point) - state_.cursor()).norm(); }));
    });
}

void PipeEditor::split_at_cursor() {
    const Finding* whole = document_.selected();
    if (whole == nullptr) return;
    document_.jobs().attempt([&] {
        Finding first = *whole;
        Finding second = *whole;
        std::tie(first.shape, second.shape) =
            split(tube_of(*whole), calibration().to_data(state_.cursor()), calibration());
        const Change<Finding> kept = corrected(*whole, first);
        second.id = 0;
        second.status = kept.after.value_or(first).status;
        document_.commit(
            {.name = tr("Split %1").arg(title_of(*whole)).toStdString(), .findings = {kept, {std::nullopt, second}}});
    });
}

void PipeEditor::join_with(const Finding& other) {
    const Finding& own = *document_.selected();
    Finding both = own;
    both.shape = linked(tube_of(own), tube_of(other), calibration());
    both.status = Status::accepted;
    if (both.type.empty()) both.type = other.type;
    if (!other.note.empty()) both.note += (both.note.empty() ? "" : " ") + other.note;
    document_.commit({.name = tr("Join %1 and %2").arg(title_of(own), title_of(other)).toStdString(),
                      .findings = {corrected(own, both), {other, std::nullopt}}});
    set_tool(PipeTool::select);
}

}  // namespace sonde
