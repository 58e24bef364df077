#include "core/pipes/editing.h"

#include "core/base/error.h"

namespace sonde::pipes {
namespace {

double distance(const DataPoint& one, const DataPoint& other, const Calibration& calibration) {
    return (calibration.to_world(one) - calibration.to_world(other)).norm();
}

constexpr double same_place = 1e-6;

}  // namespace

std::size_t place_for_point(const Tube& tube, const DataPoint& point, const Calibration& calibration) {
    const Polyline top = placed(tube, calibration).top;
    const Nearest nearest = nearest_on(top, calibration.to_world(point));
    if ((nearest.point - top.back()).norm() < same_place) return top.size();
    return (nearest.point - top.front()).norm() < same_place ? 0 : nearest.segment + 1;
}

Tube extended(Tube tube, const DataPoint& point, const Calibration& calibration) {
    const bool is_at_front =
        distance(tube.top.front(), point, calibration) < distance(tube.top.back(), point, calibration);
    tube.top.insert(is_at_front ? tube.top.begin() : tube.top.end(), point);
    return tube;
}

std::pair<Tube, Tube> split(const Tube& tube, const DataPoint& point, const Calibration& calibration) {
    const auto place = static_cast<std::ptrdiff_t>(place_for_point(tube, point, calibration));
    if (place == 0 || place == std::ssize(tube.top)) throw Error("Put the cursor between the pipe's ends to split it.");
    const DataPoint cut =
        calibration.to_data(nearest_on(placed(tube, calibration).top, calibration.to_world(point)).point);
    Tube first{{tube.top.begin(), tube.top.begin() + place}, tube.diameter_m};
    Tube second{{tube.top.begin() + place, tube.top.end()}, tube.diameter_m};
    if (distance(first.top.back(), cut, calibration) > same_place) first.top.push_back(cut);
    if (distance(second.top.front(), cut, calibration) > same_place) second.top.insert(second.top.begin(), cut);
    return {first, second};
}

Tube linked(Tube first, Tube second, const Calibration& calibration) {
    const auto gap_to = [&](const DataPoint& end, const Tube& other) {
        return std::min(distance(end, other.top.front(), calibration), distance(end, other.top.back(), calibration));
    };
    if (gap_to(first.top.front(), second) < gap_to(first.top.back(), second)) std::ranges::reverse(first.top);
    if (gap_to(second.top.back(), first) < gap_to(second.top.front(), first)) std::ranges::reverse(second.top);
    if (distance(first.top.back(), second.top.front(), calibration) < same_place) first.top.pop_back();
    first.top.insert(first.top.end(), second.top.begin(), second.top.end());
    return {first.top, first.diameter_m ? first.diameter_m : second.diameter_m};
}

}  // namespace sonde::pipes
