#pragma once

#include <QListWidget>

#include "views/review/document.h"

namespace sonde {

// The project's sources, each with how much of it is left to review.
class SourcesPanel : public QListWidget {
    Q_OBJECT

public:
    explicit SourcesPanel(Document& document);

private:
    void refresh();

    Document& document_;
};

}  // namespace sonde
