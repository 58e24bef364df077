#include "app/gui/menus.h"

#include <QActionGroup>
#include <QMenuBar>
#include <QMessageBox>

#include "app/gui/dialogs.h"
#include "app/gui/main_window.h"
#include "app/gui/theme.h"
#include "views/paint/wording.h"

namespace sonde {
namespace {

QString tr(const char* text) { return MainWindow::tr(text); }

QString patterns_for(std::span<const std::string_view> extensions) {
    QString patterns;
    for (const std::string_view extension : extensions)
        patterns += " *" + to_qt(extension) + " *" + to_qt(extension).toUpper();
    return patterns;
}

QStringList data_filters() {
    QString patterns = "*.sonde";
    for (const Workspace* workspace : workspaces()) patterns += patterns_for(workspace->about().extensions);
    return {tr("Projects and data (%1)").arg(patterns)};
}

QStringList label_filters(const Workbench& bench) {
    return {tr("Labels (%1)").arg(patterns_for(bench.workspace().about().label_extensions).trimmed())};
}

// Adds actions to one menu. Whatever an action throws is shown as a message.
class Menu {
public:
    Menu(MainWindow& window, const QString& title) : window_(window), menu_(window.menuBar()->addMenu(title)) {}

    QMenu* operator->() const { return menu_; }

    QAction* add(const char* name, const QString& text, const QKeySequence& key,
                 const std::function<void()>& run) const {
        QAction* action =
            menu_->addAction(text, key, &window_, [&window = window_, run] { window.jobs().attempt(run); });
        action->setObjectName(name);
        return action;
    }

    // Enabled while a project is open.
    QAction* add(const char* name, const QString& text, const QKeySequence& key,
                 const std::function<void(Workbench&)>& run) const {
        QAction* action = add(name, text, key, [&window = window_, run] { run(*window.workbench()); });
        on_change([action](Workbench* bench) { action->setEnabled(bench != nullptr); });
        return action;
    }

    void on_change(const std::function<void(Workbench*)>& refresh) const {
        QObject::connect(&window_, &MainWindow::project_changed, menu_,
                         [&window = window_, refresh] { refresh(window.workbench()); });
    }

private:
    MainWindow& window_;
    QMenu* menu_;
};

// A dialog's answer comes later, outside the action that asked.
template <typename... Bound>
auto answering(Workbench& bench, auto command, Bound... bound) {
    return [&bench, command, bound...](const auto& answer) {
        bench.document().jobs().attempt([&] { std::invoke(command, bench, answer, bound...); });
    };
}

QString suggestion_for(Workbench& bench) {
    const Path& project = bench.document().project().path();
    return to_qt((project.parent_path() / project.stem()).string());
}

void add_exports(const Menu& file) {
    for (const Include include : {Include::accepted, Include::unrejected}) {
        const bool is_accepted = include == Include::accepted;
        file.add(is_accepted ? "export" : "export_unrejected",
                 is_accepted ? tr("&Export Accepted…") : tr("Export with Unreviewed…"),
                 QKeySequence(is_accepted ? "Ctrl+E" : "Ctrl+Shift+E"), [include](Workbench& bench) {
                     ask_for_output(&bench, tr("Export"), suggestion_for(bench), bench.workspace().about().outputs,
                                    answering(bench, &Workbench::export_to, include));
                 });
    }
    QAction* to_folder = file.add("export_folder", {}, {}, [](Workbench& bench) {
        const auto write = [](Workbench& same, const Path& folder) { same.export_to(folder / "", Include::accepted); };
        ask_for_folder(&bench, tr("Export"), answering(bench, write));
    });
    file.on_change([to_folder](Workbench* bench) {
        to_folder->setText(
            tr("Export %1 to a Folder…")
                .arg(translated(bench != nullptr ? bench->workspace().about().folder_output : "Labels")));
    });
    for (const bool is_whole : {false, true}) {
        file.add(is_whole ? "save_views" : "save_view",
                 is_whole ? tr("Save All Views as PNG…") : tr("Save This View as &PNG…"),
                 QKeySequence(is_whole ? "Ctrl+Shift+P" : "Ctrl+P"), [is_whole](Workbench& bench) {
                     ask_for_output(&bench, tr("Save a picture"), suggestion_for(bench),
                                    std::array{OutputFormat{".png", "Picture"}},
                                    answering(bench, &Workbench::save_picture, is_whole));
                 });
    }
    file.add("save_copy", tr("Save a &Copy of the Project…"), QKeySequence("Ctrl+Shift+S"), [](Workbench& bench) {
        const auto copy = [](Workbench& same, const Path& path) { same.document().project().save_copy(path); };
        ask_for_output(&bench, tr("Save a copy"), suggestion_for(bench) + tr(" copy"),
                       std::array{OutputFormat{".sonde", "Project"}}, answering(bench, copy));
    });
}

void add_file_menu(MainWindow& window) {
    const Menu file(window, tr("&File"));

    file.add("open", tr("&Open…"), QKeySequence::Open,
             [&] { ask_for_files(&window, tr("Open"), data_filters(), std::bind_front(&MainWindow::open, &window)); });
    file.add("open_folder", tr("Open &Folder…"), QKeySequence("Ctrl+Shift+O"),
             [&] { ask_for_folder(&window, tr("Open a folder"), [&](const Path& folder) { window.open({folder}); }); });
    file.add("other_workspace", tr("Open This Data in Another &Workspace…"), {},
             [&](Workbench&) { window.open_in_another_workspace(); });
    file.add("add_data", tr("&Add Data…"), QKeySequence("Ctrl+Shift+A"), [&](Workbench& bench) {
        ask_for_files(&bench, tr("Add data"), data_filters(), std::bind_front(&MainWindow::add, &window));
    });
    file.add("locate", tr("&Locate Data…"), QKeySequence("Ctrl+L"), [](Workbench& bench) {
        ask_for_folder(&bench, tr("Where is the data now?"), answering(bench, &Workbench::locate_data));
    });
    file->addSeparator();
    file.add("import", tr("&Import Labels…"), QKeySequence("Ctrl+I"), [](Workbench& bench) {
        ask_for_files(&bench, tr("Import labels"), label_filters(bench), answering(bench, &Workbench::import_labels));
    });
    file.add("load_truth", tr("Compare with &Truth…"), QKeySequence("Ctrl+T"), [](Workbench& bench) {
        ask_for_files(&bench, tr("Compare with truth"), label_filters(bench), answering(bench, &Workbench::load_truth));
    });
    file.add("hide_truth", tr("Stop Comparing"), QKeySequence("Ctrl+Shift+T"),
             [](Workbench& bench) { bench.view().set_truth({}); });
    file->addSeparator();
    add_exports(file);
    file->addSeparator();
    file.add("close", tr("Close Project"), QKeySequence("Ctrl+W"), [&](Workbench&) { window.close_project(); });
    file.add("quit", tr("&Quit"), QKeySequence("Ctrl+Q"), [&] { window.close(); });
}

void add_edit_menu(MainWindow& window) {
    const Menu edit(window, tr("&Edit"));
    QAction* undo = edit.add("undo", {}, QKeySequence::Undo, [](Workbench& bench) { bench.document().undo(); });
    QAction* redo = edit.add("redo", {}, {}, [](Workbench& bench) { bench.document().redo(); });
    redo->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});
    edit.on_change([=, &window](Workbench* bench) {
        const auto describe = [](QAction* action, const QString& verb, const std::optional<std::string>& name) {
            action->setText(name ? verb + ": " + to_qt(*name).replace('&', "&&") : verb);
            action->setEnabled(name.has_value());
        };
        window.jobs().attempt([&] {
            describe(undo, tr("&Undo"), bench != nullptr ? bench->document().project().undo_name() : std::nullopt);
            describe(redo, tr("&Redo"), bench != nullptr ? bench->document().project().redo_name() : std::nullopt);
        });
    });
    edit->addSeparator();
    edit.add("share_settings", tr("Use These Settings for All Sources"), {}, &Workbench::copy_settings_to_all);
}

void add_review_menu(MainWindow& window) {
    const Menu review(window, tr("&Review"));
    review.add("detect", tr("&Detect"), QKeySequence("Ctrl+D"), [](Workbench& bench) { bench.detect(false); });
    review.add("detect_all", tr("Detect in All Sources"), QKeySequence("Ctrl+Shift+D"),
               [](Workbench& bench) { bench.detect(true); });
    review.add("use_model", tr("Use Another &Model…"), {}, [](Workbench& bench) {
        ask_for_folder(&bench, tr("Model folder"), answering(bench, &Workbench::use_model));
    });
    review->addSeparator();
    review.add("next", tr("&Next"), Qt::Key_N, [](Workbench& bench) { bench.document().step(1); });
    review.add("previous", tr("&Previous"), Qt::Key_P, [](Workbench& bench) { bench.document().step(-1); });
    review.add("accept", tr("&Accept"), Qt::Key_A, [](Workbench& bench) { bench.document().decide(Status::accepted); })
        ->setAutoRepeat(false);
    review.add("reject", tr("&Reject"), Qt::Key_R, [](Workbench& bench) { bench.document().decide(Status::rejected); })
        ->setAutoRepeat(false);
    review->addSeparator();
    QAction* checked =
        review.add("checked", tr("Source Is Fully &Checked"), QKeySequence("Ctrl+K"), [](Workbench& bench) {
            bench.document().change_source(tr("Mark as checked"),
                                           [](Source& source) { source.is_checked = !source.is_checked; });
        });
    checked->setCheckable(true);
    review.on_change([checked](Workbench* bench) {
        checked->setChecked(bench != nullptr && bench->document().source() != nullptr &&
                            bench->document().source()->is_checked);
    });

    const Menu correct(window, tr("&Correct"));
    correct.on_change([correct](Workbench* bench) {
        if (bench != nullptr && correct->isEmpty()) correct->addActions(bench->view().tools());
        correct->menuAction()->setEnabled(bench != nullptr);
    });
}

void add_view_menu(MainWindow& window) {
    const Menu view(window, tr("&View"));
    view.add("fit", tr("&Fit"), Qt::Key_F, [](Workbench& bench) { bench.view().fit(); });
    view->addAction(tr("Hide Overlays\tHold Space"))->setEnabled(false);
    view->addSeparator();
    auto* themes = new QActionGroup(&window);
    for (const auto& [name, text] : {std::pair("system", tr("Follow the System")), std::pair("light", tr("Light")),
                                     std::pair("dark", tr("Dark"))}) {
        QAction* action = themes->addAction(view.add(name, text, {}, [name] { choose_theme(name); }));
        action->setCheckable(true);
        action->setChecked(chosen_theme() == name);
    }
}

}  // namespace

void build_menus(MainWindow& window) {
    add_file_menu(window);
    add_edit_menu(window);
    add_review_menu(window);
    add_view_menu(window);
    Menu(window, tr("&Help")).add("about", tr("&About Sonde"), {}, [&] {
        QMessageBox::about(&window, tr("About Sonde"),
                           tr("Sonde %1\nReview, correct and export what models find.").arg(SONDE_VERSION));
    });
}

}  // namespace sonde
