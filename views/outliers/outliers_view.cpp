#include "views/outliers/outliers_view.h"

#include "core/outliers/outlier_settings.h"
#include "core/review/regions.h"
#include "views/outliers/outlier_inspector.h"
#include "views/panels/control_bar.h"
#include "views/panels/parts.h"
#include "views/panels/tool_entry.h"

namespace sonde::outliers {
namespace {

// By Tool.
constexpr std::array tool_entries{
    ToolEntry{"look", "Look", Qt::Key_Escape, ""},
    ToolEntry{"lasso", "Lasso", Qt::Key_L, "Draw around points in the plan or the profile. Shift adds."},
    ToolEntry{"box", "Box", Qt::Key_B, "Drag a box around points. Shift adds."},
    ToolEntry{"above", "Above", Qt::Key_U, "Drag a line in the profile to choose all above it."},
    ToolEntry{"below", "Below", Qt::Key_D, "Drag a line in the profile to choose all below it."},
    ToolEntry{"cut", "Profile", Qt::Key_T, "Drag the profile's line in the plan. F shows all again."}};

}  // namespace

OutliersView::OutliersView(Document& document)
    : state_(document),
      rows_(new QSplitter(Qt::Vertical)),
      plan_(new PlanCanvas(state_, "plan")),
      other_plan_(new PlanCanvas(state_, "other_plan")),
      scene_(new CloudScene(state_)) {
    auto* profile = new ProfileCanvas(state_);
    auto* upper = new QSplitter;
    for (QWidget* view : std::array<QWidget*, 3>{plan_, other_plan_, scene_}) upper->addWidget(view);
    upper->setSizes({5000, 5000, 5000});
    other_plan_->hide();
    other_plan_->set_markers({});
    rows_->addWidget(upper);
    rows_->addWidget(profile);
    rows_->setSizes({6200, 3800});
    lay_out(make_tools(), rows_, make_bar());
    setFocusProxy(plan_);
    link_plans();
    for (CloudCanvas* canvas : findChildren<CloudCanvas*>())
        connect(canvas, &CloudCanvas::readout, this, &WorkspaceView::readout);
    for (const auto signal : {&CloudState::markers_changed, &CloudState::tool_changed, &CloudState::colours_changed})
        connect(&state_, signal, this, &OutliersView::show_status);
    connect(&state_, &CloudState::colours_changed, this, &WorkspaceView::data_changed);
    connect(&state_, &CloudState::cloud_changed, this, &OutliersView::compare);
    show_status();
}

QList<QAction*> OutliersView::make_tools() {
    QList<QAction*> actions;
    for (const auto& [index, entry] : tool_entries | std::views::enumerate) {
        const auto tool = static_cast<Tool>(index);
        QAction* action = actions.emplace_back(tool_action(entry.name, tr(entry.title), entry.key, &state_));
        action->setCheckable(true);
        action->setChecked(tool == state_.tool());
        connect(action, &QAction::triggered, &state_, [this, tool] {
            state_.set_tool(tool);
            if (tool == Tool::look) state_.choose({}, false);
        });
        connect(&state_, &CloudState::tool_changed, action, [=, this] { action->setChecked(state_.tool() == tool); });
    }
    for (const auto& [action, status] :
         {std::pair(tool_action("mark", tr("Mark as Outliers"), Qt::Key_M, &state_), Status::accepted),
          std::pair(tool_action("clear", tr("Clear"), Qt::Key_C, &state_), Status::rejected)}) {
        action->setEnabled(false);
        connect(action, &QAction::triggered, &state_, [this, status] { state_.decide_chosen(status); });
        connect(&state_, &CloudState::markers_changed, action,
                [this, action] { action->setEnabled(!state_.chosen_slots().empty()); });
        actions << action;
    }
    for (const auto& [action, factor] :
         {std::pair(tool_action("narrower", tr("Narrower"), Qt::Key_BracketLeft, &state_), 0.5F),
          std::pair(tool_action("wider", tr("Wider"), Qt::Key_BracketRight, &state_), 2.0F)}) {
        action->setEnabled(false);
        connect(action, &QAction::triggered, &state_, [this, factor] {
            if (const std::optional<Cut> cut = state_.cut())
                state_.set_cut(Cut{cut->from, cut->to, std::clamp(cut->reach_m * factor, 1e-3F, 1e5F)});
        });
        for (const auto signal : {&CloudState::cut_changed, &CloudState::cloud_changed})
            connect(&state_, signal, action, [this, action] { action->setEnabled(state_.cut().has_value()); });
        actions << action;
    }
    return actions;
}

QWidget* OutliersView::make_bar() {
    auto* bar = new ControlBar;
    bar->row().addWidget(plain_label(tr("Colour by"), "quiet"));
    bar->add_choice("colour_by", {tr("Height"), tr("RGB"), tr("Intensity"), tr("Class"), tr("Outlier score")}, 0,
                    [this](int index) { state_.colour_by(static_cast<ColourBy>(index)); });
    bar->row().addStretch(1);
    bar->row().addWidget(plain_label(tr("Compare with"), "quiet"));
    QStringList methods{tr("nothing")};
    for (const std::string_view method : setting::method.choices) methods << to_qt(method);
    bar->add_choice("compare_with", methods, 0, [this](int /*index*/) { compare(); });
    method_ = bar->findChild<QComboBox*>("compare_with");
    return bar;
}

void OutliersView::link_plans() {
    for (const auto& [leader, follower] : {std::pair(plan_, other_plan_), std::pair(other_plan_, plan_)}) {
        connect(leader, &PlotCanvas::zoomed, follower, [leader, follower] {
            const QSignalBlocker quiet(follower);
            if (leader->isVisible() && follower->isVisible()) follower->zoom_to(leader->plot().x, leader->plot().y);
        });
    }
}

void OutliersView::compare() {
    const bool is_comparing = method_->currentIndex() > 0;
    const Plot shown = plan_->plot();
    scene_->setVisible(!is_comparing);
    if (other_plan_->isVisible() != is_comparing) {
        other_plan_->setVisible(is_comparing);
        static_cast<QSplitter*>(plan_->parentWidget())->setSizes({5000, 5000, 5000});
        plan_->zoom_to(shown.x, shown.y);
    }
    other_plan_->set_markers({});
    other_plan_->set_title(tr("%1: running…").arg(method_->currentText()));
    awaits_comparison_ = is_comparing && state_.open() != nullptr;
    emit comparison_wanted(awaits_comparison_ ? method_->currentText() : QString());
}

void OutliersView::set_truth(std::map<SourceId, std::vector<Finding>> truth) {
    const bool is_comparison = !truth.empty() && std::ranges::all_of(truth.begin()->second, [](const Finding& finding) {
        return finding.status == Status::proposed;
    });
    if (!awaits_comparison_ || !is_comparison) return state_.set_truth(std::move(truth));
    awaits_comparison_ = false;
    const std::vector<Place> places = places_of(state_.open()->cloud, truth.begin()->second);
    other_plan_->set_title(tr("%1: %L2 outliers").arg(method_->currentText()).arg(places.size()));
    other_plan_->set_markers({{Marker::proposed, places}});
}

void OutliersView::show_status() {
    std::size_t outliers = 0;
    for (const auto& [marker, places] : state_.markers()) outliers += marker <= Marker::accepted ? places.size() : 0;
    if (state_.shows_overlays()) plan_->set_title(outliers > 0 ? tr("Plan: %L1 outliers").arg(outliers) : tr("Plan"));
    const std::size_t chosen = state_.chosen_slots().size();
    set_notice(chosen > 0 ? tr("%L1 points chosen. M marks them, C clears them, Escape lets go.").arg(chosen)
                          : tr(tool_entries.at(std::to_underlying(state_.tool())).hint));
    set_problem(state_.colouring() != nullptr ? state_.colouring()->lack() : QString());
}

QWidget* OutliersView::make_inspector() { return new OutlierInspector(state_); }

QImage OutliersView::thumbnail(const Finding& finding, QSize size, double pixel_ratio) const {
    if (state_.colouring() == nullptr) return {};
    const Projection projection = state_.projection_along(state_.cut_through(finding));
    const Plot plot = with_equal_scales(plot_of(QRectF({}, size), projection.of(state_.surroundings(finding))));
    QImage image = render_cloud(state_.open()->survey, *state_.colouring(), projection, plot, Grain::dots, pixel_ratio);
    QPainter painter(&image);
    paint_markers(painter, plot, projection, markers_of(state_.open()->cloud, std::span(&finding, 1)));
    return image;
}

QString OutliersView::title(const Finding& finding) const { return kind_title(finding); }

QString OutliersView::summary(const Finding& finding) const { return summary_of(finding, state_.open()); }

QString OutliersView::scale() const {
    const OpenCloud* open = state_.open();
    return open != nullptr ? tr("%L1 points. %2").arg(open->cloud.size()).arg(to_qt(open->cloud.frame.description))
                           : QString();
}

QString OutliersView::value_in_use(const Setting& wanted) const {
    return &wanted == &setting::dbscan_radius_m && state_.open() != nullptr
               ? QString::number(10.0 * state_.open()->survey.spacing.typical, 'g', 3)
               : QString();
}

void OutliersView::fit() {
    state_.set_cut(std::nullopt);
    other_plan_->fit();
    plan_->fit();
    scene_->fit();
}

void OutliersView::save_picture(const Path& path, bool is_whole) {
    if (state_.open() == nullptr) throw Error("There is no view to save yet.");
    QWidget* chosen = is_whole ? rows_ : last_used();
    write_png(path, scene_->isAncestorOf(chosen) ? scene_->picture() : chosen->grab().toImage(),
              to_qt(state_.document().source()->name) + ". " + scale(), palette());
}

}  // namespace sonde::outliers
