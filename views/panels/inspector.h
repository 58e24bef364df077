#pragma once

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>

#include "views/review/document.h"

namespace sonde {

// A form on the selected finding. What is typed into a field corrects it.
class Inspector : public QWidget {
    Q_OBJECT

protected:
    using Apply = std::function<void(Finding&, const std::string& text)>;

    explicit Inspector(Document& document);

    void add_row(const QString& name, QWidget* field);
    QComboBox* add_labels(const QStringList& labels);
    QLineEdit* add_field(const char* name, const QString& title, const QString& edit_name, const Apply& apply);
    QLineEdit* add_note();

    // With no finding, the form is disabled.
    void show_heading(const Finding* finding, const QString& title);
    // Unless it is being typed in.
    static void fill(QLineEdit* field, const QString& text);
    void show_row(QWidget* field, bool is_shown);

private:
    Document& document_;
    QGridLayout* form_;
    QLabel* title_;
    QLabel* origin_;
};

}  // namespace sonde
