#include "app/gui/start_page.h"

#include <QAction>
#include <QDir>
#include <QFileInfo>
#include <QPushButton>

#include "app/gui/library.h"
#include "views/paint/wording.h"
#include "views/panels/parts.h"

namespace sonde {

StartPage::StartPage(QAction* open_files, QAction* open_folder)
    : recent_(new QListWidget), recent_title_(plain_label(tr("Recent projects"), "heading")) {
    auto* column = new QWidget;
    column->setFixedWidth(520);
    QVBoxLayout* layout = panel_layout(column);
    layout->setSpacing(10);
    layout->addWidget(plain_label("Sonde", "title"));
    layout->addWidget(wrapped_label(
        tr("Open your data, check what the model finds, correct it and hand it over. Every step is kept as you go. "
           "You can also drop files or a folder here.")));
    auto* buttons = new QHBoxLayout;
    for (QAction* action : {open_files, open_folder}) {
        auto* button = new QPushButton(action->text().remove('&'));
        button->setProperty("role", action == open_files ? "primary" : "");
        button->setMinimumHeight(36);
        connect(button, &QPushButton::clicked, action, &QAction::trigger);
        buttons->addWidget(button);
    }
    layout->addLayout(buttons);

    layout->addSpacing(14);
    layout->addWidget(plain_label(tr("Try it on simulated data"), "heading"));
    for (const Workspace* workspace : workspaces()) {
        const Workspace::Description& about = workspace->about();
        auto* demo = new QPushButton(tr("%1 (simulated)").arg(translated(about.purpose)));
        demo->setObjectName(to_qt("demo_" + about.name));
        demo->setMinimumHeight(36);
        connect(demo, &QPushButton::clicked, this, [this, &about] { emit demo_chosen(to_qt(about.name)); });
        layout->addWidget(demo);
    }

    layout->addSpacing(14);
    layout->addWidget(recent_title_);
    layout->addWidget(recent_);
    recent_->setObjectName("recent");
    recent_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    recent_->setTextElideMode(Qt::ElideMiddle);
    const auto choose = [this](const QListWidgetItem* item) {
        if (isVisible()) emit project_chosen(item->data(Qt::UserRole).toString());
    };
    connect(recent_, &QListWidget::itemClicked, this, choose);
    connect(recent_, &QListWidget::itemActivated, this, choose);
    (new QHBoxLayout(this))->addWidget(column, 0, Qt::AlignCenter);
}

void StartPage::showEvent(QShowEvent* /*event*/) {
    recent_->clear();
    for (const QString& path : recent_projects()) {
        const QFileInfo file(path);
        (new QListWidgetItem(file.completeBaseName() + '\n' + QDir::toNativeSeparators(file.path()), recent_))
            ->setData(Qt::UserRole, path);
    }
    recent_title_->setVisible(recent_->count() > 0);
    recent_->setVisible(recent_->count() > 0);
}

}  // namespace sonde
