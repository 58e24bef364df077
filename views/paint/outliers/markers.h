#pragma once

#include "core/outliers/projection.h"
#include "views/paint/plot.h"

namespace sonde::outliers {

// Each has a shape as well as a colour. The first three follow `Status`.
enum class Marker : std::uint8_t { proposed, accepted, rejected, already_marked, truth, current, chosen };

[[nodiscard]] QColor marker_colour(Marker marker);

// Points to be shown at any zoom, in the order in which they are drawn.
using Markers = std::vector<std::pair<Marker, std::vector<Place>>>;

[[nodiscard]] std::vector<Place> places_of(const Cloud& cloud, std::span<const Finding> findings);
// By status.
[[nodiscard]] Markers markers_of(const Cloud& cloud, std::span<const Finding> findings);

void paint_markers(QPainter& painter, const Plot& plot, const Projection& projection, const Markers& markers);

}  // namespace sonde::outliers
