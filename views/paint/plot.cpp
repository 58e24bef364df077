#include "views/paint/plot.h"

#include <QBuffer>
#include <cmath>

#include "core/base/numbers.h"

namespace sonde {
namespace {

constexpr QMarginsF margins(56.0, 24.0, 10.0, 36.0);

}  // namespace

std::vector<Tick> round_ticks(const Range& range, double length_px, double spacing_px) {
    const double rough = std::abs(range.span()) * spacing_px / std::max(length_px, spacing_px);
    if (!(rough > 0.0)) return {};
    const double decade = std::pow(10.0, std::floor(std::log10(rough)));
    const double step = decade * (rough > 5.0 * decade ? 10.0 : rough > 2.0 * decade ? 5.0 : 2.0);
    const double first = std::ceil(std::min(range.from, range.to) / step - 1e-9);
    std::vector<Tick> values;
    for (int index = 0; (first + index) * step <= std::max(range.from, range.to); ++index) {
        const double value = (first + index) * step + 0.0;
        values.push_back({value, QString::number(value, 'g', 7)});
    }
    return values;
}

Range kept_within(const Range& range, const Range& whole) {
    const double width = std::min(1.0, range.span() / whole.span());
    const double start = std::clamp(whole.share_of(range.from), 0.0, 1.0 - width);
    return {whole.at(start), whole.at(start + width)};
}

QRectF plot_area(const QRectF& frame) {
    const QRectF area = frame - margins;
    return {area.topLeft(), area.size().expandedTo({1.0, 1.0})};
}

Plot with_equal_scales(Plot plot) {
    const double ratio = std::abs(plot.x.span() / plot.area.width() / (plot.y.span() / plot.area.height()));
    Range& narrow = ratio > 1.0 ? plot.y : plot.x;
    const double factor = std::max(ratio, 1.0 / ratio);
    narrow = {narrow.at(0.5 - factor / 2.0), narrow.at(0.5 + factor / 2.0)};
    return plot;
}

void paint_axes(QPainter& painter, const Plot& plot, const Captions& captions, const QPalette& palette) {
    const QRectF& area = plot.area;
    painter.save();
    painter.setFont(sized(painter.font(), 12, QFont::DemiBold));
    painter.setPen(palette.color(QPalette::Text));
    painter.drawText(QRectF(area.left(), area.top() - margins.top(), area.width(), margins.top()), Qt::AlignVCenter,
                     captions.title);

    painter.setFont(sized(painter.font(), 11));
    painter.setPen(palette.color(QPalette::PlaceholderText));
    for (const auto& [value, label] : captions.x_ticks.value_or(round_ticks(plot.x, area.width(), 48.0))) {
        const double x = plot.to_screen({value, 0.0}).x();
        painter.drawLine(QLineF(x, area.bottom(), x, area.bottom() + 4.0));
        // A long label at the end is kept inside the frame.
        const double half = painter.fontMetrics().horizontalAdvance(label) / 2.0;
        painter.drawText(
            QRectF(std::min(x, area.right() + margins.right() - half) - 40.0, area.bottom() + 4.0, 80.0, 14.0),
            Qt::AlignCenter | Qt::TextDontClip, label);
    }
    for (const auto& [value, label] : captions.y_ticks.value_or(round_ticks(plot.y, area.height(), 28.0))) {
        const double y = plot.to_screen({0.0, value}).y();
        painter.drawLine(QLineF(area.left() - 4.0, y, area.left(), y));
        painter.drawText(QRectF(area.left() - 47.0, y - 7.0, 40.0, 14.0), Qt::AlignRight | Qt::AlignVCenter, label);
    }
    painter.drawText(QRectF(area.left(), area.bottom() + 18.0, area.width(), 16.0), Qt::AlignCenter, captions.x);
    painter.setPen(palette.color(QPalette::Mid));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(area);
    painter.setPen(palette.color(QPalette::PlaceholderText));
    painter.translate(area.left() - margins.left() + 2.0, area.bottom());
    painter.rotate(-90.0);
    painter.drawText(QRectF(0.0, 0.0, area.height(), 15.0), Qt::AlignCenter, captions.y);
    painter.restore();
}

void write_png(const Path& path, const QImage& picture, const QString& footnote, const QPalette& palette) {
    constexpr double footnote_px = 24.0;
    const double ratio = picture.devicePixelRatio();
    QImage page(picture.width(), picture.height() + ceil_int(footnote_px * ratio), QImage::Format_RGB32);
    page.setDevicePixelRatio(ratio);
    page.fill(palette.color(QPalette::Base));
    {
        QPainter painter(&page);
        painter.drawImage(0, 0, picture);
        painter.setFont(sized(painter.font(), 11));
        painter.setPen(palette.color(QPalette::Text));
        const QRectF line(8.0, picture.height() / ratio, picture.width() / ratio - 16.0, footnote_px);
        painter.drawText(line, Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(footnote, Qt::ElideLeft, floor_int(line.width())));
    }
    page.setText("Description", footnote);
    QBuffer bytes;
    page.save(&bytes, "PNG");
    write_file(path, {bytes.data().constData(), static_cast<std::size_t>(bytes.size())});
}

}  // namespace sonde
