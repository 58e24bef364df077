#pragma once

#include "views/review/workspace_view.h"

namespace sonde {

// The current source's settings, laid out from their declarations. An empty field shows the value in use.
class SettingsPanel : public QWidget {
    Q_OBJECT

public:
    SettingsPanel(Document& document, const WorkspaceView& view, const SettingList& settings, bool is_for_all);

private:
    [[nodiscard]] QWidget* choice_field(const Setting& setting);
    [[nodiscard]] QWidget* typed_field(const Setting& setting);
    [[nodiscard]] QWidget* list_button(const Setting& setting);
    void set(const Setting& setting, const QString& text) { document_.set(setting, text, is_for_all_); }
    void keep_current(const std::function<void(const Settings&)>& show);

    Document& document_;
    const WorkspaceView& view_;
    bool is_for_all_;
};

}  // namespace sonde
