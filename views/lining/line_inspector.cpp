#include "views/lining/line_inspector.h"

#include "core/lining/labels.h"
#include "views/panels/parts.h"

namespace sonde::lining {

LineInspector::LineInspector(TunnelState& state)
    : Inspector(state.document()),
      state_(state),
      label_(add_labels({void_label, loose_label, arch_label})),
      from_(add_end("from", tr("From"), &Box::left)),
      to_(add_end("to", tr("To"), &Box::right)),
      note_(add_note()),
      figures_(wrapped_label()) {
    figures_->setAlignment(Qt::AlignTop);
    figures_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Expanding);
    layout()->addWidget(figures_);
    connect(&state, &TunnelState::changed, this, &LineInspector::refresh);
    connect(&state.document(), &Document::selection_changed, this, &LineInspector::refresh);
    refresh();
}

QLineEdit* LineInspector::add_end(const char* name, const QString& title, double Box::* end) {
    return add_field(name, title, tr("Type an end"), [this, end](Finding& finding, const std::string& text) {
        Box* box = std::get_if<Box>(&finding.shape);
        if (box == nullptr || !state_.current()) return;
        const Scale& scale = state_.current().sheet->scale;
        const double trace = scale.trace_at_chainage(parse_chainage(text).metres);
        if (!scale.traces().contains(nearest_int(trace))) throw Error("{} lies outside the line.", text);
        box->*end = trace;
        if (box->left > box->right) std::swap(box->left, box->right);
    });
}

void LineInspector::refresh() {
    const auto [sheet, gauge, echogram] = state_.current();
    const Finding* finding = sheet != nullptr ? state_.document().selected() : nullptr;
    show_heading(finding, finding != nullptr ? state_.standing(*finding).title : QString());
    const Box* box = finding != nullptr ? std::get_if<Box>(&finding->shape) : nullptr;
    show_row(label_, box != nullptr);
    figures_->clear();
    if (finding == nullptr) {
        for (QLineEdit* field : {from_, to_, note_}) fill(field, {});
        return;
    }

    const Scale& scale = sheet->scale;
    const Interval traces = traces_of(finding->shape);
    const auto fill_end = [&](QLineEdit* field, double trace) {
        fill(field, to_qt(scale.spell(scale.chainage_m(trace), 2)));
        field->setEnabled(box != nullptr);
    };
    label_->setCurrentText(to_qt(finding->label));
    fill_end(from_, box != nullptr ? box->left : traces.first);
    fill_end(to_, box != nullptr ? box->right : traces.end - 1);
    fill(note_, to_qt(finding->note));
    if (!scale.is_metric()) return;
    QStringList lines{tr("%1 m long.").arg(scale.along(traces.end - 1) - scale.along(traces.first), 0, 'f', 2)};
    const Gauge::Reading reading = gauge->over(traces.first, traces.end - 1);
    if (reading.least) lines << tr("Least thickness %1 cm.").arg(100.0 * *reading.least, 0, 'f', 1);
    if (reading.least_share) lines << tr("At worst %1% of design.").arg(floor_int(100.0 * *reading.least_share));
    if (box == nullptr && finding->status == Status::proposed) lines << tr("A marks it checked, R unreadable.");
    figures_->setText(lines.join('\n'));
}

}  // namespace sonde::lining
