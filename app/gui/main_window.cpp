#include "app/gui/main_window.h"

#include <QApplication>
#include <QDropEvent>
#include <QLineEdit>
#include <QMimeData>
#include <QStatusBar>

#include "app/gui/dialogs.h"
#include "app/gui/library.h"
#include "app/gui/menus.h"
#include "app/gui/start_page.h"
#include "app/gui/theme.h"
#include "app/operations/intake.h"
#include "views/paint/wording.h"
#include "views/panels/parts.h"

namespace sonde {
namespace {

// What is typed but not yet entered is a correction too.
void finish_typing() {
    if (QWidget* focus = QApplication::focusWidget()) focus->clearFocus();
}

}  // namespace

void prepare_application() {
    QApplication::setOrganizationName("Sonde");
    QApplication::setApplicationName("Sonde");
    QApplication::setApplicationVersion(SONDE_VERSION);
    install_theme();
}

MainWindow::MainWindow()
    : messages_(new MessageBar),
      job_bar_(new JobBar),
      pages_(new QStackedWidget),
      readout_(plain_label({}, "quiet")),
      scale_(plain_label()) {
    auto* centre = new QWidget;
    // Messages float over the work, so that none moves a view in the middle of a drag.
    auto* layout = new QGridLayout(centre);
    layout->setContentsMargins({});
    layout->addWidget(pages_, 0, 0);
    layout->addWidget(messages_, 0, 0, Qt::AlignBottom | Qt::AlignHCenter);
    setCentralWidget(centre);
    scale_->setObjectName("scale");
    readout_->setContentsMargins(8, 3, 8, 3);
    scale_->setContentsMargins(8, 3, 8, 3);
    statusBar()->setSizeGripEnabled(false);
    statusBar()->addWidget(readout_, 1);
    statusBar()->addPermanentWidget(job_bar_);
    statusBar()->addPermanentWidget(scale_);
    watch(jobs_);
    build_menus(*this);

    auto* start = new StartPage(findChild<QAction*>("open"), findChild<QAction*>("open_folder"));
    connect(start, &StartPage::project_chosen, this, [this](const QString& path) { open({to_path(path)}); });
    connect(start, &StartPage::demo_chosen, this, &MainWindow::open_demo);
    pages_->addWidget(start);
    setAcceptDrops(true);
    qApp->installEventFilter(this);
    resize(1366, 740);
    close_project();
}

MainWindow::~MainWindow() {
    qApp->removeEventFilter(this);
    delete std::exchange(workbench_, nullptr);
}

void MainWindow::watch(Jobs& jobs) {
    job_bar_->watch(jobs);
    connect(&jobs, &Jobs::failed, messages_, &MessageBar::show_error);
    connect(&jobs, &Jobs::noted, messages_, &MessageBar::show_note);
}

void MainWindow::close_project() {
    finish_typing();
    delete std::exchange(workbench_, nullptr);
    job_bar_->setVisible(jobs_.is_busy());
    messages_->dismiss();
    readout_->clear();
    scale_->clear();
    setWindowTitle("Sonde");
    emit project_changed();
}

void MainWindow::show_project(Project project) {
    finish_typing();
    auto* next = new Workbench(std::move(project));
    close_project();
    workbench_ = next;
    pages_->setCurrentIndex(pages_->addWidget(next));
    watch(next->document().jobs());
    connect(&next->document(), &Document::changed, this, &MainWindow::project_changed);
    connect(&next->view(), &WorkspaceView::readout, readout_, &QLabel::setText);
    connect(&next->view(), &WorkspaceView::data_changed, this, [this, next] { scale_->setText(next->view().scale()); });
    const Path& path = next->document().project().path();
    setWindowTitle(to_qt(path.stem().string()) + " – Sonde");
    add_recent_project(path);
    next->setFocus();
    emit project_changed();
}

void MainWindow::open(const std::vector<Path>& paths) {
    jobs_.attempt([&] {
        if (paths.empty()) return;
        if (is_project(paths.front())) {
            show_project(Project::open(paths.front()));
            return add({paths.begin() + 1, paths.end()});
        }
        std::vector<const Workspace*> fitting = workspaces_for(paths.front());
        std::erase_if(fitting, [&](const Workspace* one) { return !one->suits(one->files_in(paths)); });
        const auto has_project = [&](const Workspace* one) {
            return std::filesystem::exists(project_path_for(one->files_in(paths), one->about().name));
        };
        if (std::ranges::count_if(fitting, has_project) == 1) std::erase_if(fitting, std::not_fn(has_project));
        choose_among(fitting, paths);
    });
}

void MainWindow::open_in_another_workspace() {
    std::vector<Path> paths;
    for (const Source& source : workbench_->document().project().sources() | std::views::values)
        paths.append_range(source.files | std::views::transform(&SourceFile::path));
    if (!paths.empty()) choose_among(workspaces_for(paths.front()), paths);
}

void MainWindow::choose_among(const std::vector<const Workspace*>& fitting, const std::vector<Path>& paths) {
    const auto use = [this, paths](const Workspace& workspace) {
        jobs_.attempt([&] { open_data(workspace, workspace.files_in(paths)); });
    };
    fitting.size() == 1 ? use(*fitting.front()) : ask_for_workspace(this, fitting, use);
}

void MainWindow::open_data(const Workspace& workspace, const std::vector<Path>& files) {
    if (const Path known = project_path_for(files, workspace.about().name); std::filesystem::exists(known)) {
        show_project(Project::open(known));
        // The files may have been changed or replaced since, and are then new data.
        return workbench_->add_data(files, {}, true);
    }
    const auto create = [this, &workspace, files](const Settings& settings) {
        create_project(workspace, files, settings);
    };
    const Setting* grouping = workspace.grouping(files);
    grouping != nullptr ? ask_for_grouping(this, *grouping, create) : create({});
}

void MainWindow::create_project(const Workspace& workspace, const std::vector<Path>& files, const Settings& settings) {
    jobs_.start(tr("Opening"), [=, this, &workspace](const Progress&) {
        Failures failures;
        const std::vector<Source> sources = find_sources(workspace, files, settings, failures);
        return [=, this, &workspace] {
            if (!sources.empty()) {
                Project project =
                    Project::create(project_path_for(files, workspace.about().name), workspace.about().name);
                record_sources(project, sources);
                const QString place = to_qt(project.path().string());
                show_project(std::move(project));
                messages_->show_note(tr("Every step is kept in %1.").arg(place));
            }
            for (const Text& text : failures.texts()) messages_->show_error(translated(text));
        };
    });
}

void MainWindow::add(const std::vector<Path>& paths) {
    if (paths.empty()) return;
    if (workbench_ == nullptr || is_project(paths.front())) return open(paths);
    jobs_.attempt([&] {
        const std::vector<Path> files = workbench_->workspace().files_in(paths);
        const auto add_them = [this, files](const Settings& settings) { workbench_->add_data(files, settings, false); };
        const Setting* grouping = workbench_->workspace().grouping(files);
        grouping != nullptr ? ask_for_grouping(workbench_, *grouping, add_them) : add_them({});
    });
}

void MainWindow::open_demo(const QString& name) {
    jobs_.start(tr("Simulating"), [this, name, folder = projects_folder() / "Simulated"](const Progress& progress) {
        constexpr std::uint64_t demo_seed = 3;
        const Workspace& workspace = workspace_named(name.toStdString());
        const Path path = folder / (workspace.about().name + " demo (simulated).sonde");
        if (!std::filesystem::exists(path)) {
            Failures failures;
            std::vector<Path> files = workspace.simulate(folder, demo_seed, {}, progress.part(0.0, 0.7));
            std::erase_if(files, [&](const Path& file) { return !workspace.accepts(file); });
            std::vector<Dossier> dossiers;
            for (const Source& source : find_sources(workspace, files, workspace.about().demo_settings, failures))
                dossiers.push_back({source});
            std::vector<Outcome> outcomes =
                detect_all(workspace, std::move(dossiers), {}, failures, progress.part(0.7, 1.0));
            failures.throw_first();
            Project project = Project::create(path, workspace.about().name);
            record_proposals(project, std::move(outcomes));
        }
        return [this, path] { open({path}); };
    });
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile)) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    std::vector<Path> paths;
    for (const QUrl& url : event->mimeData()->urls()) {
        if (url.isLocalFile()) paths.push_back(to_path(url.toLocalFile()));
    }
    add(paths);
}

void MainWindow::closeEvent(QCloseEvent* /*event*/) { finish_typing(); }

bool MainWindow::eventFilter(QObject* target, QEvent* event) {
    if (workbench_ == nullptr) return false;
    if (target == this && event->type() == QEvent::WindowActivate) {
        workbench_->document().change([](Project& project) { project.refresh(); });
    }
    if (target == this && event->type() == QEvent::WindowDeactivate) workbench_->view().show_overlays(true);
    const auto* widget = qobject_cast<QWidget*>(target);
    if ((event->type() != QEvent::KeyPress && event->type() != QEvent::KeyRelease) || widget == nullptr ||
        widget->window() != this)
        return false;
    const auto* key = static_cast<QKeyEvent*>(event);
    if (qobject_cast<const QLineEdit*>(widget) != nullptr) {
        // Enter hands the keys back to the review.
        const bool is_entered =
            event->type() == QEvent::KeyRelease && (key->key() == Qt::Key_Return || key->key() == Qt::Key_Enter);
        if (is_entered) workbench_->setFocus();
        return false;
    }
    if (key->key() != Qt::Key_Space || widget->inherits("QAbstractButton")) return false;
    if (!key->isAutoRepeat()) workbench_->view().show_overlays(event->type() == QEvent::KeyRelease);
    return true;
}

}  // namespace sonde
