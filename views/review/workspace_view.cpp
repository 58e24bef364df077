#include "views/review/workspace_view.h"

#include <QApplication>
#include <QGridLayout>
#include <QToolBar>

#include "views/panels/parts.h"

namespace sonde {

WorkspaceView::WorkspaceView() : problem_(wrapped_label({}, "problem")), notice_(plain_label({}, "hint")) {
    problem_->setObjectName("problem");
}

void WorkspaceView::lay_out(const QList<QAction*>& tools, QWidget* views, QWidget* bar) {
    tools_ = tools;
    auto* tool_bar = new QToolBar;
    tool_bar->addActions(tools);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(tool_bar);
    layout->addWidget(problem_);
    auto* stack = new QGridLayout;
    stack->addWidget(views, 0, 0);
    stack->addWidget(notice_, 0, 0, Qt::AlignTop | Qt::AlignRight);
    layout->addLayout(stack, 1);
    layout->addWidget(bar);
    notice_->raise();
    connect(qApp, &QApplication::focusChanged, this, [this, views](QWidget*, QWidget* now) {
        if (views->isAncestorOf(now)) last_used_ = now;
    });
}

void WorkspaceView::delete_views() {
    qApp->disconnect(this);
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

QWidget* WorkspaceView::last_used() const {
    return last_used_ != nullptr && last_used_->isVisible() ? last_used_ : focusProxy();
}

void WorkspaceView::set_problem(const QString& text) {
    problem_->setText(text);
    problem_->setVisible(!text.isEmpty());
}

void WorkspaceView::set_notice(const QString& text) {
    notice_->setText(text);
    notice_->setVisible(!text.isEmpty());
}

}  // namespace sonde
