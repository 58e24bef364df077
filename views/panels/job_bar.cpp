#include "views/panels/job_bar.h"

#include <QToolButton>

#include "views/panels/parts.h"

namespace sonde {

JobBar::JobBar() : stage_(plain_label()), bar_(new QProgressBar) {
    bar_->setFixedSize(160, 6);
    bar_->setTextVisible(false);
    auto* cancel = new QToolButton;
    cancel->setObjectName("cancel_job");
    cancel->setText(tr("Cancel"));
    connect(cancel, &QToolButton::clicked, this, &JobBar::cancelled);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(stage_);
    layout->addWidget(bar_);
    layout->addWidget(cancel);
}

void JobBar::watch(Jobs& jobs) {
    connect(this, &JobBar::cancelled, &jobs, &Jobs::cancel_all);
    connect(&jobs, &Jobs::advanced, this, [this](const QString& stage, double fraction) {
        stage_->setText(stage);
        bar_->setValue(static_cast<int>(100.0 * fraction));
        show();
    });
    connect(&jobs, &Jobs::ended, this, [this, &jobs] { setVisible(jobs.is_busy()); });
    setVisible(jobs.is_busy());
}

}  // namespace sonde
