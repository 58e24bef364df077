#include "views/lining/lining_view.h"

#include <QCheckBox>

#include "core/lining/assessment.h"
#include "core/lining/lining_settings.h"
#include "views/lining/line_inspector.h"
#include "views/panels/control_bar.h"
#include "views/panels/list_dialog.h"
#include "views/panels/parts.h"
#include "views/panels/tool_entry.h"

namespace sonde::lining {
namespace {

// By Tool.
constexpr std::array tool_entries{
    ToolEntry{"select", "Select", Qt::Key_Escape, ""},
    ToolEntry{"redraw", "Redraw", Qt::Key_D, "Draw along the back face. Shift keeps it off the echo. Escape ends."},
    ToolEntry{"mark_checked", "Checked", Qt::Key_C, "Drag over what you have checked. Escape ends."},
    ToolEntry{"mark_unreadable", "Unreadable", Qt::Key_U, "Drag over what cannot be read. Escape ends."},
    ToolEntry{"draw_void", "Void", Qt::Key_V, "Drag a box around the void. Escape ends."},
    ToolEntry{"draw_loose", "Loose", Qt::Key_L, "Drag a box around the loose zone. Escape ends."},
    ToolEntry{"draw_arch", "Arch", Qt::Key_H, "Drag a box around the arch. Escape ends."},
    ToolEntry{"add_core", "Core", Qt::Key_O, "Click where the core was drilled."},
    ToolEntry{"add_mark", "Mark", Qt::Key_K, "Click a trace whose chainage you know."},
    ToolEntry{"add_known_points", "Known Points", Qt::Key_T,
              "Click two places that you know, such as opposite corners."}};

// What the file recorded, for the user to give chainages to or to correct.
QString recorded_marks(const Scale& scale, const SurveyFacts& facts) {
    std::vector<ListRow> rows;
    rows.reserve(facts.mark_traces.size());
    for (const int trace : facts.mark_traces)
        rows.push_back({std::to_string(trace), scale.is_by_marks ? scale.spell(scale.chainage_m(trace), 2) : ""});
    return to_qt(list_text(rows));
}

}  // namespace

LiningView::LiningView(Document& document)
    : state_(document),
      editor_(state_),
      rows_(new QSplitter(Qt::Vertical)),
      tunnel_row_(new QSplitter),
      radargram_(new RadargramView(state_, editor_)),
      plan_(new PlanView(state_)) {
    auto* chart = new ThicknessView(state_);
    auto* upper = new QWidget;
    auto* column = new QVBoxLayout(upper);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(new OverviewStrip(state_));
    column->addWidget(radargram_, 1);
    tunnel_row_->addWidget(plan_);
    for (QWidget* row : std::array<QWidget*, 3>{upper, chart, tunnel_row_}) rows_->addWidget(row);
    rows_->setSizes({5100, 2400, 2500});
    lay_out(make_tools(), rows_, make_bar());
    setFocusProxy(radargram_);
    connect(radargram_, &LineCanvas::readout, this, &WorkspaceView::readout);
    connect(chart, &LineCanvas::readout, this, &WorkspaceView::readout);
    connect(&state_, &TunnelState::changed, this, &LiningView::arrange);
    connect(&state_, &TunnelState::look_changed, this, &LiningView::show_notice);
    connect(&editor_, &LineEditor::changed, this, &LiningView::show_notice);
    connect(&editor_, &LineEditor::row_begun, this, &LiningView::complete_row);
    arrange();
}

QList<QAction*> LiningView::make_tools() {
    QList<QAction*> actions;
    for (const auto& [index, entry] : tool_entries | std::views::enumerate) {
        const auto tool = static_cast<Tool>(index);
        QAction* action = actions.emplace_back(tool_action(entry.name, tr(entry.title), entry.key, &editor_));
        action->setCheckable(true);
        connect(action, &QAction::triggered, &editor_, [this, tool] { editor_.set_tool(tool); });
        const auto refresh = [=, this] {
            const Sheet* sheet = state_.current().sheet;
            action->setChecked(editor_.tool() == tool);
            action->setEnabled(sheet != nullptr && (tool != Tool::known_points || sheet->scale.is_picture));
        };
        connect(&editor_, &LineEditor::changed, action, refresh);
        connect(&state_, &TunnelState::changed, action, refresh);
        refresh();
    }
    connect(actions.emplace_back(tool_action("delete_box", tr("Delete"), Qt::Key_Delete, &editor_)),
            &QAction::triggered, &editor_, &LineEditor::delete_selected);
    connect(actions.emplace_back(snap_action(&editor_)), &QAction::toggled, &editor_, &LineEditor::set_snapping);
    return actions;
}

QWidget* LiningView::make_bar() {
    auto* bar = new ControlBar;
    bar->add_tone([this](ColourScheme scheme) { state_.set_look({scheme, state_.look().contrast}); },
                  [this](double contrast) { state_.set_look({state_.look().scheme, contrast}); });
    auto* tunnel = new QCheckBox(tr("Plan and 3D"));
    tunnel->setChecked(wants_tunnel_);
    tunnel->setFocusPolicy(Qt::TabFocus);
    connect(tunnel, &QCheckBox::toggled, this, [this](bool is_on) {
        wants_tunnel_ = is_on;
        arrange();
    });
    bar->row().addStretch(1);
    bar->row().addWidget(tunnel);
    return bar;
}

void LiningView::complete_row(const Setting* which, const QString& row) {
    Document& document = state_.document();
    QString text = which == &setting::known_points ? "" : to_qt(document.source()->settings.text(*which));
    if (text.isEmpty() && state_.current().sheet->scale.is_by_marks) text = value_in_use(*which);
    auto* dialog = new ListDialog(*which, (text + ';' + row).toStdString(), this);
    connect(dialog, &ListDialog::entered, this,
            [&document, which](const QString& list) { document.set(*which, list, false); });
    dialog->open();
}

void LiningView::arrange() {
    const Sheet* sheet = state_.current().sheet;
    if (state_.shown()) tunnel_row_->setVisible(wants_tunnel_ && sheet != nullptr && sheet->scale.is_metric());
    if (sheet != nullptr && !tunnel_row_->isHidden() && scene_ == nullptr) {
        tunnel_row_->addWidget(scene_ = new TunnelScene(state_));
        tunnel_row_->setSizes({6800, 3200});
    }
    QStringList problems;
    if (state_.shown() && !state_.shown()->problem.isEmpty()) problems << state_.shown()->problem;
    if (sheet != nullptr) {
        const Scale& scale = sheet->scale;
        if (scale.is_picture && !scale.radar.is_metric) {
            problems << tr("This picture has no scale yet. Give it two known points (T).");
        } else if (!scale.is_metric()) {
            if (scale.ties.empty())
                problems << tr("Distance is unknown: give the trace spacing, the mark spacing or marks (K).");
            if (!scale.has_depth()) problems << tr("Velocity is unknown: give the permittivity or a core (O).");
        }
        const std::vector<std::string> remarks = remarks_on(*sheet, Design(*sheet));
        for (const std::string& remark : remarks | std::views::take(2)) problems << to_qt(remark);
        if (remarks.size() > 2) problems << tr("The report lists %1 more.").arg(remarks.size() - 2);
    }
    set_problem(problems.join(' '));
    show_notice();
    emit data_changed();
}

void LiningView::show_notice() {
    const QString hint = tr(tool_entries.at(std::to_underlying(editor_.tool())).hint);
    set_notice(hint.isEmpty() && state_.truth() != nullptr ? tr("Truth is violet.") : hint);
}

QWidget* LiningView::make_inspector() { return new LineInspector(state_); }

QImage LiningView::thumbnail(const Finding& finding, QSize size, double pixel_ratio) const {
    const auto [sheet, gauge, echogram] = state_.current();
    if (sheet == nullptr) return {};
    const Line& line = echogram->line();
    const double trace = state_.standing(finding).trace;
    const Box* box = std::get_if<Box>(&finding.shape);
    const double sample = box != nullptr ? box->top : pick_at(sheet->profile, trace).sample;
    const double reach = 5.0 * line.wavelength_traces();
    return echogram->render({QRectF({}, size),
                             {trace - reach, trace + reach},
                             {sample - 2.0 * line.period_samples, sample + 3.0 * line.period_samples}},
                            echogram->tone(), pixel_ratio);
}

QString LiningView::scale() const {
    return state_.current() ? to_qt(state_.current().sheet->scale.describe()) : QString();
}

QString LiningView::value_in_use(const Setting& wanted) const {
    if (!state_.current()) return {};
    const Scale& scale = state_.current().sheet->scale;
    const Calibration& radar = scale.radar;
    if (&wanted == &setting::marks) return recorded_marks(scale, state_.shown()->loaded->facts);
    std::map<const Setting*, double> values;
    if (!scale.is_picture) {
        values = {{&setting::time_window_ns, radar.sample_interval_ns * radar.grid.sample.count},
                  {&setting::antenna_mhz, 1000.0 / radar.period_ns()},
                  {&setting::antenna_separation_m, radar.antenna_separation_m},
                  {&setting::time_zero_ns, -radar.time_ns(0.0)}};
    }
    if (!scale.ties.empty()) values[&setting::trace_spacing_m] = radar.trace_spacing_m;
    if (scale.has_depth() && scale.has_times) values[&setting::permittivity] = radar.permittivity();
    return values.contains(&wanted) ? QString::number(values[&wanted], 'g', 4) : QString();
}

void LiningView::show_overlays(bool is_shown) {
    state_.set_look({state_.look().scheme, state_.look().contrast, is_shown});
}

void LiningView::fit() {
    for (PlotCanvas* canvas : findChildren<PlotCanvas*>()) canvas->fit();
    if (scene_ != nullptr) scene_->fit();
}

void LiningView::save_picture(const Path& path, bool is_whole) {
    if (!state_.current()) throw Error("There is no view to save yet.");
    QWidget* chosen = is_whole ? rows_ : last_used();
    const bool is_scene = scene_ != nullptr && scene_->isAncestorOf(chosen);
    write_png(path, is_scene ? scene_->picture() : chosen->grab().toImage(),
              to_qt(state_.shown()->source.name) + ". " + scale(), palette());
}

}  // namespace sonde::lining
