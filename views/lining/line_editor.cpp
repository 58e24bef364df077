#include "views/lining/line_editor.h"

#include <bit>

#include "core/lining/editing.h"
#include "core/lining/labels.h"
#include "core/lining/lining_settings.h"
#include "core/review/horizons.h"
#include "views/paint/lining/overlay.h"

namespace sonde::lining {
namespace {

constexpr double grip_px = 7.0;
constexpr double keypoint_spacing_px = 26.0;
constexpr double settling_periods = 0.3;

bool is_by_click(Tool tool) { return tool >= Tool::core; }

Box between(QPointF one, QPointF other) {
    const QRectF box = QRectF(one, other).normalized();
    return {box.left(), box.top(), box.right(), box.bottom()};
}

}  // namespace

LineEditor::LineEditor(TunnelState& state) : state_(state) {
    // A gesture belongs to the line and the selection that it began on.
    connect(&state.document(), &Document::leaving, this, &LineEditor::abandon);
    connect(&state.document(), &Document::project_changed, this, &LineEditor::abandon);
}

void LineEditor::abandon() {
    stroke_.clear();
    preview_ = {};
    emit changed();
}

void LineEditor::set_tool(Tool tool) {
    tool_ = tool;
    abandon();
}

// Zero where the view is too far out to place a curve by hand.
int LineEditor::keypoint_step(const Plot& plot) const {
    constexpr unsigned most_strips = 16;
    const double strip_traces = strip_columns * state_.current().echogram->line().working.trace.step;
    const unsigned strips =
        std::bit_ceil<unsigned>(ceil_int(keypoint_spacing_px * plot.x.span() / plot.area.width() / strip_traces));
    return strips > most_strips ? 0 : std::max(1, nearest_int(strips * strip_traces));
}

std::vector<QPointF> LineEditor::keypoints(const Plot& plot) const {
    const int step = keypoint_step(plot);
    const Sheet& sheet = *state_.current().sheet;
    const Interval traces = sheet.scale.traces();
    std::vector<QPointF> points;
    if (step == 0 || tool_ != Tool::select) return points;
    for (int trace = floor_int(plot.x.from / step) * step; trace < plot.x.to + step; trace += step) {
        const int inside = std::clamp(trace, traces.first, traces.end - 1);
        if (sheet.profile[inside].is_readable()) points.emplace_back(inside, sheet.profile[inside].sample);
    }
    return points;
}

std::optional<int> LineEditor::keypoint_at(QPointF screen, const Plot& plot) const {
    for (const QPointF point : keypoints(plot)) {
        if (QLineF(plot.to_screen(point), screen).length() <= grip_px) return nearest_int(point.x());
    }
    return std::nullopt;
}

Qt::Edges LineEditor::edges_at(QPointF screen, const Plot& plot) const {
    const Finding* finding = state_.document().selected();
    const Box* shape = finding != nullptr ? std::get_if<Box>(&finding->shape) : nullptr;
    if (shape == nullptr || tool_ != Tool::select) return {};
    const QRectF box = on_screen(*shape, plot);
    if (!(box + QMarginsF(grip_px, grip_px, grip_px, grip_px)).contains(screen)) return {};
    const auto nearer = [](double place, double low, double high, Qt::Edge low_edge, Qt::Edge high_edge) {
        const double grip = std::min(grip_px, (high - low) / 3.0);
        return place < low + grip ? Qt::Edges(low_edge) : place > high - grip ? Qt::Edges(high_edge) : Qt::Edges();
    };
    const Qt::Edges edges = nearer(screen.x(), box.left(), box.right(), Qt::LeftEdge, Qt::RightEdge) |
                            nearer(screen.y(), box.top(), box.bottom(), Qt::TopEdge, Qt::BottomEdge);
    return edges ? edges : Qt::LeftEdge | Qt::RightEdge | Qt::TopEdge | Qt::BottomEdge;
}

Qt::CursorShape LineEditor::cursor_at(QPointF screen, const Plot& plot) const {
    if (tool_ != Tool::select) return Qt::CrossCursor;
    return keypoint_at(screen, plot) ? Qt::SizeVerCursor : edges_at(screen, plot) ? Qt::SizeAllCursor : Qt::ArrowCursor;
}

QPointF LineEditor::data_at(QPointF screen, const Plot& plot) const {
    const Grid& grid = state_.current().echogram->line().echoes.grid;
    const QPointF point = plot.to_data(screen);
    return {grid.trace.clamp(point.x()), grid.sample.clamp(point.y())};
}

bool LineEditor::press(QPointF screen, const Plot& plot) {
    if (is_by_click(tool_)) return false;
    held_trace_ = keypoint_at(screen, plot);
    held_edges_ = held_trace_ ? Qt::Edges() : edges_at(screen, plot);
    if (tool_ == Tool::select && !held_trace_ && !held_edges_) return false;
    const QPointF start = data_at(screen, plot);
    stroke_ = {{start.x(), start.y()}};
    return true;
}

void LineEditor::drag(QPointF screen, const Plot& plot, bool is_free) {
    if (stroke_.empty()) return;
    const auto [sheet, gauge, echogram] = state_.current();
    const QPointF start(stroke_.front().x(), stroke_.front().y());
    const QPointF now = data_at(screen, plot);
    follows_echo_ = is_snapping_ && !is_free;
    if (held_trace_) {
        preview_.course = dragged(sheet->profile, echogram->line(), *held_trace_, now.y(),
                                  (follows_echo_ ? 2 : 1) * keypoint_step(plot), follows_echo_);
    } else if (held_edges_) {
        Finding& finding = preview_.box.emplace(*state_.document().selected());
        const Box box = std::get<Box>(finding.shape);
        const auto moved = [&](Qt::Edge across, Qt::Edge down) {
            return QPointF(held_edges_.testFlag(across) ? now.x() - start.x() : 0.0,
                           held_edges_.testFlag(down) ? now.y() - start.y() : 0.0);
        };
        const auto kept = [&](QPointF point) { return data_at(plot.to_screen(point), plot); };
        finding.shape = between(kept(QPointF(box.left, box.top) + moved(Qt::LeftEdge, Qt::TopEdge)),
                                kept(QPointF(box.right, box.bottom) + moved(Qt::RightEdge, Qt::BottomEdge)));
    } else if (tool_ == Tool::redraw) {
        // Going back rubs out what was drawn beyond the pointer.
        while (stroke_.size() > 1 && (stroke_.back().x() - now.x()) * (stroke_.back().x() - start.x()) >= 0.0)
            stroke_.pop_back();
        stroke_.emplace_back(now.x(), now.y());
        preview_.course = course_through(stroke_, sheet->scale.traces());
    } else if (tool_ == Tool::checked || tool_ == Tool::unreadable) {
        preview_.traces = traces_of(between(start, now));
    } else {
        const std::string_view label = box_labels.at(std::to_underlying(tool_) - std::to_underlying(Tool::draw_void));
        preview_.box = {.source = sheet->source.id,
                        .label = std::string(label),
                        .status = Status::accepted,
                        .shape = between(start, now)};
    }
    emit changed();
}

void LineEditor::lay_over(const QString& name, const std::vector<Finding>& stretches) {
    state_.document().commit(
        {.name = name.toStdString(), .findings = overwrite(state_.current().sheet->findings, stretches)});
}

void LineEditor::release() {
    const auto [course, box, traces, known_point] = preview_;
    abandon();
    Document& document = state_.document();
    const auto [sheet, gauge, echogram] = state_.current();
    const Line& line = echogram->line();
    if (course && !course->samples.empty()) {
        const bool settles = follows_echo_ && !held_trace_;
        lay_over(held_trace_ ? tr("Move a keypoint") : tr("Redraw a stretch"),
                 {stretch_along(settles ? settled(*course, line, settling_periods) : *course, line, *sheet)});
    } else if (traces) {
        const bool is_checked = tool_ == Tool::checked;
        lay_over(is_checked ? tr("Mark as checked") : tr("Mark as unreadable"),
                 decided_parts(sheet->findings, *traces, is_checked ? Status::accepted : Status::rejected));
    } else if (box && box->id != 0) {
        document.correct_selected(tr("Move a box"), [&](Finding& finding) { finding.shape = box->shape; });
    } else if (box) {
        document.commit(
            {.name = tr("Draw %1").arg(to_qt(box->label)).toStdString(), .findings = {{std::nullopt, box}}});
    }
}

void LineEditor::select_at(QPointF screen, const Plot& plot) {
    const double trace = plot.to_data(screen).x();
    const Finding* best = nullptr;
    for (const Finding& finding : state_.current().sheet->findings) {
        const Box* box = std::get_if<Box>(&finding.shape);
        const bool is_hit = box != nullptr
                                ? finding.status != Status::rejected &&
                                      (on_screen(*box, plot) + QMarginsF(3.0, 3.0, 3.0, 3.0)).contains(screen)
                                : traces_of(finding.shape).contains(nearest_int(trace));
        const auto bulk = [](const Finding& one) {
            return std::pair(horizon_of(one) != nullptr, traces_of(one.shape).size());
        };
        if (is_hit && (best == nullptr || bulk(finding) < bulk(*best))) best = &finding;
    }
    state_.document().select(best != nullptr ? best->id : 0, false);
}

void LineEditor::click(QPointF screen, const Plot& plot) {
    const QPointF point = data_at(screen, plot);
    const int trace = nearest_int(point.x());
    const auto pixel = [](QPointF place) {
        return QString("%1 %2").arg(rounded(place.x(), 1)).arg(rounded(place.y(), 1));
    };
    const Tool used = tool_;
    const std::optional<QPointF> first = preview_.known_point;
    if (used == Tool::select) return select_at(screen, plot);
    if (used == Tool::known_points && !first) {
        preview_.known_point = point;
        return emit changed();
    }
    set_tool(Tool::select);
    if (used == Tool::core) emit row_begun(&setting::cores, QString("#%1").arg(trace));
    if (used == Tool::mark) emit row_begun(&setting::marks, QString::number(trace));
    if (first) emit row_begun(&setting::known_points, pixel(*first) + ';' + pixel(point));
}

void LineEditor::delete_selected() {
    Document& document = state_.document();
    const Finding* finding = document.selected();
    if (finding == nullptr || horizon_of(*finding) != nullptr) return;
    document.commit({.name = tr("Delete %1").arg(to_qt(finding->label)).toStdString(),
                     .findings = {finding->model.empty() ? Change<Finding>{*finding, std::nullopt}
                                                         : decided(*finding, Status::rejected)}});
    document.select(0, false);
}

}  // namespace sonde::lining
