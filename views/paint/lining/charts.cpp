#include "views/paint/lining/charts.h"

#include <QPainterPath>
#include <map>

#include "core/lining/labels.h"
#include "views/paint/colours.h"
#include "views/paint/lining/echogram.h"
#include "views/paint/lining/overlay.h"
#include "views/paint/wording.h"

namespace sonde::lining {
namespace {

QString tr(const char* text) { return QCoreApplication::translate("lining", text); }

struct Band {
    float under;
    QRgb colour;
    const char* name;
};

constexpr std::array bands{Band{0.75F, 0x9E1420, "<75%"}, Band{0.9F, 0xE8442E, "<90%"}, Band{1.0F, 0xFBAE44, "<100%"},
                           Band{1.15F, 0x7FC9BE, "≥100%"}, Band{99.0F, 0x3A93B5, "≥115%"}};

std::vector<Gauge::Reading> by_pixel(const Gauge& gauge, const Plot& plot,
                                     const std::function<double(double)>& trace_at) {
    std::vector<Gauge::Reading> readings(std::max(1, ceil_int(plot.area.width())));
    const auto edge = [&](std::size_t pixel) { return trace_at(plot.x.at(1.0 * pixel / readings.size())); };
    for (std::size_t pixel = 0; pixel < readings.size(); ++pixel)
        readings[pixel] = gauge.over(edge(pixel), edge(pixel + 1));
    return readings;
}

// Calls `draw` with the rectangle and the first reading of each run of pixels that have the same key.
void for_each_run(std::span<const Gauge::Reading> readings, const QRectF& area, const auto& key, const auto& draw) {
    const double width = area.width() / readings.size();
    for (const auto run :
         readings | std::views::chunk_by([&](const auto& one, const auto& next) { return key(one) == key(next); }))
        draw(QRectF(area.left() + width * (run.begin() - readings.begin()), area.top(), width * run.size(),
                    area.height()),
             run.front());
}

void hatch_unreadable(QPainter& painter, std::span<const Gauge::Reading> readings, const QRectF& area) {
    for_each_run(readings, area, std::mem_fn(&Gauge::Reading::has_unreadable),
                 [&](const QRectF& part, const Gauge::Reading& reading) {
                     if (reading.has_unreadable) paint_hatch(painter, part);
                 });
}

void paint_bands_key(QPainter& painter, const Plot& plot, const QPalette& palette) {
    painter.setFont(sized(painter.font(), 10));
    painter.setPen(palette.color(QPalette::PlaceholderText));
    QPointF end = plot.area.topRight() - QPointF(0.0, 8.0);
    const auto add = [&](const QString& name, const QColor& colour) {
        end.rx() -= painter.fontMetrics().horizontalAdvance(name);
        painter.drawText(end, name);
        painter.fillRect(QRectF(end - QPointF(11.0, 8.0), QSizeF(8.0, 8.0)), colour);
        end.rx() -= 18.0;
    };
    add(tr("void"), box_colour(void_label));
    for (const Band& band : bands | std::views::reverse) add(band.name, band.colour);
}

}  // namespace

QColor share_colour(const Gauge::Reading& reading) {
    if (!reading.least_share) return {reading.least ? 0xA9B2BEU : 0x6B7480U};
    return {std::ranges::upper_bound(bands, *reading.least_share, {}, &Band::under)->colour};
}

Range thickness_range(const Gauge& gauge) {
    const auto [least, most] = gauge.bounds;
    const double margin = 0.12 * (most - least) + 0.02 * std::abs(most) + 1e-3;
    return {least - margin, most + margin};
}

void paint_thickness(QPainter& painter, const Scale& scale, const Gauge& gauge, const Plot& plot, const QString& title,
                     const QPalette& palette) {
    Captions captions = radargram_captions(scale, {plot.area, plot.x});
    captions.title = title;
    captions.y = scale.is_metric() ? tr("Thickness (m)") : scale.is_picture ? tr("Row") : tr("Sample");
    captions.y_ticks = round_ticks(plot.y, plot.area.height(), 20.0);
    for (const Tick& tick : *captions.y_ticks)
        painter.fillRect(QRectF(plot.area.left(), plot.to_screen({0.0, tick.at}).y(), plot.area.width(), 1.0),
                         translucent(palette.color(QPalette::Mid), 0.5));
    paint_axes(painter, plot, captions, palette);

    painter.save();
    painter.setClipRect(plot.area);
    painter.setRenderHint(QPainter::Antialiasing);
    const std::vector<Gauge::Reading> readings = by_pixel(gauge, plot, std::identity());
    const auto y_of = [&](std::optional<float> value) { return plot.to_screen({0.0, value.value_or(0.0F)}).y(); };
    // Zoomed in, the line runs between traces rather than in steps.
    const bool is_close = std::abs(plot.x.span()) < plot.area.width();
    const auto key = [](const Gauge::Reading& reading) {
        return std::tuple(reading.least.has_value(), reading.design_m, reading.least_share.value_or(1.0F) < 1.0F);
    };
    std::optional<QPointF> last;
    for_each_run(readings, plot.area, key, [&](const QRectF& part, const Gauge::Reading& first) {
        if (first.design_m)
            painter.fillRect(QRectF(part.left(), y_of(first.design_m) - 0.8, part.width(), 1.6), design_colour);
        QPolygonF points;
        if (last) points.append(*last);
        last.reset();
        if (!first.least) return;
        const double width = plot.area.width() / readings.size();
        for (int pixel = 0; pixel < nearest_int(part.width() / width); ++pixel) {
            const double x = part.left() + (pixel + 0.5) * width;
            const Pick pick = pick_at(gauge.profile, plot.to_data({x, 0.0}).x());
            points.append({x, y_of(is_close && pick.is_readable() ? std::optional<float>(scale.depth(pick.sample))
                                                                  : (&first + pixel)->least)});
        }
        last = points.back();
        if (first.least_share.value_or(1.0F) < 1.0F) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(translucent(thin_colour, 0.6));
            painter.drawPolygon(points + QList{QPointF(part.right(), y_of(first.design_m)),
                                               QPointF(part.left(), y_of(first.design_m))});
        }
        painter.setPen(QPen(palette.color(QPalette::Text), 1.0));
        painter.drawPolyline(points);
    });
    for (int pixel = 0; pixel < std::ssize(readings); pixel += 4) {
        const QPointF place(plot.area.left() + pixel + 0.5, y_of(readings[pixel].least));
        if (readings[pixel].least && pick_at(gauge.profile, plot.to_data(place).x()).is_inferred)
            painter.fillRect(QRectF(place - QPointF(1.3, 1.3), QSizeF(2.6, 2.6)), inferred_colour.darker(115));
    }
    hatch_unreadable(painter, readings, plot.area);
    painter.restore();
}

void paint_ribbon(QPainter& painter, const Sheet& sheet, const Gauge& gauge, const Plot& plot, Along along) {
    const bool is_by_trace = along == Along::traces;
    const std::vector<Gauge::Reading> readings =
        by_pixel(gauge, plot, [&](double x) { return is_by_trace ? x : sheet.scale.trace_at_chainage(x); });
    const QRectF& area = plot.area;
    const auto colour_of = [](const Gauge::Reading& reading) {
        return reading.least ? share_colour(reading) : QColor(Qt::transparent);
    };
    for_each_run(readings, area, colour_of, [&](const QRectF& part, const Gauge::Reading& reading) {
        painter.fillRect(part, colour_of(reading));
    });
    hatch_unreadable(painter, readings, area);
    const auto x_of = [&](double trace) {
        return plot.to_screen({is_by_trace ? trace : sheet.scale.chainage_m(trace), 0.0}).x();
    };
    for (const Finding& finding : sheet.findings) {
        if (finding.status == Status::rejected || (finding.label != void_label && finding.label != loose_label))
            continue;
        const Box& box = std::get<Box>(finding.shape);
        const auto [left, right] = std::minmax({x_of(box.left), x_of(box.right)});
        const QRectF mark(left, area.center().y() - 3.0, std::max(2.0, right - left), 6.0);
        painter.fillRect((mark + QMarginsF(0.7, 0.7, 0.7, 0.7)) & area, QColor(0, 0, 0, 170));
        painter.fillRect(mark & area, box_colour(finding.label));
    }
}

RingPlan::RingPlan(std::span<const GaugedLine> lines) {
    std::map<std::pair<double, SourceId>, std::vector<GaugedLine>> by_place;
    for (const GaugedLine& line : lines) {
        const Scale& scale = line.sheet->scale;
        if (!scale.is_metric()) continue;
        const auto [from_m, to_m] = scale.extent_m();
        extent_m_ = by_place.empty() ? Range{from_m, to_m}
                                     : Range{std::min(from_m, extent_m_.from), std::max(to_m, extent_m_.to)};
        by_place[scale.position != nullptr ? std::pair(scale.position->degrees, SourceId{0})
                                           : std::pair(360.0, line.sheet->source.id)]
            .push_back(line);
    }
    rows_ = by_place | std::views::values | std::ranges::to<std::vector>();
}

Plot RingPlan::whole(const QRectF& area) const {
    constexpr double names_px = 24.0;
    return {area - QMarginsF(names_px, 0.0, 0.0, -14.0),
            {extent_m_.from, std::max(extent_m_.to, extent_m_.from + 0.01)},
            {0.0, std::max<double>(1.0, rows_.size())}};
}

void RingPlan::paint(QPainter& painter, const Plot& plot, const QPalette& palette) const {
    if (rows_.empty()) return;
    const Scale& first = rows_.front().front().sheet->scale;
    Captions captions{tr("Plan"),
                      {},
                      {},
                      chainage_ticks(first, {first.trace_at_chainage(plot.x.from), first.trace_at_chainage(plot.x.to)},
                                     plot.area.width()),
                      std::vector<Tick>()};
    for (Tick& tick : *captions.x_ticks) tick.at = first.chainage_m(tick.at);
    paint_axes(painter, plot, captions, palette);
    painter.save();
    paint_bands_key(painter, plot, palette);
    for (int row = 0; const std::vector<GaugedLine>& lines : rows_) {
        const double top = plot.to_screen({0.0, 1.0 * row++}).y();
        const QRectF band(plot.area.left(), top + 1.0, plot.area.width(), plot.area.height() / rows_.size() - 1.0);
        for (const auto& [sheet, gauge] : lines) paint_ribbon(painter, *sheet, *gauge, {band, plot.x}, Along::chainage);
        if (band.height() < 9.0) continue;
        painter.setPen(palette.color(QPalette::PlaceholderText));
        painter.drawText(QRectF(band.left() - 78.0, band.top(), 73.0, band.height()), Qt::AlignRight | Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(to_qt(lines.front().sheet->title()), Qt::ElideMiddle, 73));
    }
    painter.restore();
}

}  // namespace sonde::lining
