#pragma once

#include "views/review/workspace_view.h"

namespace sonde {

// The current source's settings, laid out from their declarations. An empty field shows the value in use.
class SettingsPanel : public QWidget {
    Q_OBJECT

public:
    SettingsPanel(Document& document, const WorkspaceView& view, const SettingList& settings);

private:
    [[nodiscard]] QWidget* choice_field(const Setting& setting);
    [[nodiscard]] QWidget* number_field(const Setting& setting);
    void set(const Setting& setting, const QString& text);
    void keep_current(const std::function<void(const Settings&)>& show);

    Document& document_;
    const WorkspaceView& view_;
};

}  // namespace sonde
