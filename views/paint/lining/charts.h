#pragma once

#include <QPainter>

#include "core/lining/gauge.h"
#include "views/paint/plot.h"

// Thickness against design: as a chart, as a ribbon of colour, and as the unrolled plan of all lines.
namespace sonde::lining {

// Warm under design and cool over it, with a step between. Grey where there is no verdict.
[[nodiscard]] QColor share_colour(const Gauge::Reading& reading);

// Thickness runs down, as in the radargram.
[[nodiscard]] Range thickness_range(const Gauge& gauge);

// With its axes. The plot's x is in traces.
void paint_thickness(QPainter& painter, const Scale& scale, const Gauge& gauge, const Plot& plot, const QString& title,
                     const QPalette& palette);

enum class Along : std::uint8_t { traces, chainage };

// Each pixel shows the worst that it covers, so that no zoom hides a thin stretch.
void paint_ribbon(QPainter& painter, const Sheet& sheet, const Gauge& gauge, const Plot& plot, Along along);

struct GaugedLine {
    const Sheet* sheet = nullptr;
    const Gauge* gauge = nullptr;
};

// A row for each place on the ring, from the left wall over the crown. A line without a place has a row of its own.
class RingPlan {
public:
    // Lines without a scale are left out.
    explicit RingPlan(std::span<const GaugedLine> lines);

    [[nodiscard]] const std::vector<std::vector<GaugedLine>>& rows() const { return rows_; }
    // In chainage and rows.
    [[nodiscard]] Plot whole(const QRectF& area) const;
    void paint(QPainter& painter, const Plot& plot, const QPalette& palette) const;

private:
    std::vector<std::vector<GaugedLine>> rows_;
    Range extent_m_;
};

}  // namespace sonde::lining
