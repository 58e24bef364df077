#pragma once

#include <QAction>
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

[[nodiscard]] inline QAction* tool_action(const char* name, const QString& text, const QKeySequence& key,
                                          QObject* parent) {
    auto* action = new QAction(text, parent);
    action->setObjectName(name);
    action->setShortcut(key);
    action->setToolTip(QString("%1 (%2)").arg(text, key.toString(QKeySequence::NativeText)));
    return action;
}

[[nodiscard]] inline QAction* snap_action(QObject* parent) {
    QAction* action = tool_action("snap", QAction::tr("Snap"), Qt::Key_M, parent);
    action->setCheckable(true);
    action->setChecked(true);
    return action;
}

[[nodiscard]] inline QVBoxLayout* panel_layout(QWidget* panel) {
    auto* layout = new QVBoxLayout(panel);
    layout->setContentsMargins(10, 8, 10, 8);
    layout->setSpacing(6);
    return layout;
}

}  // namespace sonde
