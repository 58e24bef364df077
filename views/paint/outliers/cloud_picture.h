#pragma once

#include "core/outliers/projection.h"
#include "views/paint/outliers/colouring.h"
#include "views/paint/plot.h"

namespace sonde::outliers {

// Clouds are shown on a dark ground in either theme.
inline constexpr QRgb cloud_ground = 0xFF0B0D13;

// As a surface, points are large enough to close up and are shaded by their depth. As dots they stay apart.
enum class Grain : std::uint8_t { surface, dots };

// The plot's area. It takes a time that follows the pixels, since a cell smaller than one is drawn as one point.
[[nodiscard]] QImage render_cloud(const Survey& survey, const Colouring& colouring, const Projection& projection,
                                  const Plot& plot, Grain grain, double pixel_ratio);

// The view of a box, upright and with a margin.
[[nodiscard]] Plot plot_of(const QRectF& area, const Extent& shown);

// A plan's axes count from a round corner south-west of the cloud.
[[nodiscard]] Place plan_corner(const OpenCloud& open);
[[nodiscard]] Captions plan_captions(const OpenCloud& open, const QString& title);

// All of the cloud from the south, measured from the same corner.
[[nodiscard]] Projection side_view(const OpenCloud& open);

// In the lower left corner of the area.
void paint_key(QPainter& painter, const QRectF& area, const ColourMap* ramp, std::span<const Colouring::Key> keys);

}  // namespace sonde::outliers
