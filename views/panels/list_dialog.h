#pragma once

#include <QDialog>
#include <QLabel>
#include <QTableWidget>

#include "core/base/settings.h"

namespace sonde {

// Edits a setting that is a short table, by hand or from a file. It closes only on a list that the setting accepts.
class ListDialog : public QDialog {
    Q_OBJECT

public:
    // The cursor starts in the first cell that must still be filled.
    ListDialog(const Setting& setting, std::string_view text, QWidget* parent);

    void accept() override;

signals:
    void entered(const QString& text);

private:
    void show_rows(std::string_view text);
    void import();
    [[nodiscard]] std::optional<std::string> checked(const std::string& typed);

    const Setting& setting_;
    QTableWidget* table_;
    QLabel* complaint_;
};

}  // namespace sonde
