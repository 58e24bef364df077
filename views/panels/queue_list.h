#pragma once

#include <QListView>
#include <QStringListModel>

#include "views/review/workspace_view.h"

namespace sonde {

// The document's queue as cards: thumbnail, label, confidence and status. Only the visible cards are drawn.
class QueueList : public QListView {
    Q_OBJECT

public:
    QueueList(Document& document, const WorkspaceView& view);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();

    Document& document_;
    QStringListModel rows_;
};

}  // namespace sonde
