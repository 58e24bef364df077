#include "views/pipes/pipes_view.h"

#include "core/gpr/radar_settings.h"
#include "views/paint/wording.h"
#include "views/pipes/look_bar.h"
#include "views/pipes/pipe_inspector.h"
#include "views/pipes/tool_actions.h"

namespace sonde {

PipesView::PipesView(Document& document)
    : state_(document),
      editor_(state_),

      rows_(new QSplitter(Qt::Vertical)),
      lower_row_(new QSplitter) {
    for (const Plane plane : {Plane::along, Plane::across, Plane::plan}) {
        SectionView* view = sections_.at(std::to_underlying(plane)) = new SectionView(plane, state_, editor_);
        connect(view, &SectionView::readout, this, &WorkspaceView::readout);
    }
    auto* upper_row = new QSplitter;
    upper_row->addWidget(sections_[0]);
    upper_row->addWidget(sections_[1]);
    upper_row->setSizes({6000, 4000});
    lower_row_->addWidget(sections_[2]);
    rows_->addWidget(upper_row);
    rows_->addWidget(lower_row_);
    rows_->setSizes({4300, 5700});

    lay_out(make_tool_actions(state_, editor_), rows_, new LookBar(state_));
    setFocusProxy(sections_[0]);
    connect(&state_, &SurveyState::survey_changed, this, &PipesView::arrange);
    connect(&state_, &SurveyState::look_changed, this, &PipesView::show_notice);
    connect(&editor_, &PipeEditor::changed, this, &PipesView::show_notice);
    arrange();
}

void PipesView::arrange() {
    const ShownSurvey* survey = state_.survey().get();
    const bool is_volume = survey != nullptr && survey->calibration().is_volume();
    if (is_volume && scene_ == nullptr) {
        lower_row_->addWidget(scene_ = new PipesScene(state_));
        lower_row_->setSizes({5000, 5000});
    }
    sections_[1]->setVisible(is_volume);
    lower_row_->setVisible(is_volume);
    set_problem(survey != nullptr ? survey->problem : QString());
    show_notice();
    emit data_changed();
}

void PipesView::show_notice() {
    QString text = hint_for(editor_.tool());
    if (text.isEmpty() && state_.truth()) text = tr("Truth is blue, prediction red, and both green.");
    set_notice(text);
}

QWidget* PipesView::make_inspector() { return new PipeInspector(state_); }

QImage PipesView::thumbnail(const Finding& finding, QSize size, double pixel_ratio) const {
    const ShownSurvey* survey = state_.survey().get();
    if (survey == nullptr) return {};
    const Calibration& calibration = survey->calibration();
    const pipes::Pipe pipe = pipes::placed(finding, calibration);
    const Point3 span = (pipe.top.back() - pipe.top.front()).cwiseAbs();
    const Slice slice{span.x() > 2.0 * span.y() && calibration.is_volume() ? Plane::across : Plane::along,
                      focus_of(pipe, calibration)};
    const QPointF apex = slice.project(slice.through);
    const double unit = calibration.is_metric ? calibration.wavelength_m() : 0.8 * calibration.period_samples;
    const Plot plot{
        QRectF({}, size), {apex.x() - 3.0 * unit, apex.x() + 3.0 * unit}, {apex.y() - unit, apex.y() + 2.5 * unit}};
    return render_slice(survey->processed.cleaned, calibration, slice, plot,
                        survey->tones.at(std::to_underlying(Signal::filtered)), pixel_ratio);
}

QString PipesView::summary(const Finding& finding) const {
    if (!state_.survey()) return {};
    const Calibration& calibration = state_.survey()->calibration();
    const pipes::Pipe pipe = pipes::placed(finding, calibration);
    const Point3 middle = focus_of(pipe, calibration);
    if (!calibration.is_metric) return tr("Trace %1, sample %2").arg(middle.x(), 0, 'f', 0).arg(middle.z(), 0, 'f', 0);
    const QString place = pipe.top.size() > 1 ? tr("%1 m long").arg(pipes::length_of(pipe.top), 0, 'f', 1)
                                              : tr("At %1 m").arg(middle.x(), 0, 'f', 2);
    return tr("%1, %2 m deep").arg(place).arg(middle.z(), 0, 'f', 2);
}

QString PipesView::scale() const {
    return state_.survey() ? to_qt(state_.survey()->calibration().describe_velocity()) : QString();
}

QString PipesView::value_in_use(const Setting& wanted) const {
    const ShownSurvey* survey = state_.survey().get();
    if (survey == nullptr || !survey->geometry) return {};
    const Calibration scale = survey->calibration().is_metric ? survey->calibration() : *survey->geometry;
    std::map<const Setting*, double> values{
        {&setting::trace_spacing_m, scale.trace_spacing_m},
        {&setting::time_window_ns, scale.sample_interval_ns * scale.grid.sample.count},
        {&setting::antenna_mhz, 1000.0 / scale.period_ns()},
        {&setting::time_zero_ns, -scale.time_ns(0.0)}};
    if (scale.velocity_origin != VelocityOrigin::unknown) values[&setting::permittivity] = scale.permittivity();
    if (scale.is_volume()) values[&setting::line_spacing_m] = scale.line_spacing_m;
    return values.contains(&wanted) ? QString::number(values[&wanted], 'g', 4) : QString();
}

void PipesView::show_overlays(bool is_shown) {
    Look look = state_.look();
    look.has_overlays = is_shown;
    state_.set_look(look);
}

void PipesView::fit() {
    for (SectionView* section : sections_) section->fit();
    if (scene_ != nullptr) scene_->fit();
}

void PipesView::save_picture(const Path& path, bool is_whole) {
    if (!state_.survey()) throw Error("There is no view to save yet.");
    QWidget* chosen = is_whole ? rows_ : last_used();
    const bool is_scene = scene_ != nullptr && scene_->isAncestorOf(chosen);
    write_png(path, is_scene ? scene_->picture() : chosen->grab().toImage(),
              to_qt(state_.survey()->source.name) + ". " + scale(), palette());
}

}  // namespace sonde
