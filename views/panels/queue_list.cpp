#include "views/panels/queue_list.h"

#include <QPainter>
#include <QStyledItemDelegate>

#include "views/paint/colours.h"
#include "views/paint/wording.h"

namespace sonde {
namespace {

constexpr QSize thumbnail_size(64, 48);

class Card : public QStyledItemDelegate {
public:
    Card(const Document& document, const WorkspaceView& view, QObject* parent)
        : QStyledItemDelegate(parent), document_(document), view_(view) {}

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override {
        return {200, thumbnail_size.height() + 12};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        if (index.row() >= std::ssize(document_.queue())) return;
        const Finding& finding = *document_.queue()[index.row()];
        const QPalette& palette = option.palette;
        painter->save();
        if (&finding == document_.selected()) {
            painter->fillRect(option.rect, palette.alternateBase());
            painter->fillRect(QRect(option.rect.topLeft(), QSize(3, option.rect.height())), palette.highlight());
        }
        painter->setOpacity(document_.is_dimmed(finding) || finding.status == Status::rejected ? 0.45 : 1.0);
        const QRect picture(option.rect.topLeft() + QPoint(8, 6), thumbnail_size);
        painter->fillRect(picture, palette.mid());
        painter->drawImage(picture.topLeft(),
                           view_.thumbnail(finding, thumbnail_size, painter->device()->devicePixelRatio()));

        const QRect line(picture.right() + 10, picture.top() - 1, option.rect.right() - picture.right() - 18, 17);
        QFont font = option.font;
        font.setWeight(QFont::DemiBold);
        painter->setFont(font);
        painter->setPen(palette.color(QPalette::Text));
        painter->drawText(line, Qt::AlignVCenter, view_.title(finding));

        font.setWeight(QFont::Normal);
        font.setPixelSize(11);
        painter->setFont(font);
        const std::array verdicts{QueueList::tr("To review"), QueueList::tr("✓ Accepted"), QueueList::tr("✕ Rejected")};
        const bool is_light = palette.color(QPalette::Base).lightness() > 128;
        painter->setPen(status_colour(finding.status).darker(is_light ? 150 : 100));
        painter->drawText(line, Qt::AlignVCenter | Qt::AlignRight, verdicts.at(std::to_underlying(finding.status)));
        painter->setPen(palette.color(QPalette::PlaceholderText));
        painter->drawText(line.translated(0, 17), Qt::AlignVCenter,
                          painter->fontMetrics().elidedText(view_.summary(finding), Qt::ElideRight, line.width()));

        const QRect last = line.translated(0, 33);
        if (finding.model.empty()) {
            painter->drawText(last, Qt::AlignVCenter, QueueList::tr("Added by a person"));
        } else {
            painter->drawText(last, Qt::AlignVCenter | Qt::AlignRight, QString::number(finding.confidence, 'f', 2));
            const QRectF bar(last.left(), last.center().y() - 1.0, last.width() - 34.0, 4.0);
            painter->fillRect(bar, palette.mid());
            painter->fillRect(QRectF(bar.topLeft(), QSizeF(bar.width() * finding.confidence, bar.height())),
                              status_colour(finding.status));
        }
        painter->restore();
    }

private:
    const Document& document_;
    const WorkspaceView& view_;
};

}  // namespace

QueueList::QueueList(Document& document, const WorkspaceView& view) : document_(document) {
    setObjectName("queue");
    setModel(&rows_);
    setItemDelegate(new Card(document, view, this));
    setUniformItemSizes(true);
    setEditTriggers(NoEditTriggers);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(&document, &Document::changed, this, &QueueList::refresh);
    connect(&document, &Document::selection_changed, this, &QueueList::refresh);
    connect(&view, &WorkspaceView::data_changed, this, &QueueList::refresh);
    const auto choose = [this](const QModelIndex& index) {
        if (index.isValid() && index.row() < std::ssize(document_.queue()))
            document_.select(document_.queue()[index.row()]->id, true);
    };
    connect(this, &QListView::pressed, this, choose);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [choose](const QItemSelection& chosen) { choose(chosen.indexes().value(0)); });
    refresh();
}

void QueueList::refresh() {
    const QSignalBlocker quiet(selectionModel());
    QStringList titles;
    for (const Finding* finding : document_.queue()) titles.append(title_of(*finding));
    if (titles != rows_.stringList()) rows_.setStringList(titles);
    const QModelIndex current = rows_.index(
        static_cast<int>(std::ranges::find(document_.queue(), document_.selected()) - document_.queue().begin()));
    selectionModel()->setCurrentIndex(current, QItemSelectionModel::ClearAndSelect);
    scrollTo(current);
    viewport()->update();
}

void QueueList::paintEvent(QPaintEvent* event) {
    QListView::paintEvent(event);
    if (!document_.queue().empty()) return;
    const bool is_detected = document_.source() != nullptr && document_.source()->score;
    QPainter painter(viewport());
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(viewport()->rect() - QMargins(20, 0, 20, 0), Qt::AlignCenter | Qt::TextWordWrap,
                     is_detected ? tr("No findings to show.") : tr("No findings yet. Press Detect, or draw one."));
}

}  // namespace sonde
