#pragma once

#include <QColor>
#include <QPalette>
#include <QPen>
#include <array>
#include <cstdint>

#include "core/review/finding.h"

namespace sonde {

enum class ColourScheme : std::uint8_t { grey, blue_red, ember, relief };

using ColourMap = std::array<QRgb, 256>;

[[nodiscard]] const ColourMap& colour_map(ColourScheme scheme);

[[nodiscard]] QPalette theme_palette(bool is_dark);

[[nodiscard]] inline QColor translucent(QColor colour, double opacity) {
    colour.setAlphaF(static_cast<float>(opacity));
    return colour;
}

[[nodiscard]] QColor status_colour(Status status);
// Dashed, solid or dotted, so that a status shows without its colour.
[[nodiscard]] QPen status_pen(Status status, double width_px);

}  // namespace sonde
