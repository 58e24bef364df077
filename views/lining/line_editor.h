#pragma once

#include "core/lining/following.h"
#include "views/lining/tunnel_state.h"

namespace sonde::lining {

enum class Tool : std::uint8_t {
    select,
    redraw,
    checked,
    unreadable,
    draw_void,
    draw_loose,
    draw_arch,
    core,
    mark,
    known_points
};

// Turns gestures on the radargram into edits. Each is previewed while it lasts, and is then one undo step.
// Its calls need a current line.
class LineEditor : public QObject {
    Q_OBJECT

public:
    struct Preview {
        std::optional<Course> course;
        std::optional<Finding> box;
        std::optional<Interval> traces;
        std::optional<QPointF> known_point;
    };

    explicit LineEditor(TunnelState& state);

    [[nodiscard]] Tool tool() const { return tool_; }
    [[nodiscard]] const Preview& preview() const { return preview_; }
    // The keypoints that the zoom has room for, by trace and sample.
    [[nodiscard]] std::vector<QPointF> keypoints(const Plot& plot) const;
    [[nodiscard]] Qt::CursorShape cursor_at(QPointF screen, const Plot& plot) const;

    void set_tool(Tool tool);
    void set_snapping(bool is_on) { is_snapping_ = is_on; }

    // True if the press starts a gesture, rather than a pan or a click.
    bool press(QPointF screen, const Plot& plot);
    void drag(QPointF screen, const Plot& plot, bool is_free);
    void release();
    void click(QPointF screen, const Plot& plot);
    // A model's box is rejected instead, so that it is not proposed again.
    void delete_selected();

signals:
    void changed();
    // A row that was begun by a click, for the user to complete.
    void row_begun(const Setting* setting, const QString& row);

private:
    [[nodiscard]] int keypoint_step(const Plot& plot) const;
    [[nodiscard]] std::optional<int> keypoint_at(QPointF screen, const Plot& plot) const;
    [[nodiscard]] Qt::Edges edges_at(QPointF screen, const Plot& plot) const;
    [[nodiscard]] QPointF data_at(QPointF screen, const Plot& plot) const;
    void lay_over(const QString& name, const std::vector<Finding>& stretches);
    void select_at(QPointF screen, const Plot& plot);
    void abandon();

    TunnelState& state_;
    Tool tool_ = Tool::select;
    bool is_snapping_ = true;
    bool follows_echo_ = true;
    Preview preview_;
    std::vector<Eigen::Vector2d> stroke_;  // Empty between gestures.
    std::optional<int> held_trace_;
    Qt::Edges held_edges_;
};

}  // namespace sonde::lining
