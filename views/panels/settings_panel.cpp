#include "views/panels/settings_panel.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

#include "views/panels/parts.h"
#include "views/review/wording.h"

namespace sonde {

SettingsPanel::SettingsPanel(Document& document, const WorkspaceView& view, const SettingList& settings)
    : document_(document), view_(view) {
    auto* form = new QFormLayout(this);
    form->setContentsMargins({});
    form->setVerticalSpacing(3);
    for (const Setting* setting : settings) {
        QWidget* field = setting->choices.empty() ? number_field(*setting) : choice_field(*setting);
        field->setObjectName(setting->name);
        field->setFixedWidth(78);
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

QWidget* SettingsPanel::number_field(const Setting& setting) {
    auto* field = new QLineEdit;
    connect(field, &QLineEdit::editingFinished, this, [this, field, &setting] {
        if (!field->isModified()) return;
        field->setModified(false);
        set(setting, field->text());
    });
    keep_current([this, field, &setting](const Settings& settings) {
        field->setPlaceholderText(setting.fallback.empty() ? view_.value_in_use(setting) : to_qt(setting.fallback));
        if (!field->isModified())
            field->setText(settings.values().contains(setting.name) ? to_qt(settings.text(setting)) : QString());
    });
    return field;
}

void SettingsPanel::set(const Setting& setting, const QString& text) {
    document_.change_source(tr("Set %1").arg(translated(setting.title).toLower()),
                            [&](Source& source) { source.settings.set(setting, text.toStdString()); });
}

}  // namespace sonde
