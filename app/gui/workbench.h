#pragma once

#include <QSplitter>

#include "app/operations/outputs.h"
#include "views/review/workspace_view.h"

namespace sonde {

// An open project: sources and settings, the workspace's views, the queue and the inspector.
// Its commands run as jobs, and report through the document's.
class Workbench : public QSplitter {
    Q_OBJECT

public:
    explicit Workbench(Project project);
    ~Workbench() override;

    [[nodiscard]] Document& document() { return document_; }
    [[nodiscard]] const Workspace& workspace() const { return workspace_; }
    [[nodiscard]] WorkspaceView& view() { return *view_; }

    // On reopening, each file keeps the settings that it had.
    void add_data(const std::vector<Path>& inputs, Settings settings, bool is_reopening);
    void detect(bool is_every_source);
    void use_model(const Path& folder) { model_ = folder; }
    void import_labels(const std::vector<Path>& labels);
    void load_truth(const std::vector<Path>& labels);
    void export_to(const Path& output, Include include);
    void save_picture(const Path& output, bool is_whole);
    void locate_data(const Path& folder);
    void copy_settings_to_all();

private:
    [[nodiscard]] QWidget* make_left_panel();
    void read_labels(const std::vector<Path>& labels, const std::function<void(std::vector<Outcome>)>& use);
    // Runs another method on the current source, and shows what it finds without storing it.
    void compare_with(const QString& method);
    void show_as_truth(const std::vector<Outcome>& outcomes);
    void report(const Failures& failures);

    Document document_;
    const Workspace& workspace_;
    WorkspaceView* view_;
    Path model_;
    std::stop_source comparing_;
    std::weak_ptr<const std::vector<Dossier>> detecting_;  // Held by the job for as long as it runs.
};

}  // namespace sonde
