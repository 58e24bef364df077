#pragma once

#include "core/project/project.h"
#include "views/review/jobs.h"

namespace sonde {

// An open project and where the reviewer is in it. Failures go to the jobs' `failed` signal and change nothing.
class Document : public QObject {
    Q_OBJECT

public:
    explicit Document(Project project);

    [[nodiscard]] const Project& project() const { return project_; }
    [[nodiscard]] Jobs& jobs() { return jobs_; }

    [[nodiscard]] const Source* source() const;
    [[nodiscard]] const Finding* selected() const;
    // The current source's findings that pass the filter, the most urgent first.
    [[nodiscard]] const std::vector<const Finding*>& queue() const { return queue_; }
    // While a bulk decision is previewed, the unreviewed findings that fall below it.
    [[nodiscard]] bool is_dimmed(const Finding& finding) const {
        return finding.status == Status::proposed && finding.confidence < bulk_threshold_;
    }

    void show_source(SourceId id);
    void select(FindingId id, bool brings_into_view);
    // To the next or previous finding, in another source if this one has no more.
    void step(int direction);
    // Until this is called, the most confident finding is the most urgent.
    void rank_by(std::function<double(const Finding&)> urgency);
    void set_filter(std::optional<Status> status);
    void preview_bulk(double threshold);

    // Runs any change to the project, then tells the views.
    void change(const std::function<void(Project&)>& action);
    // Selects the last finding that the edit adds.
    void commit(Edit edit);
    void change_source(const QString& name, const std::function<void(Source&)>& action);
    // For the current source, or for all.
    void set(const Setting& setting, const QString& text, bool is_for_all);
    void correct_selected(const QString& name, const std::function<void(Finding&)>& action);
    // Then moves on to the next unreviewed finding.
    void decide(Status status);
    // Accepts the unreviewed findings at or above the previewed threshold, or rejects those below it.
    void decide_bulk(Status status);
    void undo();
    void redo();
    // For measurements, which are no part of the history. A project that cannot take them can still be looked at.
    void remember(SourceId source, const Derived& derived);

signals:
    // Before the selection or the source changes: the last chance to store what is being typed for it.
    void leaving();
    // What the project holds, before the queue is put in order and `changed` follows.
    void project_changed();
    void changed();
    void selection_changed(bool brings_into_view);

private:
    void rebuild_queue();
    void show_edit(const std::optional<Edit>& edit);
    bool move_on(int direction, const std::function<bool(const Finding&)>& is_wanted);
    // By source, then urgency. None stands for all sources.
    [[nodiscard]] std::vector<const Finding*> ordered(std::optional<SourceId> source) const;

    Project project_;
    Jobs jobs_;
    SourceId source_ = 0;
    FindingId selected_ = 0;
    std::optional<Status> filter_;
    double bulk_threshold_ = 0.0;
    std::function<double(const Finding&)> urgency_ = &Finding::confidence;
    std::vector<const Finding*> queue_;
};

}  // namespace sonde
