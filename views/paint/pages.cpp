#include "views/paint/pages.h"

#include <numeric>
#include <ranges>

#include "core/base/error.h"
#include "views/paint/offscreen.h"
#include "views/paint/plot.h"
#include "views/paint/wording.h"

namespace sonde {
namespace {

constexpr QRectF body(52.0, 48.0, 690.0, 1010.0);
constexpr int text_px = 11;
constexpr int cell_px = 10;
constexpr QMarginsF padding(5.0, 2.5, 6.0, 2.5);
const QColor ink(0x1B2129);
const QColor faint(0x657080);
const QColor rule(0xCFD5DD);

double height_of(const QPainter& painter, const QString& text, double width_px) {
    return QFontMetricsF(painter.font(), painter.device())
        .boundingRect(QRectF(0.0, 0.0, width_px, 1e5), Qt::TextWordWrap, text)
        .height();
}

// So that a long name breaks in its cell rather than running over the next.
QString breakable(const QPainter& painter, const QString& text, double width_px) {
    const QFontMetricsF metrics(painter.font(), painter.device());
    QStringList words = text.split(' ');
    for (QString& word : words) {
        for (qsizetype start = 0, end = 2; end <= word.size(); ++end) {
            if (word[end - 1].isLowSurrogate() || metrics.horizontalAdvance(word.mid(start, end - start)) <= width_px)
                continue;
            word.insert(end - 1, QChar::LineSeparator);
            start = end++;
        }
    }
    return words.join(' ');
}

}  // namespace

Pages::Pages(const Path& path, const QString& title, QString footer)
    : writer_(to_qt(path.string())), footer_(std::move(footer)), y_px_(body.top()) {
    writer_.setResolution(96);
    writer_.setPageLayout({QPageSize(QPageSize::A4), QPageLayout::Portrait, {}});
    writer_.setTitle(title);
    writer_.setCreator("Sonde " SONDE_VERSION);
    painter_.begin(&writer_);
    QFont font({"DejaVu Sans", "Noto Sans CJK SC"});
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setFeature("liga", 0);  // Ligatures would spoil a search for words such as "file".
    painter_.setFont(font);
}

void Pages::sign_page() {
    const QRectF line(body.left(), body.bottom() + 16.0, body.width(), 14.0);
    painter_.setFont(sized(painter_.font(), 9));
    painter_.setPen(faint);
    painter_.drawText(line, Qt::AlignLeft,
                      painter_.fontMetrics().elidedText(footer_, Qt::ElideLeft, static_cast<int>(body.width()) - 50));
    painter_.drawText(line, Qt::AlignRight, QString::number(page_++));
}

void Pages::new_page() {
    if (y_px_ == body.top()) return;
    sign_page();
    writer_.newPage();
    y_px_ = body.top();
}

bool Pages::finish() {
    sign_page();
    return painter_.end();
}

void Pages::heading(const QString& text, int size_px) { waiting_headings_.emplace_back(text, size_px); }

void Pages::make_room(double height_px) {
    for (const int size_px : waiting_headings_ | std::views::values) height_px += 2.4 * size_px;
    if (y_px_ + height_px > body.bottom()) new_page();
    for (const auto& [text, size_px] : std::exchange(waiting_headings_, {})) {
        if (y_px_ > body.top()) y_px_ += 0.7 * size_px;
        painter_.setFont(sized(painter_.font(), size_px, QFont::Bold));
        painter_.setPen(ink);
        const QString broken = breakable(painter_, text, body.width());
        const double height = height_of(painter_, broken, body.width());
        painter_.drawText(QRectF(body.left(), y_px_, body.width(), height), Qt::TextWordWrap, broken);
        y_px_ += height + 0.4 * size_px;
    }
}

void Pages::paragraph(const QString& text, const QColor& tint) {
    const double inset = tint.alpha() > 0 ? 7.0 : 0.0;
    const double width = body.width() - 2.0 * inset;
    painter_.setFont(sized(painter_.font(), text_px));
    const QString broken = breakable(painter_, text, width);
    const double height = height_of(painter_, broken, width) + 2.0 * inset;
    make_room(height);
    painter_.fillRect(QRectF(body.left(), y_px_, body.width(), height), tint);
    painter_.setFont(sized(painter_.font(), text_px));
    painter_.setPen(ink);
    painter_.drawText(QRectF(body.left() + inset, y_px_ + inset, width, height), Qt::TextWordWrap, broken);
    y_px_ += height + 6.0;
}

void Pages::table(const std::vector<Column>& columns, const std::vector<Row>& rows, double least_row_px) {
    const double weights =
        std::transform_reduce(columns.begin(), columns.end(), 0.0, std::plus(), std::mem_fn(&Column::weight));
    const auto inner_width = [&](const Column& column) {
        return body.width() * column.weight / weights - padding.left() - padding.right();
    };
    const auto measure = [&](Row& row) {
        painter_.setFont(sized(painter_.font(), cell_px));
        double height = 0.0;
        for (auto [cell, column] : std::views::zip(row.cells, columns)) {
            cell = breakable(painter_, cell, inner_width(column));
            height = std::max(height, height_of(painter_, cell, inner_width(column)));
        }
        return height + padding.top() + padding.bottom();
    };
    const auto draw = [&](const Row& row, double height) {
        painter_.fillRect(QRectF(body.left(), y_px_, body.width(), height), row.tint);
        painter_.setFont(sized(painter_.font(), cell_px));
        painter_.setPen(ink);
        QRectF cell(body.left(), y_px_, 0.0, height);
        for (const auto& [text, column] : std::views::zip(row.cells, columns)) {
            cell = {cell.right(), y_px_, body.width() * column.weight / weights, height};
            painter_.drawText(cell - padding,
                              Qt::TextWordWrap | Qt::TextDontClip | Qt::AlignVCenter |
                                  (column.is_number ? Qt::AlignRight : Qt::AlignLeft),
                              text);
        }
        y_px_ += height;
        painter_.fillRect(QRectF(body.left(), y_px_ - 0.5, body.width(), 0.5), rule);
    };
    Row titles{columns | std::views::transform(&Column::title) | std::ranges::to<QStringList>(), QColor(0xE9EDF2)};
    const double titles_height = measure(titles);
    int titled_page = 0;
    for (Row row : rows) {
        const double height = std::max(least_row_px, measure(row));
        make_room(height + (titled_page == 0 ? titles_height : 0.0));
        if (std::exchange(titled_page, page_) != page_) draw(titles, titles_height);
        draw(row, height);
    }
    y_px_ += 8.0;
}

void Pages::figure(double height_px, const std::function<void(QPainter&, const QRectF& frame)>& draw) {
    make_room(height_px);
    painter_.save();
    draw(painter_, {body.left(), y_px_, body.width(), height_px});
    painter_.restore();
    y_px_ += height_px + 4.0;
}

void write_document(const Path& path, const QString& title, const std::function<void(Pages&)>& fill) {
    const auto application = offscreen_application();
    write_atomically(path, [&](const Path& temporary) {
        Pages pages(temporary, title, title);
        pages.heading(title, 22);
        fill(pages);
        if (!pages.finish())
            throw Error("{}: the report could not be written. Check the folder and its free space.", path);
    });
}

}  // namespace sonde
