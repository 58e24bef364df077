#include "views/panels/settings_panel.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

#include <QPushButton>
#include "views/paint/wording.h"
#include "views/panels/list_dialog.h"
#include "views/panels/parts.h"

namespace sonde {

SettingsPanel::SettingsPanel(Document& document, const WorkspaceView& view, const SettingList& settings,
                             bool is_for_all)
    : document_(document), view_(view), is_for_all_(is_for_all) {
    auto* form = new QFormLayout(this);
    form->setContentsMargins({});
    form->setVerticalSpacing(3);
    for (const Setting* setting : settings) {
        QWidget* field = !setting->choices.empty()  ? choice_field(*setting)
                         : setting->columns.empty() ? typed_field(*setting)
                                                    : list_button(*setting);
        field->setObjectName(setting->name);
        field->setFixedWidth(96);
        field->setToolTip(plain_tip(translated(setting->help)));
        const QString unit = *setting->unit != '\0' ? QString(" (%1)").arg(setting->unit) : QString();
        QLabel* title = plain_label(translated(setting->title) + unit);
        title->setMinimumWidth(116);
        form->addRow(title, field);
    }
}

void SettingsPanel::keep_current(const std::function<void(const Settings&)>& show) {
    const auto refresh = [this, show] {
        show(document_.source() != nullptr ? document_.source()->settings : Settings());
    };
    connect(&document_, &Document::changed, this, refresh);
    connect(&view_, &WorkspaceView::data_changed, this, refresh);
    refresh();
}

QWidget* SettingsPanel::choice_field(const Setting& setting) {
    auto* field = new QComboBox;
    field->setFocusPolicy(Qt::TabFocus);
    for (const std::string_view choice : setting.choices) field->addItem(to_qt(choice));
    connect(field, &QComboBox::textActivated, this, [this, &setting](const QString& text) { set(setting, text); });
    keep_current([field, &setting](const Settings& settings) { field->setCurrentText(to_qt(settings.text(setting))); });
    return field;
}

QWidget* SettingsPanel::typed_field(const Setting& setting) {
    auto* field = new QLineEdit;
    connect(field, &QLineEdit::editingFinished, this, [this, field, &setting] {
        if (!field->isModified()) return;
        field->setModified(false);
        set(setting, field->text());
    });
    keep_current([this, field, &setting](const Settings& settings) {
        field->setPlaceholderText(setting.fallback.empty() ? view_.value_in_use(setting) : to_qt(setting.fallback));
        if (field->isModified()) return;
        field->setText(settings.values().contains(setting.name) ? to_qt(settings.text(setting)) : QString());
        field->setCursorPosition(0);
    });
    return field;
}

QWidget* SettingsPanel::list_button(const Setting& setting) {
    auto* button = new QPushButton;
    button->setProperty("role", "field");
    button->setFocusPolicy(Qt::TabFocus);
    connect(button, &QPushButton::clicked, this, [this, &setting] {
        if (document_.source() == nullptr) return;
        const std::string text = document_.source()->settings.text(setting);
        auto* dialog = new ListDialog(setting, text.empty() ? view_.value_in_use(setting).toStdString() : text, this);
        connect(dialog, &ListDialog::entered, this, [this, &setting](const QString& list) { set(setting, list); });
        dialog->open();
    });
    keep_current([button, &setting](const Settings& settings) {
        const std::size_t rows = list_rows(settings.text(setting), 0).size();
        button->setText(rows == 0 ? tr("None…") : rows == 1 ? tr("1 row…") : tr("%1 rows…").arg(rows));
    });
    return button;
}

}  // namespace sonde
