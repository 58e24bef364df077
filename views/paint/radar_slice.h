#pragma once

#include <QImage>

#include <numeric>
#include "core/gpr/calibration.h"
#include "views/paint/colours.h"
#include "views/paint/plot.h"

namespace sonde {

enum class Plane : std::uint8_t { along, across, plan };

// A plane through a point of a radar survey.
struct Slice {
    Plane plane = Plane::along;
    Point3 through = Point3::Zero();
    double thickness = 0.0;  // In the calibration's unit. What lies within it is averaged.

    // Indices into a Point3.
    [[nodiscard]] int horizontal() const { return plane == Plane::across ? 1 : 0; }
    [[nodiscard]] int vertical() const { return plane == Plane::plan ? 1 : 2; }
    [[nodiscard]] int normal() const { return 3 - horizontal() - vertical(); }

    [[nodiscard]] QPointF project(const Point3& point) const { return {point[horizontal()], point[vertical()]}; }
    [[nodiscard]] Point3 lift(QPointF point) const {
        Point3 result = through;
        result[horizontal()] = point.x();
        result[vertical()] = point.y();
        return result;
    }
    bool operator==(const Slice& other) const {
        return plane == other.plane && through[normal()] == other.through[normal()] && thickness == other.thickness;
    }
};

// The values at the two ends of a colour map.
struct Tone {
    float low = -1.0F;
    float high = 1.0F;
    ColourScheme scheme = ColourScheme::grey;

    [[nodiscard]] Tone adjusted(double contrast, ColourScheme colours) const {
        const float middle = std::midpoint(low, high);
        const auto reach = static_cast<float>((high - middle) / contrast);
        return {middle - reach, middle + reach, colours};
    }
    bool operator==(const Tone&) const = default;
};

// A tone that shows the volume's usual values well: about its mean, or from zero for an envelope.
[[nodiscard]] Tone natural_tone(const Volume& volume, bool is_envelope);

// The whole slice in `area`. Depth runs down; the plan has across running up, as on a map.
[[nodiscard]] Plot whole_slice(const Slice& slice, const Grid& grid, const Calibration& calibration,
                               const QRectF& area);

[[nodiscard]] Captions captions_of(const Slice& slice, const Calibration& calibration);

// The plot's picture, transparent beyond the data. Its cost follows the screen and the slice, not the volume.
[[nodiscard]] QImage render_slice(const Volume& volume, const Calibration& calibration, const Slice& slice,
                                  const Plot& plot, const Tone& tone, double pixel_ratio);

}  // namespace sonde
