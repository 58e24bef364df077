#pragma once

#include <QListWidget>

#include "app/operations/workspace.h"

namespace sonde {

// Open, recent projects, and a simulated demo of each workspace.
class StartPage : public QWidget {
    Q_OBJECT

public:
    StartPage(QAction* open_files, QAction* open_folder);

signals:
    void project_chosen(const QString& path);
    void demo_chosen(const QString& workspace);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QListWidget* recent_;
    QWidget* recent_title_;
};

}  // namespace sonde
