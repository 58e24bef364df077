#pragma once

#include "views/review/workspace_view.h"

namespace sonde {

// The queue with its filter, and the slider that previews a bulk decision.
class QueuePanel : public QWidget {
    Q_OBJECT

public:
    QueuePanel(Document& document, const WorkspaceView& view);
};

}  // namespace sonde
