#include "views/panels/message_bar.h"

#include <QStyle>
#include <QToolButton>

#include "views/panels/parts.h"

namespace sonde {

MessageBar::MessageBar() : label_(wrapped_label({}, "")) {
    setObjectName("messages");
    setFixedWidth(760);
    label_->setObjectName("message");
    label_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* close = new QToolButton;
    close->setText(tr("Dismiss"));
    connect(close, &QToolButton::clicked, this, &MessageBar::dismiss);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(14, 8, 8, 8);
    layout->addWidget(label_, 1);
    layout->addWidget(close);
    fade_.setInterval(std::chrono::seconds(8));
    connect(&fade_, &QTimer::timeout, this, &MessageBar::dismiss);
    hide();
}

void MessageBar::dismiss() {
    fade_.stop();
    errors_.clear();
    label_->clear();
    hide();
}

void MessageBar::add(const QString& text, bool is_error) {
    constexpr int most_lines = 4;
    if (is_error && !errors_.contains(text)) errors_.append(text);
    QStringList lines = errors_.last(std::min<qsizetype>(errors_.size(), most_lines));
    if (errors_.size() > most_lines) lines.prepend(tr("Earlier errors: %1.").arg(errors_.size() - most_lines));
    if (!is_error) lines.append(text);
    label_->setText(lines.join('\n'));

    setProperty("role", errors_.isEmpty() ? "note" : "error");
    style()->unpolish(this);
    style()->polish(this);
    setFixedHeight(layout()->totalHeightForWidth(width()));
    errors_.isEmpty() ? fade_.start() : fade_.stop();
    show();
}

}  // namespace sonde
