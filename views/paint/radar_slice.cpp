#include "views/paint/radar_slice.h"

#include <QCoreApplication>

namespace sonde {
namespace {

QString tr(const char* text) { return QCoreApplication::translate("radar", text); }

// By the indices of a Point3.
std::array<Axis, 3> axes_of(const Grid& grid) { return {grid.trace, grid.line, grid.sample}; }

double to_index(int axis, double position, const Calibration& calibration) {
    return axis == 2 ? calibration.sample_at_depth(position)
                     : position / (axis == 0 ? calibration.trace_spacing_m : calibration.line_spacing_m);
}

// The visible cells, averaged through the thickness, as a volume of one line.
Volume slab_of(const Volume& volume, const Calibration& calibration, const Slice& slice, const Plot& plot) {
    const std::array<Axis, 3> axes = axes_of(volume.grid);
    const std::array<std::size_t, 3> strides{volume.grid.offset(0, 1, 0), volume.grid.offset(1, 0, 0), 1};
    const auto cells = [&](int axis, double one, double other, int margin) {
        const int first = axes[axis].nearest(to_index(axis, std::min(one, other), calibration));
        const int last = axes[axis].nearest(to_index(axis, std::max(one, other), calibration));
        return std::pair(std::max(0, first - margin), std::min(axes[axis].count, last + 1 + margin));
    };
    const double middle = slice.through[slice.normal()];
    const auto [first_layer, end_layer] =
        cells(slice.normal(), middle - slice.thickness / 2.0, middle + slice.thickness / 2.0, 0);
    const auto [first_column, end_column] = cells(slice.horizontal(), plot.x.from, plot.x.to, 1);
    const auto [first_row, end_row] = cells(slice.vertical(), plot.y.from, plot.y.to, 1);

    Volume slab({{1},
                 axes[slice.horizontal()].part(first_column, end_column - first_column),
                 axes[slice.vertical()].part(first_row, end_row - first_row)});
    const float weight = 1.0F / static_cast<float>(end_layer - first_layer);
    const std::size_t row_stride = strides[slice.vertical()];
    for (int column = first_column; column < end_column; ++column) {
        const std::span<float> sums = slab.trace(0, column - first_column);
        for (int layer = first_layer; layer < end_layer; ++layer) {
            const float* values = &volume.values[column * strides[slice.horizontal()] +
                                                 layer * strides[slice.normal()] + first_row * row_stride];
            for (std::size_t row = 0; row < sums.size(); ++row) sums[row] += weight * values[row * row_stride];
        }
    }
    // Where a pixel covers several cells, picking one of them would shimmer and could hide a pipe.
    const auto thinned = [](const Axis& axis, double pixels) {
        return axis.count > 1.5 * pixels ? axis.with_step(axis.step * axis.count / pixels) : axis;
    };
    const Grid coarse{
        {1}, thinned(slab.grid.trace, 2.0 * plot.area.width()), thinned(slab.grid.sample, 2.0 * plot.area.height())};
    return coarse == slab.grid ? slab : resampled(slab, coarse);
}

// The two cells that a pixel lies between.
struct Between {
    int before = 0;
    int after = 0;
    float share = 0.0F;
    bool is_inside = false;
};

std::vector<Between> lookup(const Range& range, int pixels, int axis, const Axis& whole, const Axis& cells,
                            const Calibration& calibration) {
    std::vector<Between> table(pixels);
    for (int pixel = 0; pixel < pixels; ++pixel) {
        const double position = to_index(axis, range.at((pixel + 0.5) / pixels), calibration);
        const double cell = cells.index_of(cells.clamp(position));
        const int before = std::min(floor_int(cell), cells.count - 1);
        table[pixel] = {before, std::min(before + 1, cells.count - 1), static_cast<float>(cell - before),
                        std::abs(whole.clamp(position) - position) <= 0.501 * whole.step};
    }
    return table;
}

}  // namespace

Tone natural_tone(const Volume& volume, bool is_envelope) {
    constexpr std::size_t looked_at = 60'000;
    std::vector<float> values;
    // The odd stride keeps clear of the trace length, which is usually a power of two.
    for (std::size_t index = 0; index < volume.values.size(); index += (volume.values.size() / looked_at) | 1U)
        values.push_back(volume.values[index]);
    const float middle = is_envelope ? 0.0F : median(values);
    for (float& value : values) value = std::abs(value - middle);
    const float reach = std::max(1.4F * quantile(std::move(values), 0.99), 1e-20F);
    return is_envelope ? Tone{0.0F, reach, ColourScheme::ember} : Tone{middle - reach, middle + reach};
}

Plot whole_slice(const Slice& slice, const Grid& grid, const Calibration& calibration, const QRectF& area) {
    const QPointF first = slice.project(calibration.to_world(grid.at(-0.5, -0.5, 0.0)));
    const QPointF last = slice.project(
        calibration.to_world(grid.at(grid.line.count - 0.5, grid.trace.count - 0.5, grid.sample.count - 0.5)));
    if (slice.plane != Plane::plan) return {area, {first.x(), last.x()}, {first.y(), last.y()}};
    const Plot plot{area, {first.x(), last.x()}, {last.y(), first.y()}};
    // A long swath drawn to scale would be a thread.
    const bool is_swath = plot.x.span() > 6.0 * std::abs(plot.y.span());
    return is_swath ? plot : with_equal_scales(plot);
}

Captions captions_of(const Slice& slice, const Calibration& calibration) {
    const std::array names = calibration.is_metric ? std::array{tr("Along (m)"), tr("Across (m)"), tr("Depth (m)")}
                                                   : std::array{tr("Trace"), tr("Line"), tr("Sample")};
    const std::array titles{tr("Longitudinal section at %1"), tr("Cross section at %1"), tr("Plan at a depth of %1")};
    const QString place = QString::number(slice.through[slice.normal()], 'f', calibration.is_metric ? 2 : 0) +
                          (calibration.is_metric ? " m" : "");
    return {calibration.is_volume() ? titles.at(std::to_underlying(slice.plane)).arg(place) : tr("Section"),
            names.at(slice.horizontal()), names.at(slice.vertical())};
}

QImage render_slice(const Volume& volume, const Calibration& calibration, const Slice& slice, const Plot& plot,
                    const Tone& tone, double pixel_ratio) {
    QImage image((plot.area.size() * pixel_ratio).toSize().expandedTo({1, 1}), QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(pixel_ratio);
    const Volume slab = slab_of(volume, calibration, slice, plot);
    const std::array<Axis, 3> axes = axes_of(volume.grid);
    const std::vector<Between> columns =
        lookup(plot.x, image.width(), slice.horizontal(), axes[slice.horizontal()], slab.grid.trace, calibration);
    const std::vector<Between> rows =
        lookup(plot.y, image.height(), slice.vertical(), axes[slice.vertical()], slab.grid.sample, calibration);
    const ColourMap& colours = colour_map(tone.scheme);
    const float scale = 255.0F / std::max(tone.high - tone.low, 1e-20F);

    std::vector<float> levels(slab.traces());
    for (int y = 0; y < image.height(); ++y) {
        const Between& row = rows[y];
        for (int column = 0; column < slab.traces(); ++column) {
            const float above = slab(0, column, row.before);
            levels[column] = (above + row.share * (slab(0, column, row.after) - above) - tone.low) * scale;
        }
        auto* pixel = reinterpret_cast<QRgb*>(image.scanLine(y));
        for (const Between& column : columns) {
            const float level = levels[column.before] + column.share * (levels[column.after] - levels[column.before]);
            *pixel++ =
                row.is_inside && column.is_inside ? colours[static_cast<int>(std::clamp(level, 0.0F, 255.0F))] : 0U;
        }
    }
    return image;
}

}  // namespace sonde
