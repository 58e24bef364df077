#include "core/pipes/detection/diameter.h"

#include "core/pipes/label_volume.h"

namespace sonde::pipes {

double estimate_diameter_m(Pipe pipe, const Volume& body, const Calibration& calibration) {
    constexpr int sizes = 120;
    constexpr float even_odds = 0.3F;
    const double limit_m = std::min(1.5, 4.0 * calibration.wavelength_m());
    pipe.diameter_m = limit_m;
    std::array<double, sizes + 1> gains{};
    visit_cells(pipe, body.grid, calibration, 0.0, [&](std::size_t offset, double) {
        const DataPoint cell = body.grid.indices_of(offset);
        const Point3 place = calibration.to_world(body.grid.at(cell.line, cell.trace, cell.sample));
        const Point3 from_top = place - nearest_on(pipe.top, place).point;
        if (from_top.z() <= 0.0) return;
        // A circle that hangs from the top reaches this cell at this diameter.
        const double diameter_m = from_top.squaredNorm() / from_top.z();
        gains[ceil_int(std::min(1.0, diameter_m / limit_m) * sizes)] += body.values[offset] - even_odds;
    });
    std::partial_sum(gains.begin(), gains.end(), gains.begin());
    const auto size = std::max_element(gains.begin() + sizes / 24, gains.end()) - gains.begin();
    return rounded(limit_m * static_cast<double>(size) / sizes, 3);
}

}  // namespace sonde::pipes
