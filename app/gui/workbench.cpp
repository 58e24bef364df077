#include "app/gui/workbench.h"

#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>

#include <QTabBar>
#include <QTabWidget>
#include "app/operations/intake.h"
#include "views/lining/lining_view.h"
#include "views/outliers/outliers_view.h"
#include "views/paint/wording.h"
#include "views/panels/parts.h"
#include "views/panels/queue_panel.h"
#include "views/panels/settings_panel.h"
#include "views/panels/sources_panel.h"
#include "views/pipes/pipes_view.h"

namespace sonde {
namespace {

template <typename View>
WorkspaceView* make_view(Document& document) {
    return new View(document);
}

WorkspaceView* view_for(Document& document) {
    const std::map<std::string, WorkspaceView* (*)(Document&)> views{{"pipes", make_view<PipesView>},
                                                                     {"lining", make_view<lining::LiningView>},
                                                                     {"outliers", make_view<outliers::OutliersView>}};
    return views.at(document.project().workspace())(document);
}

// The reviewer may have changed a source while a job worked on its copy.
void catch_up(std::vector<Outcome>& outcomes, const Project& project) {
    std::erase_if(outcomes,
                  [&](const Outcome& outcome) { return !project.sources().contains(outcome.dossier.source.id); });
    for (Outcome& outcome : outcomes) {
        Source& source = outcome.dossier.source;
        const std::optional<double> score = source.score;
        source = project.sources().at(source.id);
        source.score = score;
    }
}

}  // namespace

Workbench::Workbench(Project project)
    : document_(std::move(project)),
      workspace_(workspace_named(document_.project().workspace())),
      view_(view_for(document_)) {
    auto* right = new QSplitter(Qt::Vertical);
    right->addWidget(new QueuePanel(document_, *view_));
    right->addWidget(view_->make_inspector());
    right->setStretchFactor(0, 1);
    right->setSizes({460, 240});
    addWidget(make_left_panel());
    addWidget(view_);
    addWidget(right);
    setStretchFactor(1, 1);
    setSizes({238, 856, 272});
    setFocusProxy(view_);
    connect(&document_, &Document::leaving, this, [this] {
        if (qobject_cast<QLineEdit*>(window()->focusWidget()) != nullptr) view_->setFocus();
    });
    connect(view_, &WorkspaceView::comparison_wanted, this, &Workbench::compare_with);
    document_.step(1);
}

// The panels go before the view, and the view before the document.
Workbench::~Workbench() {
    document_.blockSignals(true);
    delete widget(2);
    delete widget(0);
    delete view_;
}

QWidget* Workbench::make_left_panel() {
    auto* settings = new QWidget;
    auto* column = new QVBoxLayout(settings);
    column->setContentsMargins({});
    auto* tabs = new QTabWidget;
    tabs->setObjectName("setting_groups");
    tabs->setDocumentMode(true);
    tabs->setUsesScrollButtons(false);
    tabs->setFocusPolicy(Qt::TabFocus);
    tabs->tabBar()->setDrawBase(false);
    tabs->tabBar()->setExpanding(true);
    for (const SettingGroup& group : workspace_.about().setting_groups) {
        auto* panel = new SettingsPanel(document_, *view_, group.settings, group.is_for_all);
        panel->layout()->setContentsMargins(0, 6, 0, 0);
        tabs->setTabToolTip(tabs->addTab(panel, translated(group.title)),
                            group.is_for_all ? tr("For all sources") : tr("For this source"));
    }
    column->addWidget(tabs);
    column->addWidget(plain_label(tr("Detect"), "heading"));
    column->addWidget(new SettingsPanel(document_, *view_, workspace_.about().detect_settings, false));
    auto* scroller = new QScrollArea;
    scroller->setWidget(settings);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->setSizeAdjustPolicy(QAbstractScrollArea::AdjustToContents);
    scroller->setMinimumSize(settings->sizeHint().width(), std::min(settings->sizeHint().height() + 8, 420));

    auto* button = new QPushButton(tr("Detect"));
    button->setObjectName("detect_button");
    button->setProperty("role", "primary");
    button->setFocusPolicy(Qt::TabFocus);
    connect(button, &QPushButton::clicked, this, [this] { detect(false); });

    auto* panel = new QWidget;
    QVBoxLayout* layout = panel_layout(panel);
    layout->addWidget(plain_label(tr("Sources"), "heading"));
    layout->addWidget(new SourcesPanel(document_), 1);
    layout->addWidget(scroller);
    layout->addWidget(button);
    return panel;
}

void Workbench::report(const Failures& failures) {
    for (const Text& text : failures.texts()) emit document_.jobs().failed(translated(text));
}

void Workbench::add_data(const std::vector<Path>& inputs, Settings settings, bool is_reopening) {
    for (const SettingGroup& group : workspace_.about().setting_groups) {
        if (group.is_for_all && !is_reopening && document_.source() != nullptr)
            settings = settings.overridden_by(document_.source()->settings.only(group.settings));
    }
    const auto known = is_reopening ? document_.project().sources() : std::map<SourceId, Source>();
    document_.jobs().start(tr("Adding data"), [=, this](const Progress&) {
        Failures failures;
        const std::vector<Source> sources = find_sources(workspace_, inputs, settings, failures, known);
        return [=, this] {
            std::vector<SourceId> ids;
            document_.change([&](Project& project) { ids = record_sources(project, sources); });
            if (!ids.empty() && !is_reopening) document_.show_source(ids.front());
            report(failures);
        };
    });
}

void Workbench::detect(bool is_every_source) {
    view_->setFocus();  // Commits a setting that is still being typed.
    if (document_.source() == nullptr) return;
    const Project& project = document_.project();
    if (!detecting_.expired())
        return emit document_.jobs().noted(tr("A detection is running. Wait for it, or cancel it."));
    const auto dossiers = std::make_shared<const std::vector<Dossier>>(
        is_every_source ? project.dossiers() : std::vector{project.dossier(document_.source()->id)});
    detecting_ = dossiers;
    document_.jobs().start(
        tr("Detecting"), [this, dossiers, model = model_, others = project.sources()](const Progress& progress) {
            Failures failures;
            std::vector<Outcome> outcomes = detect_all(workspace_, *dossiers, model, failures, progress, others);
            return [this, outcomes, failures]() mutable {
                emit document_.leaving();
                catch_up(outcomes, document_.project());
                document_.change([&](Project& changing) { record_proposals(changing, std::move(outcomes)); });
                report(failures);
                const auto& queue = document_.queue();
                const auto first = std::ranges::find(queue, Status::proposed, &Finding::status);
                if (first != queue.end() && document_.selected() == nullptr) document_.select((*first)->id, true);
            };
        });
}

void Workbench::compare_with(const QString& method) {
    comparing_.request_stop();
    if (document_.source() == nullptr || method.isEmpty()) return;
    Source source = *document_.source();
    source.settings.set(*workspace_.about().method_setting(), method.toStdString());
    comparing_ = document_.jobs().start(
        tr("Comparing"),
        [this, source, model = model_, others = document_.project().sources()](const Progress& progress) {
            Failures failures;
            const std::vector<Outcome> outcomes = detect_all(workspace_, {{source}}, model, failures, progress, others);
            failures.throw_first();
            return [this, outcomes] { show_as_truth(outcomes); };
        });
}

void Workbench::show_as_truth(const std::vector<Outcome>& outcomes) {
    std::map<SourceId, std::vector<Finding>> truth;
    for (const Outcome& outcome : outcomes) truth[outcome.dossier.source.id] = outcome.dossier.findings;
    view_->set_truth(std::move(truth));
}

void Workbench::read_labels(const std::vector<Path>& labels, const std::function<void(std::vector<Outcome>)>& use) {
    document_.jobs().start(
        tr("Reading labels"), [=, this, dossiers = document_.project().dossiers()](const Progress& progress) {
            Failures failures;
            const std::vector<Outcome> outcomes = workspace_.read_labels(dossiers, labels, failures, progress);
            return [=, this] {
                emit document_.leaving();
                use(outcomes);
                report(failures);
            };
        });
}

void Workbench::import_labels(const std::vector<Path>& labels) {
    read_labels(labels, [this](std::vector<Outcome> outcomes) {
        catch_up(outcomes, document_.project());
        document_.change([&](Project& project) { record_labels(project, std::move(outcomes)); });
    });
}

void Workbench::load_truth(const std::vector<Path>& labels) {
    read_labels(labels, std::bind_front(&Workbench::show_as_truth, this));
}

void Workbench::export_to(const Path& output, Include include) {
    const Project& project = document_.project();
    if (document_.source() == nullptr) throw Error("There is nothing to export yet.");
    const bool is_current_only = std::ranges::contains(workspace_.about().single_source_outputs, format_of(output));
    for (const Source& source : project.sources() | std::views::values) require_not_input(output, source);
    const std::vector<Dossier> dossiers =
        is_current_only ? std::vector{project.dossier(document_.source()->id)} : project.dossiers();
    document_.jobs().start(tr("Exporting"), [=, this](const Progress& progress) {
        const Text outcome =
            describe_export(export_findings(workspace_, dossiers, include, output, progress), include, output);
        return [this, outcome] { emit document_.jobs().noted(translated(outcome)); };
    });
}

void Workbench::save_picture(const Path& output, bool is_whole) {
    if (extension_of(output) != ".png") throw Error("{}: the name must end in .png.", output);
    for (const Source& source : document_.project().sources() | std::views::values) require_not_input(output, source);
    view_->save_picture(output, is_whole);
    emit document_.jobs().noted(tr("Wrote %1.").arg(to_qt(output.string())));
}

void Workbench::locate_data(const Path& folder) {
    document_.change([&](Project& project) {
        Edit edit{.name = tr("Locate data").toStdString()};
        for (const Source& source : project.sources() | std::views::values)
            edit.sources.push_back({source, relocated(source, folder)});
        if (project.commit(edit).sources.empty())
            throw Error("{}: none of the missing files is in this folder.", folder);
    });
}

void Workbench::copy_settings_to_all() {
    if (document_.source() == nullptr) return;
    const Settings shared = document_.source()->settings.only(
        all_in({workspace_.about().data_settings(), workspace_.about().detect_settings}) |
        std::views::filter(&Setting::is_shared) | std::ranges::to<std::vector>());
    Edit edit{.name = tr("Use settings for all sources").toStdString()};
    for (const Source& source : document_.project().sources() | std::views::values) {
        Source after = source;
        after.settings = source.settings.overridden_by(shared);
        edit.sources.push_back({source, after});
    }
    document_.commit(edit);
}

}  // namespace sonde
