#pragma once

#include "core/gpr/picking.h"
#include "views/pipes/survey_state.h"

namespace sonde {

enum class PipeTool : std::uint8_t { select, draw, extend, join, hyperbola };

// Where a pointer is, and in which view.
struct Pointer {
    Slice slice;
    Plot plot;
    QPointF screen;
    bool is_free = false;  // Not to be snapped.

    [[nodiscard]] Point3 place() const { return slice.lift(plot.to_data(screen)); }
};

// Turns gestures in any section into edits. Each gesture is one undo step, stored as soon as it ends.
class PipeEditor : public QObject {
    Q_OBJECT

public:
    explicit PipeEditor(SurveyState& state);

    [[nodiscard]] PipeTool tool() const { return tool_; }
    void set_tool(PipeTool tool);
    void set_snapping(bool is_on) { is_snapping_ = is_on; }

    // The selected finding as a drag has it, and the hyperbola being fitted.
    [[nodiscard]] const std::optional<Finding>& preview() const { return preview_; }
    [[nodiscard]] const std::optional<Hyperbola>& hyperbola() const { return hyperbola_; }
    [[nodiscard]] std::optional<std::size_t> handle_at(const Pointer& pointer) const;

    bool press(const Pointer& pointer);
    void drag(const Pointer& pointer);
    void release();
    void click(const Pointer& pointer);
    void double_click(const Pointer& pointer);

    void add_point_at_cursor();
    void delete_point_near_cursor();
    void split_at_cursor();

signals:
    void changed();

private:
    [[nodiscard]] const Calibration& calibration() const { return state_.survey()->calibration(); }
    [[nodiscard]] DataPoint point_at(const Pointer& pointer) const;
    [[nodiscard]] const Finding* finding_at(const Pointer& pointer) const;
    void add_point(const DataPoint& point);
    void store_drag(const Finding& moved);
    void join_with(const Finding& other);
    void apply_hyperbola(const Hyperbola& guess, double spread);

    SurveyState& state_;
    Document& document_;
    PipeTool tool_ = PipeTool::select;
    bool is_snapping_ = true;
    bool has_dragged_ = false;
    std::size_t handle_ = 0;
    std::optional<Finding> preview_;
    std::optional<Hyperbola> hyperbola_;
};

}  // namespace sonde
