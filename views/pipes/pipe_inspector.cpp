#include "views/pipes/pipe_inspector.h"

#include <QCompleter>
#include <QHeaderView>

#include "views/paint/wording.h"

namespace sonde {
namespace {

using namespace pipes;

void set_diameter(Finding& finding, const std::string& text) {
    const std::optional<double> diameter_m = parse_number(text);
    if (!text.empty() && (!diameter_m || *diameter_m <= 0.0 || *diameter_m > limit_diameter_m)) {
        throw Error("A diameter is in metres, above 0 and up to {}, not '{}'.", limit_diameter_m, text);
    }
    tube_of(finding).diameter_m = diameter_m;
}

}  // namespace

PipeInspector::PipeInspector(SurveyState& state)
    : Inspector(state.document()),
      state_(state),
      label_(add_labels({pipe_label, rebar_label})),
      type_(add_field("type", tr("Type"), tr("Set the type"),
                      [](Finding& finding, const std::string& text) { finding.type = text; })),
      diameter_(add_field("diameter", tr("Diameter (m)"), tr("Set the diameter"), set_diameter)),
      note_(add_note()),
      points_(new QTableWidget(0, 3)) {
    auto* utilities = new QCompleter(
        {tr("water"), tr("gas"), tr("sewer"), tr("drain"), tr("power"), tr("telecom"), tr("heating")}, this);
    utilities->setCaseSensitivity(Qt::CaseInsensitive);
    type_->setCompleter(utilities);
    type_->setPlaceholderText(tr("water, gas…"));
    diameter_->setPlaceholderText(tr("unknown"));
    points_->setObjectName("points");
    points_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    points_->verticalHeader()->setDefaultSectionSize(22);
    points_->verticalHeader()->hide();
    points_->setSelectionMode(QAbstractItemView::SingleSelection);
    points_->setMinimumHeight(92);
    connect(points_, &QTableWidget::cellChanged, this, &PipeInspector::type_coordinate);
    connect(points_, &QTableWidget::cellPressed, this, [this](int row) {
        state_.set_cursor(state_.survey()->calibration().to_world(tube_of(*state_.document().selected()).top.at(row)));
    });

    layout()->addWidget(points_);
    connect(&state.document(), &Document::changed, this, &PipeInspector::refresh);
    connect(&state.document(), &Document::selection_changed, this, &PipeInspector::refresh);
    connect(&state, &SurveyState::survey_changed, this, &PipeInspector::refresh);
    refresh();
}

void PipeInspector::refresh() {
    const Finding* finding = state_.document().selected();
    const bool is_shown = finding != nullptr && state_.survey();
    const Finding shown = is_shown ? *finding : Finding{.label = pipe_label};
    show_heading(is_shown ? finding : nullptr, title_of(shown));
    label_->setCurrentText(to_qt(shown.label));
    fill(type_, to_qt(shown.type));
    fill(note_, to_qt(shown.note));
    fill(diameter_,
         tube_of(shown).diameter_m.transform([](double value) { return QString::number(value); }).value_or(""));
    show_points(shown, state_.survey() ? state_.survey()->calibration() : Calibration{.is_metric = true});
}

void PipeInspector::show_points(const Finding& finding, const Calibration& calibration) {
    const QSignalBlocker quiet(points_);
    points_->setHorizontalHeaderLabels(calibration.is_metric
                                           ? QStringList{tr("Along (m)"), tr("Across (m)"), tr("Depth (m)")}
                                           : QStringList{tr("Trace"), tr("Line"), tr("Sample")});
    points_->setColumnHidden(1, !calibration.is_volume());
    const Polyline top = placed(finding, calibration).top;
    points_->setRowCount(static_cast<int>(top.size()));
    for (int row = 0; row < points_->rowCount(); ++row) {
        for (int column = 0; column < 3; ++column) {
            if (points_->item(row, column) == nullptr) points_->setItem(row, column, new QTableWidgetItem);
            points_->item(row, column)
                ->setText(QString::number(rounded(top[row][column], 3), 'f', calibration.is_metric ? 3 : 1));
            points_->item(row, column)->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
        }
    }
}

void PipeInspector::type_coordinate(int row, int column) {
    if (!state_.survey()) return;
    const std::string text = points_->item(row, column)->text().toStdString();
    const Calibration& calibration = state_.survey()->calibration();
    state_.document().correct_selected(tr("Type a coordinate"), [&](Finding& finding) {
        const Grid& grid = calibration.grid;
        const double extent = calibration.to_world({grid.trace.last(), grid.line.last(), grid.sample.last()})[column];
        const std::optional<double> value = parse_number(text);
        if (!value || *value < (column == 2 ? 0.0 : -extent) || *value > 2.0 * extent) {
            throw Error("'{}' is not a number in or near the survey, which runs from 0 to {} {} here.", text,
                        rounded(extent, 2), calibration.unit());
        }
        DataPoint& point = tube_of(finding).top.at(row);
        Point3 place = calibration.to_world(point);
        place[column] = *value;
        point = calibration.to_data(place);
    });
}

}  // namespace sonde
