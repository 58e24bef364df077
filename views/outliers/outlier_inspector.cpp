#include "views/outliers/outlier_inspector.h"

#include "core/outliers/exchange/exports.h"
#include "core/outliers/noise_kinds.h"
#include "views/panels/parts.h"

namespace sonde::outliers {
QString kind_title(const Finding& finding) { return capitalised(translated(noise_kind(finding))); }

QString summary_of(const Finding& finding, const OpenCloud* open) {
    const int count = size_of(region_of(finding));
    QString points = count == 1 ? OutlierInspector::tr("1 point") : OutlierInspector::tr("%L1 points").arg(count);
    if (open == nullptr) return points;
    const Place middle = open->cloud.frame.to_local(middle_of(finding));
    const Floors::Column column = open->survey.floors.at(middle, level_for(open->survey.spacing.typical));
    const float height_m = middle.z() - column.lowest.z();
    if (column.count == 0) return points;
    return (height_m < 0.0F ? OutlierInspector::tr("%1, %2 m down") : OutlierInspector::tr("%1, %2 m up"))
        .arg(points)
        .arg(std::abs(height_m), 0, 'f', std::abs(height_m) < 10.0F ? 1 : 0);
}

OutlierInspector::OutlierInspector(CloudState& state)
    : Inspector(state.document()), state_(state), side_(new QComboBox), figures_(wrapped_label()) {
    side_->setObjectName("side");
    side_->setFocusPolicy(Qt::TabFocus);
    side_->addItem(tr("Low noise (7)"), low_side);
    side_->addItem(tr("High noise (18)"), high_side);
    side_->setToolTip(plain_tip(tr("Point formats 0 to 5 have class 7 for both.")));
    connect(side_, &QComboBox::activated, this, [this] {
        state_.document().correct_selected(tr("Set the class"), [&](Finding& finding) {
            finding.type = side_->currentData().toString().toStdString();
        });
    });
    add_row(tr("Class"), side_);
    note_ = add_note();
    figures_->setAlignment(Qt::AlignTop);
    figures_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    figures_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Expanding);
    layout()->addWidget(figures_);
    connect(&state, &CloudState::markers_changed, this, &OutlierInspector::refresh);
    refresh();
}

void OutlierInspector::refresh() {
    const Finding* finding = state_.document().selected();
    show_heading(finding, finding != nullptr ? QString("%1 %2").arg(kind_title(*finding)).arg(finding->id) : QString());
    fill(note_, finding != nullptr ? to_qt(finding->note) : QString());
    side_->setCurrentIndex(finding != nullptr ? side_->findData(to_qt(finding->type)) : -1);
    figures_->clear();
    if (finding == nullptr || state_.open() == nullptr) return;
    const Eigen::Vector3d middle = middle_of(*finding);
    const int decimals = state_.open()->cloud.frame.is_in_degrees ? 7 : 2;
    figures_->setText(tr("%1 from the lowest surface there.\nx %2\ny %3\nz %4")
                          .arg(summary_of(*finding, state_.open()))
                          .arg(middle.x(), 0, 'f', decimals)
                          .arg(middle.y(), 0, 'f', decimals)
                          .arg(middle.z(), 0, 'f', 2));
}

}  // namespace sonde::outliers
