#include "views/review/document.h"

#include "core/base/batch.h"
#include "core/review/verdicts.h"
#include "views/paint/wording.h"

namespace sonde {

Document::Document(Project project) : project_(std::move(project)) { rebuild_queue(); }

const Source* Document::source() const {
    const auto found = project_.sources().find(source_);
    return found == project_.sources().end() ? nullptr : &found->second;
}

const Finding* Document::selected() const {
    const auto found = project_.findings().find(selected_);
    return found == project_.findings().end() || found->second.source != source_ ? nullptr : &found->second;
}

std::vector<const Finding*> Document::ordered(std::optional<SourceId> source) const {
    std::vector<std::tuple<SourceId, double, FindingId, const Finding*>> ranked;
    for (const auto& [id, finding] : project_.findings()) {
        if (finding.source == source.value_or(finding.source))
            ranked.emplace_back(finding.source, -urgency_(finding), id, &finding);
    }
    std::ranges::sort(ranked);
    return ranked | std::views::elements<3> | std::ranges::to<std::vector>();
}

void Document::rank_by(std::function<double(const Finding&)> urgency) {
    urgency_ = std::move(urgency);
    rebuild_queue();
}

void Document::rebuild_queue() {
    if (source() == nullptr && !project_.sources().empty()) source_ = project_.sources().begin()->first;
    queue_ = ordered(source_);
    std::erase_if(queue_, [&](const Finding* finding) { return filter_ && finding->status != filter_; });
    emit changed();
}

void Document::show_source(SourceId id) {
    if (id == source_) return;
    emit leaving();
    source_ = id;
    rebuild_queue();
}

void Document::select(FindingId id, bool brings_into_view) {
    emit leaving();
    selected_ = id;
    if (const auto found = project_.findings().find(id); found != project_.findings().end())
        show_source(found->second.source);
    emit selection_changed(brings_into_view);
}

bool Document::move_on(int direction, const std::function<bool(const Finding&)>& is_wanted) {
    const std::vector<const Finding*> all = ordered(std::nullopt);
    const std::ptrdiff_t count = std::ssize(all);
    const std::ptrdiff_t start = selected() != nullptr ? std::ranges::find(all, selected()) - all.begin()
                                                       : std::ranges::lower_bound(all, source_, {}, &Finding::source) -
                                                             all.begin() - (direction > 0 ? 1 : 0);
    for (std::ptrdiff_t steps = 1; steps <= count; ++steps) {
        const Finding& finding = *all[(start + direction * steps + 2 * count) % count];
        if (!is_wanted(finding)) continue;
        select(finding.id, true);
        return true;
    }
    return false;
}

void Document::step(int direction) {
    move_on(direction, [&](const Finding& finding) { return !filter_ || finding.status == filter_; });
}

void Document::set_filter(std::optional<Status> status) {
    filter_ = status;
    rebuild_queue();
}

void Document::preview_bulk(double threshold) {
    bulk_threshold_ = threshold;
    emit changed();
}

void Document::change(const std::function<void(Project&)>& action) {
    if (!jobs_.attempt([&] { action(project_); })) jobs_.attempt([&] { project_.refresh(); });
    queue_.clear();
    emit project_changed();
    rebuild_queue();
}

void Document::commit(Edit edit) {
    FindingId added = 0;
    change([&](Project& project) {
        for (const Change<Finding>& one : project.commit(std::move(edit)).findings) {
            if (!one.before && one.after) added = one.after->id;
        }
    });
    if (added != 0) select(added, false);
}

void Document::change_source(const QString& name, const std::function<void(Source&)>& action) {
    if (source() == nullptr) return;
    change([&](Project& project) {
        Source after = *source();
        action(after);
        project.commit({.name = name.toStdString(), .sources = {{*source(), after}}});
    });
}

void Document::set(const Setting& setting, const QString& text, bool is_for_all) {
    change([&](Project& project) {
        Edit edit{.name = tr("Set %1").arg(translated(setting.title).toLower()).toStdString()};
        for (const auto& [id, before] : project.sources()) {
            if (!is_for_all && id != source_) continue;
            Source after = before;
            after.settings.set(setting, text.toStdString());
            edit.sources.push_back({before, after});
        }
        project.commit(std::move(edit));
    });
}

void Document::correct_selected(const QString& name, const std::function<void(Finding&)>& action) {
    if (selected() == nullptr) return;
    change([&](Project& project) {
        Finding after = *selected();
        action(after);
        project.commit({.name = name.toStdString(), .findings = {corrected(*selected(), after)}});
    });
}

void Document::decide(Status status) {
    if (selected() == nullptr) return step(1);
    const QString name = (status == Status::accepted ? tr("Accept %1") : tr("Reject %1")).arg(title_of(*selected()));
    commit({.name = name.toStdString(), .findings = {decided(*selected(), status)}});
    if (selected() == nullptr || selected()->status != status) return;
    if (!move_on(1, [](const Finding& finding) { return finding.status == Status::proposed; }))
        emit jobs_.noted(tr("Every finding is reviewed."));
}

void Document::decide_bulk(Status status) {
    Edit edit{.name =
                  (status == Status::accepted ? tr("Accept by confidence") : tr("Reject by confidence")).toStdString()};
    for (const Finding* finding : queue_) {
        if (finding->status == Status::proposed && is_dimmed(*finding) == (status == Status::rejected))
            edit.findings.push_back(decided(*finding, status));
    }
    commit(std::move(edit));
}

void Document::show_edit(const std::optional<Edit>& edit) {
    if (!edit) return;
    if (edit->findings.size() == 1 && edit->findings.front().after)
        return select(edit->findings.front().after.value_or(Finding()).id, true);
    if (edit->sources.size() == 1 && edit->sources.front().after)
        show_source(edit->sources.front().after.value_or(Source()).id);
}

void Document::undo() {
    std::optional<Edit> edit;
    change([&](Project& project) { edit = project.undo(); });
    show_edit(edit);
}

void Document::redo() {
    std::optional<Edit> edit;
    change([&](Project& project) { edit = project.redo(); });
    show_edit(edit);
}

void Document::remember(SourceId source, const Derived& derived) {
    Failures().attempt([&] { project_.store_derived(source, derived); });
}

}  // namespace sonde
