#include <numbers>

#include "core/gpr/simulation/noise.h"
#include "core/pipes/simulation/site.h"

namespace sonde::pipes {
namespace {

using std::numbers::pi;
constexpr double degree = pi / 180.0;
constexpr double water_m_per_ns = light_m_per_ns / 9.0;

Point3 heading(double azimuth, double slope) { return {std::cos(azimuth), std::sin(azimuth), slope}; }

std::vector<Bounce> draw_material(double diameter_m, const Calibration& calibration, Random& random) {
    const double period_ns = calibration.period_ns();
    const double creeping_ns = (1.0 + pi / 2.0) * diameter_m / calibration.velocity_m_per_ns;
    const double through_air_ns = 2.0 * diameter_m / light_m_per_ns;
    const double kind = random.uniform();
    if (kind < 0.3) return {{0.0, -1.0}, {creeping_ns, random.uniform(-0.15, 0.15)}};
    if (kind < 0.4) {
        const double ring_ns = period_ns * random.uniform(1.0, 2.5);
        const double ring = random.uniform(0.3, 0.75);
        return {{0.0, -1.0}, {ring_ns, -ring}, {2 * ring_ns, -ring * ring}, {3 * ring_ns, -ring * ring * ring}};
    }
    if (kind < 0.65) {
        return {{0.0, 1.0},
                {through_air_ns, -random.uniform(0.25, 0.7)},
                {2 * through_air_ns, -random.uniform(0.0, 0.2)},
                {creeping_ns, random.uniform(-0.2, 0.2)}};
    }
    if (kind < 0.85) {
        const double bore_ns = 1.8 * diameter_m / water_m_per_ns;
        const double far_side = random.uniform(0.4, 1.7);
        return {{0.0, -1.0},
                {bore_ns, far_side},
                {1.45 * bore_ns, random.uniform(-0.3, 0.3)},
                {2 * bore_ns, far_side * random.uniform(-0.8, 0.8)},
                {3 * bore_ns, far_side * random.uniform(-0.3, 0.3)}};
    }
    const double wall_ns = 0.2 * diameter_m / 0.115;
    return {
        {0.0, random.uniform(-0.6, 0.6)}, {wall_ns, 1.0}, {wall_ns + 0.8 * through_air_ns, -random.uniform(0.2, 0.6)}};
}

Pipe draw_course(Site& site, double diameter_m) {
    Random& random = site.random;
    const double wavelength_m = site.wavelength_m();
    const double top_m = (site.calibration.is_volume() ? 1.0 : 0.6) * wavelength_m;
    const double room_m = site.calibration.is_volume() ? 0.6 * diameter_m + 0.7 * wavelength_m : 0.4 * wavelength_m;
    const double bottom_m = std::max(top_m, site.extent_m().z() - room_m);
    Point3 middle = site.anywhere(top_m, bottom_m, site.calibration.is_volume() ? 0.0 : 0.7 * wavelength_m);
    if (!site.calibration.is_volume()) {
        // Some lie at the very ends of the line, and show one limb only.
        middle = {std::clamp(middle.x(), 0.0, site.extent_m().x()), 0.0, middle.z()};
        return {.top = {middle}, .diameter_m = diameter_m};
    }

    const double kind = random.uniform();
    const double azimuth = kind < 0.45   ? pi / 2.0 + random.uniform(-30.0, 30.0) * degree
                           : kind < 0.65 ? random.uniform(-12.0, 12.0) * degree
                                         : random.uniform(0.0, pi);
    const double slope = random.uniform(-1.0, 1.0) * (random.chance(0.15) ? 0.17 : 0.04);
    const double reach_m = std::max(40.0 * wavelength_m, 1.5 * site.extent_m().y());
    const auto end_from = [&](const Point3& start, double bearing, double dip) {
        const double length_m = random.chance(0.12) ? random.uniform(4.0, 16.0) * wavelength_m : reach_m;
        Point3 end = start + length_m * heading(bearing, dip);
        end.z() = std::clamp(end.z(), top_m, bottom_m);
        return end;
    };
    if (!site.pipes.empty() && random.chance(0.18)) {
        const Pipe& trunk = site.pipes[random.integer(0, static_cast<int>(site.pipes.size()) - 1)];
        const Nearest joint = nearest_on(trunk.top, middle);
        const Point3 run = trunk.top[joint.segment + 1] - trunk.top[joint.segment];
        const double bearing = std::atan2(run.y(), run.x()) + random.sign() * random.uniform(55.0, 125.0) * degree;
        return {.top = {joint.point, end_from(joint.point, bearing, slope)},
                .diameter_m = std::min(diameter_m, 2.0 * trunk.radius_m())};
    }
    if (!site.pipes.empty() && random.chance(0.1)) {
        // A neighbour in the same street.
        const Polyline& other = site.pipes.back().top;
        const double bearing = std::atan2(other[1].y() - other[0].y(), other[1].x() - other[0].x());
        const Point3 beside = nearest_on(other, middle).point + random.sign() * random.uniform(2.2, 5.0) *
                                                                    wavelength_m * heading(bearing + pi / 2.0, 0.0);
        return {.top = {end_from(beside, bearing + pi, -slope), end_from(beside, bearing, slope)},
                .diameter_m = diameter_m};
    }
    const double bend = random.chance(0.22) ? random.sign() * random.uniform(15.0, 90.0) * degree : 0.0;
    const Polyline top{end_from(middle, azimuth + pi, -slope), middle, end_from(middle, azimuth + bend, slope)};
    return {.top = simplified(top, 1e-3 * wavelength_m), .diameter_m = diameter_m};
}

bool collides(const Pipe& pipe, const Site& site) {
    const double wavelength_m = site.wavelength_m();
    return std::ranges::any_of(site.pipes, [&](const Pipe& other) {
        const double clearance_m = pipe.radius_m() + other.radius_m() + wavelength_m;
        if (pipe.top.size() == 1) {
            // One close under another could not be told from a reverberation.
            const Point3 apart = pipe.top.front() - other.top.front();
            return (std::abs(apart.x()) < 0.6 * clearance_m && std::abs(apart.z()) < 2.0 * clearance_m) ||
                   apart.norm() < 1.3 * clearance_m;
        }
        const bool is_branch = nearest_on(other.top, pipe.top.front()).distance < 1e-6;
        return share_near(pipe.top, other.top, clearance_m) * length_of(pipe.top) >
               (is_branch ? 1.5 * clearance_m : 0.0);
    });
}

// Joints, sags and uneven cover put the pipe's echo out of step from one place to the next.
void make_ragged(Body& body, const Site& site, Random& random) {
    const int count = static_cast<int>(body.spheres.size());
    const auto wander = [&] { return series_noise(count, 7.0 * random.log_uniform(0.8, 4.0), random); };
    const std::array shifts{wander(), wander(), wander()};
    const double reach_m = site.raggedness * site.wavelength_m();
    const double sideways_m = reach_m * random.uniform(0.0, 0.4);
    const double down_m = reach_m * random.uniform(0.05, 0.25);
    for (int index = 0; index < count; ++index) {
        body.spheres[index].centre +=
            Point3(sideways_m * shifts[0][index], sideways_m * shifts[1][index], down_m * shifts[2][index]);
    }
    const double strength = random.chance(0.3) ? random.uniform(0.3, 0.8) : 1.0;
    for (Sphere& sphere : body.spheres) sphere.amplitude *= strength;
    for (int extra = random.integer(0, 2); extra > 0; --extra) {
        body.bounces.push_back({random.uniform(0.5, 2.5) * site.calibration.period_ns(), random.uniform(-0.9, 0.9)});
    }
}

// Ducts and cables laid with a pipe. A section shows them as one target.
void add_companions(Site& site, const Pipe& pipe, double pipe_amplitude) {
    Random& random = site.random;
    Body bundle{.beam_scale = random.uniform(0.5, 1.0)};
    for (int count = random.integer(1, 4); count > 0; --count) {
        const double along_m = site.wavelength_m() * random.uniform(-1.1, 1.1);
        const double down_m = 0.4 * std::abs(along_m) + site.wavelength_m() * random.uniform(0.1, 1.2);
        bundle.spheres.push_back({pipe.top.front() + Point3(along_m, 0.0, down_m), 0.0,
                                  random.sign() * pipe_amplitude * random.uniform(0.3, 1.2)});
    }
    site.bodies.push_back(std::move(bundle));
}

// Coarse backfill close above a pipe, which can answer as loudly as the pipe does.
void add_rubble(Site& site, const Pipe& pipe, double pipe_amplitude) {
    Random& random = site.random;
    const double wavelength_m = site.wavelength_m();
    const double half_width_m = wavelength_m * random.uniform(0.3, 1.7);
    const double height_m = wavelength_m * random.uniform(0.3, 1.6);
    const double level = pipe_amplitude * random.uniform(0.15, 0.9);
    Body rubble{.beam_scale = random.uniform(0.3, 0.8)};
    for (const Point3& point : evenly_spaced(pipe.top, wavelength_m / 6.0)) {
        const double along_m = random.uniform(-half_width_m, half_width_m);
        const double across_m = random.uniform(-half_width_m, half_width_m);
        const double rise_m = random.uniform(-0.5, 1.0) * std::min(height_m, 0.7 * point.z());
        rubble.spheres.push_back({point + Point3(along_m, across_m, -rise_m), 0.0, level * random.normal()});
    }
    site.bodies.push_back(std::move(rubble));
}

void add_trench(Site& site, const Pipe& pipe, double pipe_amplitude) {
    Random& random = site.random;
    const double wavelength_m = site.wavelength_m();
    Site::Trench& trench =
        site.trenches.emplace_back(pipe.top, pipe.radius_m() + random.uniform(0.5, 2.0) * wavelength_m);
    for (Point3& point : trench.centre) point.z() += 2.0 * pipe.radius_m() + 0.1;
    const double level = std::min(random.log_uniform(0.3, 2.0), 0.3 * pipe_amplitude);
    Body fill{.beam_scale = 0.6};
    for (const Point3& point : evenly_spaced(pipe.top, 0.5 * wavelength_m)) {
        for (int count = pipe.top.size() == 1 ? 12 : 1; count > 0; --count) {
            const Point3 shift(random.uniform(-1.0, 1.0) * trench.half_width_m,
                               random.uniform(-1.0, 1.0) * trench.half_width_m, -random.uniform(0.1, 0.95) * point.z());
            fill.spheres.push_back({point + shift, 0.0, level * random.normal()});
        }
    }
    site.bodies.push_back(std::move(fill));
}

}  // namespace

Body& Site::add_linear(const Polyline& top, double radius_m, double amplitude, double unevenness) {
    const double step_m = wavelength_m() / 7.0;
    const Polyline points = evenly_spaced(top, step_m);
    const int count = static_cast<int>(points.size());
    const std::vector<float> beads = series_noise(count, 7.0 * random.uniform(1.0, 4.0), random);
    const std::vector<float> fading = series_noise(count, 7.0 * random.uniform(8.0, 20.0), random);
    const std::vector<float> waver = series_noise(count, 7.0 * random.uniform(1.5, 5.0), random);
    Body& body = bodies.emplace_back();
    for (int index = 0; index < count; ++index) {
        const Point3 centre =
            points[index] + Point3(0.0, 0.0, radius_m + 0.07 * unevenness * wavelength_m() * waver[index]);
        // The spheres of one Fresnel zone add up in phase.
        const double in_phase =
            count == 1 ? 1.0 : std::sqrt(0.5 * wavelength_m() * std::max(centre.z(), step_m)) / step_m;
        const double swell =
            count == 1 ? 1.0 : std::exp(unevenness * (0.55 * beads[index] + 0.35 * fading[index] - 0.1));
        body.spheres.push_back({centre, radius_m, amplitude * swell / in_phase});
    }
    return body;
}

std::optional<Pipe> surveyed_part(const Pipe& pipe, const Site& site) {
    const Point3 extent = site.extent_m();
    const auto is_inside = [&](const Point3& point) {
        return point.x() >= 0.0 && point.x() <= extent.x() && point.y() >= 0.0 && point.y() <= extent.y();
    };
    if (pipe.top.size() == 1) return is_inside(pipe.top.front()) ? std::optional(pipe) : std::nullopt;
    const Polyline points = evenly_spaced(pipe.top, site.wavelength_m() / 25.0);
    const auto first = std::ranges::find_if(points, is_inside);
    const auto end = std::find_if_not(first, points.end(), is_inside);
    if (first == end || std::any_of(end, points.end(), is_inside)) return std::nullopt;
    Pipe part = pipe;
    part.top = simplified(Polyline(first, end), site.wavelength_m() / 30.0);
    const double least_m = std::min(5.0 * site.wavelength_m(), 0.9 * extent.y());
    return length_of(part.top) >= least_m ? std::optional(part) : std::nullopt;
}

void add_pipes(Site& site, int count) {
    Random& random = site.random;
    for (int attempts = 30 * count; count > 0 && attempts > 0; --attempts) {
        const double largest_m = std::min(0.6, 2.5 * site.wavelength_m());
        const Pipe pipe =
            draw_course(site, random.log_uniform(largest_m / (site.calibration.is_volume() ? 6.0 : 12.0), largest_m));
        if (!surveyed_part(pipe, site) || collides(pipe, site)) continue;
        --count;
        site.pipes.push_back(pipe);
        const double amplitude = random.log_uniform(site.faintest_pipe, site.strongest_pipe);
        Body& body = site.add_linear(pipe.top, pipe.radius_m(), amplitude, site.roughness * random.uniform(0.2, 1.2));
        body.bounces = draw_material(2.0 * pipe.radius_m(), site.calibration, random);
        body.velocity_scale = 1.0 + 0.06 * site.roughness * random.normal();
        body.beam_scale = random.uniform(1.0 - 0.6 * site.roughness, 1.0);
        // A single line may cross the pipe at a slant, which widens the hyperbola.
        if (pipe.top.size() == 1 && random.chance(0.3))
            body.velocity_scale /= std::sin(random.uniform(40.0, 90.0) * degree);
        if (site.raggedness > 0.0) make_ragged(body, site, random);
        if (site.raggedness > 0.0 && random.chance(0.65)) add_rubble(site, pipe, amplitude);
        if (pipe.top.size() == 1 && random.chance(0.35)) add_companions(site, pipe, amplitude);
        if (random.chance(0.4)) add_trench(site, pipe, amplitude);
    }
}

void add_mesh(Site& site, bool covers_all) {
    Random& random = site.random;
    const double wavelength_m = site.wavelength_m();
    const bool is_resolved = covers_all || (!site.calibration.is_volume() && random.chance(0.6));
    const double spacing_m = wavelength_m * (is_resolved ? random.uniform(1.4, 5.0) : random.uniform(0.4, 0.75));
    const double depth_m = wavelength_m * random.uniform(0.35, is_resolved ? 1.6 : 0.9);
    const double amplitude = random.log_uniform(4.0, 25.0) * (is_resolved ? 1.0 : 0.35);
    const Point3 extent = site.extent_m();
    const double start_m = covers_all ? -2.0 * spacing_m : random.uniform(-0.1, 0.8) * extent.x();
    const double end_m = covers_all ? extent.x() + spacing_m : start_m + random.uniform(6.0, 16.0) * wavelength_m;
    const double skew_m = random.uniform(-0.1, 0.1) * extent.y();
    const auto add_bar = [&](Polyline top) {
        const double sag_m = 0.04 * wavelength_m * random.normal();
        for (Point3& point : top) point.z() += sag_m;
        const Pipe bar{.top = top, .diameter_m = 0.2 * wavelength_m, .label = rebar_label};
        site.add_linear(top, bar.radius_m(), -amplitude * random.uniform(0.7, 1.3), 0.3 * site.roughness);
        if (is_resolved) site.pipes.push_back(bar);
    };
    const double beyond_m = 3.0 * wavelength_m;
    const double first_m = start_m + random.uniform() * spacing_m;
    for (int bar = 0; first_m + bar * spacing_m < end_m; ++bar) {
        const double along_m = first_m + (bar + 0.03 * random.normal()) * spacing_m;
        add_bar(site.calibration.is_volume()
                    ? Polyline{{along_m, -beyond_m, depth_m}, {along_m + skew_m, extent.y() + beyond_m, depth_m}}
                    : Polyline{{along_m, 0.0, depth_m}});
    }
    if (!site.calibration.is_volume() || !is_resolved || random.chance(0.5)) return;
    const double crossing_spacing_m = std::max(spacing_m, 3.0 * site.calibration.line_spacing_m);
    const double lower_m = depth_m + 0.25 * wavelength_m;
    for (int bar = 0; (bar + 0.4) * crossing_spacing_m < extent.y(); ++bar) {
        const double across_m = (bar + 0.4) * crossing_spacing_m;
        add_bar({{start_m, across_m, lower_m}, {end_m, across_m, lower_m}});
    }
}

}  // namespace sonde::pipes
