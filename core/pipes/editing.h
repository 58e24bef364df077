#pragma once

#include <utility>

#include "core/pipes/pipe.h"

namespace sonde::pipes {

// The place among the top points where a new one belongs: on the nearest run, or beyond the nearer end.
[[nodiscard]] std::size_t place_for_point(const Tube& tube, const DataPoint& point, const Calibration& calibration);

// The tube with the point added beyond its nearer end.
[[nodiscard]] Tube extended(Tube tube, const DataPoint& point, const Calibration& calibration);

// The two parts on either side of the tube's nearest place to the point. At an end it is an Error.
[[nodiscard]] std::pair<Tube, Tube> split(const Tube& tube, const DataPoint& point, const Calibration& calibration);

// One tube through both, linked at their nearest ends. It keeps the first one's diameter, if that has one.
[[nodiscard]] Tube linked(Tube first, Tube second, const Calibration& calibration);

}  // namespace sonde::pipes
