#pragma once

#include <QMainWindow>
#include <QStackedWidget>

#include "app/gui/workbench.h"
#include "views/panels/job_bar.h"
#include "views/panels/message_bar.h"

namespace sonde {

// The start page or one open project, with the menus, messages and status line around it.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    // A project, or data files and folders. Whatever fails, the open project stays open.
    void open(const std::vector<Path>& paths);
    void add(const std::vector<Path>& paths);
    void open_in_another_workspace();
    void open_demo(const QString& name);
    void close_project();

    // Null on the start page.
    [[nodiscard]] Workbench* workbench() const { return workbench_; }
    [[nodiscard]] Jobs& jobs() { return jobs_; }

signals:
    // The open project is another one, or has changed.
    void project_changed();

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    bool eventFilter(QObject* target, QEvent* event) override;

private:
    void watch(Jobs& jobs);
    void show_project(Project project);
    void choose_among(const std::vector<const Workspace*>& fitting, const std::vector<Path>& paths);
    void open_data(const Workspace& workspace, const std::vector<Path>& files);
    void create_project(const Workspace& workspace, const std::vector<Path>& files, const Settings& settings);

    Jobs jobs_;
    MessageBar* messages_;
    JobBar* job_bar_;
    QStackedWidget* pages_;
    QLabel* readout_;
    QLabel* scale_;
    Workbench* workbench_ = nullptr;
};

// Names the application and applies the theme. Call it once, before the first window.
void prepare_application();

}  // namespace sonde
