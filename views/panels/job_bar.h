#pragma once

#include <QLabel>
#include <QProgressBar>

#include "views/review/jobs.h"

namespace sonde {

// The running job's stage and progress, and Cancel. It hides itself while nothing runs.
class JobBar : public QWidget {
    Q_OBJECT

public:
    JobBar();

    void watch(Jobs& jobs);

signals:
    void cancelled();

private:
    QLabel* stage_;
    QProgressBar* bar_;
};

}  // namespace sonde
