#include "views/panels/sources_panel.h"

#include "views/paint/wording.h"
#include "views/panels/parts.h"

namespace sonde {

SourcesPanel::SourcesPanel(Document& document) : document_(document) {
    setObjectName("sources");
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setTextElideMode(Qt::ElideMiddle);
    setUniformItemSizes(true);
    connect(&document, &Document::changed, this, &SourcesPanel::refresh);
    connect(this, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (item != nullptr) document_.show_source(item->data(Qt::UserRole).toLongLong());
    });
    refresh();
}

void SourcesPanel::refresh() {
    const QSignalBlocker quiet(this);
    const Project& project = document_.project();
    std::map<SourceId, int> unreviewed;
    for (const Finding& finding : project.findings() | std::views::values)
        unreviewed[finding.source] += finding.status == Status::proposed ? 1 : 0;
    while (count() > std::ssize(project.sources())) delete takeItem(count() - 1);
    for (int row = 0; const auto& [id, source] : project.sources()) {
        QListWidgetItem* entry = row < count() ? item(row) : new QListWidgetItem(this);
        const QString state = unreviewed[id] > 0  ? tr("%1 to review").arg(unreviewed[id])
                              : source.is_checked ? tr("checked")
                              : source.score      ? tr("nothing to review")
                                                  : tr("not detected yet");
        const QString lines = source.files.size() > 1 ? tr("%1 files, ").arg(source.files.size()) : QString();
        entry->setText(to_qt(source.name) + '\n' + capitalised(lines + state));
        entry->setToolTip(plain_tip(to_qt(source.files.front().path.string())));
        entry->setData(Qt::UserRole, static_cast<qlonglong>(id));
        if (&source == document_.source()) setCurrentRow(row);
        ++row;
    }
}

}  // namespace sonde
