#pragma once

#include <QLabel>
#include <QVBoxLayout>

namespace sonde {

// Users' text stays text: a label never reads it as markup. `role` picks its look in the style sheet.
[[nodiscard]] inline QLabel* plain_label(const QString& text = {}, const char* role = "") {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setProperty("role", role);
    return label;
}

[[nodiscard]] inline QLabel* wrapped_label(const QString& text = {}, const char* role = "quiet") {
    QLabel* label = plain_label(text, role);
    label->setWordWrap(true);
    return label;
}

[[nodiscard]] inline QString plain_tip(const QString& text) { return "<p>" + text.toHtmlEscaped() + "</p>"; }

[[nodiscard]] inline QVBoxLayout* panel_layout(QWidget* panel) {
    auto* layout = new QVBoxLayout(panel);
    layout->setContentsMargins(10, 8, 10, 8);
    layout->setSpacing(6);
    return layout;
}

}  // namespace sonde
