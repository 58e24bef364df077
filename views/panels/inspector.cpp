#include "views/panels/inspector.h"

#include "views/paint/wording.h"
#include "views/panels/parts.h"

namespace sonde {

Inspector::Inspector(Document& document)
    : document_(document),
      form_(new QGridLayout),
      title_(plain_label({}, "heading")),
      origin_(plain_label({}, "quiet")) {
    origin_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    origin_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* heading = new QHBoxLayout;
    heading->addWidget(title_);
    heading->addWidget(origin_, 1);
    form_->setVerticalSpacing(3);
    form_->addLayout(heading, 0, 0, 1, 2);
    panel_layout(this)->addLayout(form_);
}

void Inspector::add_row(const QString& name, QWidget* field) {
    const int row = form_->rowCount();
    form_->addWidget(plain_label(name), row, 0);
    form_->addWidget(field, row, 1);
}

void Inspector::show_row(QWidget* field, bool is_shown) {
    field->setVisible(is_shown);
    form_->itemAt(form_->indexOf(field) - 1)->widget()->setVisible(is_shown);
}

QComboBox* Inspector::add_labels(const QStringList& labels) {
    auto* box = new QComboBox;
    box->setObjectName("label");
    box->addItems(labels);
    box->setFocusPolicy(Qt::TabFocus);
    connect(box, &QComboBox::textActivated, this, [this](const QString& text) {
        document_.correct_selected(tr("Set the label"), [&](Finding& finding) { finding.label = text.toStdString(); });
    });
    add_row(tr("Label"), box);
    return box;
}

QLineEdit* Inspector::add_field(const char* name, const QString& title, const QString& edit_name, const Apply& apply) {
    auto* field = new QLineEdit;
    field->setObjectName(name);
    connect(field, &QLineEdit::editingFinished, this, [=, this] {
        field->setModified(false);
        const std::string text = field->text().trimmed().toStdString();
        if (field->property("shown") != field->text())
            document_.correct_selected(edit_name, [&](Finding& finding) { apply(finding, text); });
    });
    add_row(title, field);
    return field;
}

QLineEdit* Inspector::add_note() {
    return add_field("note", tr("Note"), tr("Write a note"),
                     [](Finding& finding, const std::string& text) { finding.note = text; });
}

void Inspector::show_heading(const Finding* finding, const QString& title) {
    setEnabled(finding != nullptr);
    title_->setText(finding != nullptr ? title : tr("Inspector"));
    origin_->setText(finding == nullptr          ? QString()
                     : finding->reviewer.empty() ? tr("Model %1").arg(to_qt(finding->model))
                                                 : tr("Reviewed by %1").arg(to_qt(finding->reviewer)));
}

void Inspector::fill(QLineEdit* field, const QString& text) {
    if (field->isModified()) return;
    field->setText(text);
    field->setProperty("shown", text);
}

}  // namespace sonde
