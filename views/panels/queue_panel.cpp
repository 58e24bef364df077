#include "views/panels/queue_panel.h"

#include <QComboBox>
#include <QPushButton>
#include <QSlider>

#include "views/panels/parts.h"
#include "views/panels/queue_list.h"

namespace sonde {

QueuePanel::QueuePanel(Document& document, const WorkspaceView& view) {
    auto* filter = new QComboBox;
    filter->setObjectName("filter");
    filter->setFocusPolicy(Qt::TabFocus);
    filter->addItems({tr("All"), tr("To review"), tr("Accepted"), tr("Rejected")});
    connect(filter, &QComboBox::activated, this, [&document](int index) {
        document.set_filter(index == 0 ? std::nullopt : std::optional(static_cast<Status>(index - 1)));
    });
    auto* heading = new QHBoxLayout;
    heading->addWidget(plain_label(tr("Queue"), "heading"), 1);
    heading->addWidget(filter);

    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName("bulk_threshold");
    slider->setRange(0, 100);
    slider->setToolTip(tr("Unreviewed findings below this confidence are dimmed"));
    connect(slider, &QSlider::valueChanged, this, [&document](int percent) { document.preview_bulk(percent / 100.0); });
    QLabel* threshold = plain_label({}, "quiet");
    auto* sliding = new QHBoxLayout;
    sliding->addWidget(threshold);
    sliding->addWidget(slider, 1);

    auto* buttons = new QHBoxLayout;
    for (const Status status : {Status::rejected, Status::accepted}) {
        auto* button = new QPushButton;
        button->setObjectName(status == Status::accepted ? "bulk_accept" : "bulk_reject");
        button->setFocusPolicy(Qt::TabFocus);
        buttons->addWidget(button);
        connect(button, &QPushButton::clicked, this, [&document, status] { document.decide_bulk(status); });
        const auto refresh = [=, &document] {
            const auto count = std::ranges::count_if(document.queue(), [&](const Finding* finding) {
                return finding->status == Status::proposed &&
                       document.is_dimmed(*finding) == (status == Status::rejected);
            });
            button->setText((status == Status::accepted ? tr("Accept %1 above") : tr("Reject %1 below")).arg(count));
            button->setEnabled(count > 0);
            threshold->setText(tr("Confidence %1").arg(slider->value() / 100.0, 0, 'f', 2));
        };
        connect(&document, &Document::changed, this, refresh);
        refresh();
    }

    QVBoxLayout* layout = panel_layout(this);
    layout->addLayout(heading);
    layout->addWidget(new QueueList(document, view), 1);
    layout->addLayout(sliding);
    layout->addLayout(buttons);
}

}  // namespace sonde
