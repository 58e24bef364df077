#include "core/gpr/simulation/echoes.h"

#include <array>

#include "core/base/parallel.h"

namespace sonde {
namespace {

constexpr int beam_steps = 255;
using BeamTable = std::array<float, beam_steps + 1>;

void add_body(Volume& response, int line, const Calibration& calibration, const Body& body, const Beam& beam,
              const BeamTable& table) {
    const double least_cosine = 1.0 - (1.0 - beam.least_cosine) * body.beam_scale;
    const double widest_tangent = std::sqrt(1.0 - squared(least_cosine)) / least_cosine;
    const double samples_per_m = 2.0 / (calibration.velocity_m_per_ns * calibration.sample_interval_ns);
    const auto steps_per_cosine = static_cast<float>(beam_steps / (1.0 - least_cosine));
    const auto slowness = static_cast<float>(samples_per_m / body.velocity_scale);
    std::vector<std::pair<float, float>> bounces;
    bounces.reserve(body.bounces.size());
    for (const Bounce& bounce : body.bounces)
        bounces.emplace_back(bounce.delay_ns / calibration.sample_interval_ns, bounce.gain);

    for (const Sphere& sphere : body.spheres) {
        const auto depth_m = static_cast<float>(sphere.centre.z());
        const auto apex =
            static_cast<float>(calibration.time_zero_sample + (depth_m - sphere.radius_m) * samples_per_m);
        // Close to the antenna the beam is wider than rays would have it.
        const auto beam_depth_m = static_cast<float>(depth_m + 0.5 * calibration.wavelength_m());
        const double last_range_m = depth_m + (response.samples() - apex) / slowness;
        const auto across_squared = static_cast<float>(squared(line * calibration.line_spacing_m - sphere.centre.y()));
        const double reach_squared =
            std::min(squared(beam_depth_m * widest_tangent), squared(last_range_m) - squared(depth_m)) - across_squared;
        if (reach_squared <= 0.0 || last_range_m <= depth_m) continue;
        const double reach = std::sqrt(reach_squared) / calibration.trace_spacing_m;
        const double centre = sphere.centre.x() / calibration.trace_spacing_m;
        const int last = std::min(response.traces() - 1, floor_int(centre + reach));
        for (int index = std::max(0, ceil_int(centre - reach)); index <= last; ++index) {
            const auto along_m = static_cast<float>((index - centre) * calibration.trace_spacing_m);
            const float offset_squared = along_m * along_m + across_squared;
            const float sample = apex + (std::sqrt(offset_squared + depth_m * depth_m) - depth_m) * slowness;
            const float cosine = beam_depth_m / std::sqrt(offset_squared + beam_depth_m * beam_depth_m);
            const int step = std::min(beam_steps, static_cast<int>((1.0F - cosine) * steps_per_cosine));
            const float amplitude = static_cast<float>(sphere.amplitude) * table[step];
            const std::span<float> trace = response.trace(line, index);
            for (const auto& [delay, gain] : bounces) add_impulse(trace, sample + delay, amplitude * gain);
        }
    }
}

}  // namespace

void add_echoes(Volume& response, const Calibration& calibration, std::span<const Body> bodies, const Beam& beam) {
    BeamTable table{};
    for (int step = 0; step < beam_steps; ++step) table[step] = std::pow(1.0 - 1.0 * step / beam_steps, beam.sharpness);
    parallel_for(response.lines(), [&](int line) {
        for (const Body& body : bodies) add_body(response, line, calibration, body, beam, table);
    });
}

}  // namespace sonde
