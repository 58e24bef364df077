#include <numbers>

#include "core/gpr/simulation/noise.h"
#include "core/pipes/simulation/site.h"

namespace sonde::pipes {
namespace {

using std::numbers::pi;

Point3 jitter(Random& random, double sideways_m, double down_m) {
    const double along_m = sideways_m * random.normal();
    const double across_m = sideways_m * random.normal();
    return {along_m, across_m, down_m * random.normal()};
}

std::vector<Bounce> reverberation(double delay_ns, double loss, int count) {
    std::vector<Bounce> bounces(count);
    for (int index = 0; index < count; ++index) bounces[index] = {index * delay_ns, std::pow(loss, index)};
    return bounces;
}

// Under a single line a clean stone looks exactly like a pipe, so there stones stay weak or lumpy.
void add_stones(Site& site, double ground) {
    Random& random = site.random;
    const double wavelength_m = site.wavelength_m();
    const bool is_volume = site.calibration.is_volume();
    const double margin_m = 2.0 * wavelength_m;
    Body gravel{.beam_scale = random.uniform(0.5, 1.0)};
    const double level = random.log_uniform(0.1, is_volume ? 0.6 : 0.35);
    for (int count = nearest_int(ground * random.log_uniform(60.0, 500.0)); count > 0; --count) {
        gravel.spheres.push_back(
            {site.anywhere(0.2 * wavelength_m, site.extent_m().z(), margin_m), 0.0, level * random.normal()});
    }
    site.bodies.push_back(std::move(gravel));
    for (int count = nearest_int(ground * random.uniform(0.0, is_volume ? 25.0 : 5.0)); count > 0; --count) {
        const Point3 centre = site.anywhere(0.6 * wavelength_m, site.extent_m().z(), is_volume ? margin_m : 0.0);
        const double amplitude =
            random.sign() * random.log_uniform(0.5, is_volume ? 8.0 : 0.4 * site.faintest_pipe + 0.3);
        Body stone{
            .bounces = {{}, {random.uniform(0.3, 2.0) * site.calibration.period_ns(), random.uniform(-0.7, 0.7)}},
            .beam_scale = random.uniform(0.4, 1.0)};
        for (int lumps = random.integer(is_volume ? 1 : 2, 3); lumps > 0; --lumps) {
            stone.spheres.push_back({centre + jitter(random, 0.25 * wavelength_m, 0.1 * wavelength_m), 0.0, amplitude});
        }
        site.bodies.push_back(std::move(stone));
    }
}

void add_gravel_lens(Site& site) {
    Random& random = site.random;
    const double wavelength_m = site.wavelength_m();
    const Point3 centre = site.anywhere(1.5 * wavelength_m, site.extent_m().z());
    const double spread_m = random.uniform(1.0, 3.0) * wavelength_m;
    const double level = random.log_uniform(0.3, 1.5);
    Body lens{.beam_scale = 0.7};
    for (int count = 60; count > 0; --count) {
        lens.spheres.push_back({centre + jitter(random, spread_m, 0.35 * wavelength_m), 0.0, level * random.normal()});
    }
    site.bodies.push_back(std::move(lens));
}

// A cavity's ragged roof or a manhole's cover: a round or oval sheet with multiples below it.
void add_sheet(Site& site, bool is_cover) {
    Random& random = site.random;
    const double wavelength_m = site.wavelength_m();
    const double step_m = wavelength_m / 4.0;
    Point3 centre = site.anywhere(wavelength_m, 0.8 * site.extent_m().z());
    if (is_cover) centre.z() = 0.1 * wavelength_m;
    const int cells = random.integer(site.calibration.is_volume() || is_cover ? 3 : 7, is_cover ? 8 : 13);
    const int cells_across = std::max(3, nearest_int(cells * (is_cover ? 1.0 : random.uniform(0.6, 1.0))));
    const Grid patch{{2 * cells_across + 1}, {2 * cells + 1}, {1}};
    const Volume roof = surface_noise(patch, 4.0, 4.0, random);
    const double ragged_m = is_cover ? 0.0 : random.uniform(0.02, 0.15) * wavelength_m;
    const double amplitude = random.sign() * random.log_uniform(3.0, 20.0) * squared(step_m) /
                             (0.5 * wavelength_m * (centre.z() + 0.3 * wavelength_m));
    const double delay_ns = site.calibration.period_ns() * random.uniform(0.7, 1.6);
    Body sheet{.bounces = is_cover ? reverberation(delay_ns, random.uniform(0.75, 0.95), 14)
                                   : reverberation(delay_ns, -random.uniform(0.3, 0.7), 3),
               .beam_scale = 0.7};
    for (int row = -cells_across; row <= cells_across; ++row) {
        for (int column = -cells; column <= cells; ++column) {
            if (squared(1.0 * row / cells_across) + squared(1.0 * column / cells) > 1.0) continue;
            const Point3 shift(column * step_m, row * step_m, ragged_m * roof(row + cells_across, column + cells, 0));
            sheet.spheres.push_back({centre + shift, 0.0, amplitude});
        }
    }
    site.bodies.push_back(std::move(sheet));
}

void add_root(Site& site) {
    Random& random = site.random;
    const double wavelength_m = site.wavelength_m();
    Polyline course{site.anywhere(0.5 * wavelength_m, 2.0 * wavelength_m)};
    double bearing = random.uniform(0.0, 2.0 * pi);
    for (int steps = random.integer(3, 9); steps > 0; --steps) {
        bearing += 0.7 * random.normal();
        course.emplace_back(course.back() +
                            0.7 * wavelength_m *
                                Point3(std::cos(bearing), std::sin(bearing), random.uniform(-0.05, 0.3)));
    }
    site.add_linear(course, 0.0, random.log_uniform(1.0, 4.0), 1.0);
}

// A kerb or joint is as straight as a pipe, but starts at the surface.
void add_kerb(Site& site) {
    Random& random = site.random;
    const Point3 middle = site.anywhere(0.0, 0.08 * site.wavelength_m());
    const double bearing = random.uniform(0.0, pi);
    const Point3 half = 25.0 * site.wavelength_m() * Point3(std::cos(bearing), std::sin(bearing), 0.0);
    const Polyline course = site.calibration.is_volume() ? Polyline{middle - half, middle + half} : Polyline{middle};
    const double amplitude = random.log_uniform(2.0, 12.0);
    const double delay_ns = site.calibration.period_ns() * random.uniform(0.7, 1.3);
    const double loss = random.uniform(0.4, 0.97);
    Body& kerb = site.add_linear(course, 0.0, amplitude, 0.5);
    kerb.bounces = reverberation(delay_ns, loss, site.calibration.is_volume() ? 8 : 24);
    kerb.beam_scale = random.log_uniform(0.03, 1.0);
}

void add_air_echo(Site& site) {
    const Point3 centre = site.anywhere(0.4 * site.extent_m().z(), site.extent_m().z());
    const double faster = light_m_per_ns / site.calibration.velocity_m_per_ns;
    // The same apex time as a body at `centre`, on the much flatter hyperbola of a distant one.
    const double radius_m = centre.z() * (squared(faster) - 1.0);
    site.bodies.push_back(
        {.spheres = {{centre + Point3(0.0, 0.0, radius_m), radius_m, site.random.log_uniform(1.0, 4.0)}}});
}

// The base of a pavement is shallow, loud and bumpy.
void add_layer(Site& site, bool is_pavement, Volume& response) {
    Random& random = site.random;
    const Calibration& calibration = site.calibration;
    const double wavelength_m = site.wavelength_m();
    const auto over_ground = [&](double low, double high) {
        const double scale_m = wavelength_m * random.log_uniform(low, high);
        return surface_noise(response.grid, scale_m / calibration.line_spacing_m, scale_m / calibration.trace_spacing_m,
                             random);
    };
    // Interpolating twice rounds the corners, which would otherwise look like apexes.
    const double swell_m = wavelength_m * random.log_uniform(8.0, 40.0);
    const Grid knots{response.grid.line.with_step(swell_m / 2.0 / calibration.line_spacing_m),
                     response.grid.trace.with_step(swell_m / 2.0 / calibration.trace_spacing_m),
                     {1}};
    const Volume swell = resampled(resampled(over_ground(swell_m / wavelength_m, swell_m / wavelength_m), knots),
                                   {response.grid.line, response.grid.trace, {1}});
    const Volume ripple = over_ground(1.0, 4.0);
    const Volume patches = over_ground(2.0, 12.0);
    const double depth_m = is_pavement ? wavelength_m * random.uniform(0.4, 3.0)
                                       : random.log_uniform(0.4 * wavelength_m, site.extent_m().z());
    const double swell_depth_m = swell_m * random.uniform(0.0, 0.05);
    const double ripple_m = wavelength_m * random.uniform(0.0, is_pavement ? 0.1 : 0.05);
    const double amplitude = random.sign() * (is_pavement ? site.faintest_pipe * random.log_uniform(1.5, 10.0)
                                                          : random.log_uniform(0.7, 10.0));
    const double patchiness = random.uniform(0.1, 0.6);
    const double multiple = random.chance(0.25) ? random.uniform(-0.4, 0.4) : 0.0;
    for (int line = 0; line < response.lines(); ++line) {
        for (int trace = 0; trace < response.traces(); ++trace) {
            Point3 place = calibration.to_world({1.0 * trace, 1.0 * line, 0.0});
            place.z() = depth_m + swell_depth_m * swell(line, trace, 0) + ripple_m * ripple(line, trace, 0);
            double strength = amplitude * std::exp(patchiness * patches(line, trace, 0));
            for (const Site::Trench& trench : site.trenches) {
                const Point3 floor = nearest_on(trench.centre, place).point;
                const double outside_m = (floor - place).head<2>().norm() - trench.half_width_m;
                if (place.z() < floor.z()) strength *= std::clamp(0.5 + outside_m / wavelength_m, 0.1, 1.0);
            }
            add_impulse(response.trace(line, trace), calibration.sample_at_depth(place.z()), strength);
            add_impulse(response.trace(line, trace), calibration.sample_at_depth(2.0 * place.z()), multiple * strength);
        }
    }
}

}  // namespace

void add_clutter(Site& site) {
    Random& random = site.random;
    const bool is_volume = site.calibration.is_volume();
    const Point3 extent = site.extent_m() / site.wavelength_m();
    // In units of a patch 32 wavelengths long and 10 wide.
    const double ground = extent.x() / 32.0 * (is_volume ? std::sqrt(extent.y() / 10.0) : 1.0);
    const auto repeat = [&](double per_patch, const auto& add) {
        for (int count = floor_int(per_patch * ground + random.uniform()); count > 0; --count) add(site);
    };
    add_stones(site, ground);
    repeat(0.4, add_gravel_lens);
    repeat(is_volume ? 0.5 : 0.25, [](Site& same) { add_sheet(same, false); });
    repeat(0.2, [](Site& same) { add_sheet(same, true); });
    repeat(is_volume ? 0.3 : 0.0, add_root);
    repeat(0.2, add_kerb);
    repeat(0.12, add_air_echo);
}

void add_soil(Site& site, Volume& response) {
    Random& random = site.random;
    const Calibration& calibration = site.calibration;
    for (int layers = random.integer(0, 4); layers > 0; --layers) add_layer(site, false, response);
    if (!calibration.is_volume() && random.chance(0.45)) add_layer(site, true, response);
    const int surface = ceil_int(calibration.time_zero_sample);
    const double impulses_per_pulse = std::sqrt(calibration.period_samples / 3.0);
    for (const auto& [low, high, level] :
         {std::tuple(0.35, 1.0, random.uniform(0.15, 0.9)), std::tuple(1.0, 5.0, random.uniform(0.15, 0.9))}) {
        const double scale_m = site.wavelength_m() * random.log_uniform(low, high);
        const double across_m = scale_m * random.uniform(0.4, 1.2);
        const Volume speckle = smooth_noise(response.grid, across_m / calibration.line_spacing_m,
                                            scale_m / calibration.trace_spacing_m, 1.0, random);
        std::vector<float> strength = series_noise(response.samples(), 5.0 * calibration.period_samples, random);
        for (float& value : strength) value = static_cast<float>(level * std::exp(0.25 * value) / impulses_per_pulse);
        for (std::size_t start = 0; start < response.values.size(); start += response.samples()) {
            for (int sample = surface; sample < response.samples(); ++sample) {
                response.values[start + sample] += strength[sample] * speckle.values[start + sample];
            }
        }
    }
}

}  // namespace sonde::pipes
