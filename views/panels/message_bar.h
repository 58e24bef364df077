#pragma once

#include <QFrame>
#include <QLabel>
#include <QTimer>

namespace sonde {

// Errors and notes, without stopping the work. A note goes by itself; an error stays until it is dismissed.
class MessageBar : public QFrame {
    Q_OBJECT

public:
    MessageBar();

    void show_error(const QString& text) { add(text, true); }
    void show_note(const QString& text) { add(text, false); }
    void dismiss();

private:
    void add(const QString& text, bool is_error);

    QLabel* label_;
    QStringList errors_;
    QTimer fade_;
};

}  // namespace sonde
