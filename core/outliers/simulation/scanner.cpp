#include "core/outliers/simulation/scanner.h"

#include "core/base/numbers.h"

namespace sonde::outliers {
namespace {

struct Sensor {
    float noise_m = 0.0F;
    float dead_zone_m = 0.0F;  // It cannot tell echoes apart that are closer.
    int most_returns = 1;
    float leaf_stop_chance = 0.5F;
};

struct Hit {
    int pulse = 0;
    float range_m = 0.0F;  // Back up the pulse, from where it meets the ground.
    Kind kind = Kind::ground;
    bool returns = true;
    bool stops = true;
};

// Parallel pulses, laid out by where they meet the ground.
class Strip {
public:
    Strip(const Site& site, float pulses_per_m2, float lean, bool is_partial, Dice& dice) : site_(site), dice_(dice) {
        const float stretch = std::sqrt(dice.spread(1.0, dice.chance(0.15) ? 12.0 : 3.0));
        const Eigen::Vector2f along = dice.heading().head<2>();
        const Eigen::Vector2f across(-along.y(), along.x());
        const float spacing_m = 1.0F / std::sqrt(pulses_per_m2);
        lattice_ << along * spacing_m * stretch, across * spacing_m / stretch;
        reach_ = (0.71F * site.width_m / lattice_.colwise().norm().array()).ceil().cast<int>();
        up_ = (Place::UnitZ() + dice.heading() * lean).normalized();
        beam_m_ = std::min(0.35F, spacing_m * dice.between(0.12, 0.45));
        const float jitter = dice.spread(0.03, 0.8);
        const float zigzag = dice.chance(0.4) ? dice.between(0, 0.5) : 0.0F;
        const float edge_m = is_partial ? site.width_m * dice.between(-0.3, 0.4) : site.width_m;
        for (int row = -reach_.x(); row <= reach_.x(); ++row) {
            const Eigen::Vector2f shift{row % 2 == 0 ? zigzag : 0.0F, dice.between(-0.5, 0.5)};
            for (int column = -reach_.y(); column <= reach_.y(); ++column) {
                const Eigen::Vector2f place =
                    lattice_ * (Eigen::Vector2f(row, column) + shift + jitter * dice.scatter().head<2>());
                const bool is_inside = place.cwiseAbs().maxCoeff() < site.width_m / 2.0F && place.dot(across) < edge_m;
                feet_.emplace_back(place.x(), place.y(), is_inside ? site.land.height_at(place) : std::nanf(""));
            }
        }
    }

    void record(const Sensor& sensor, LabelledCloud& out) {
        for (const Thing& thing : site_.things) cast_on(thing, sensor);
        for (int pulse = 0; pulse < std::ssize(feet_); ++pulse) {
            if (!std::isnan(feet_[pulse].z())) cast_on_ground(pulse);
        }
        std::ranges::sort(hits_, {}, [](const Hit& hit) { return std::pair(hit.pulse, -hit.range_m); });
        const Place misalignment = dice_.scatter() * sensor.noise_m;
        std::vector<Hit> echoes;
        for (const auto pulse :
             hits_ | std::views::chunk_by([](const Hit& one, const Hit& next) { return one.pulse == next.pulse; })) {
            echoes.clear();
            for (const Hit& hit : pulse) {
                if (hit.returns && (echoes.empty() || echoes.back().range_m - hit.range_m > sensor.dead_zone_m))
                    echoes.push_back(hit);
                if (hit.stops || std::ssize(echoes) == sensor.most_returns) break;
            }

            for (int number = 1; const Hit& echo : echoes) {
                const float range_m = echo.range_m + sensor.noise_m * static_cast<float>(dice_.normal());
                out.add(feet_[echo.pulse] + up_ * range_m + misalignment,
                        echo_of(number++, static_cast<int>(echoes.size())), only(echo.kind));
            }
        }
    }

private:
    void cast_on_ground(int pulse) {
        const Land& land = site_.land;
        const Place& foot = feet_[pulse];
        if (foot.z() <= land.water_level_m)
            return hits_.push_back({pulse, 0.0F, Kind::ground, dice_.chance(land.water_return_chance)});
        float meadow = 0.0F;
        for (const Land::Wave& wave : land.meadows) meadow += wave.at(foot.head<2>());
        const float blade_m =
            meadow > 1.0F ? land.grass_m * std::min(1.0F, meadow - 0.7F) * dice_.between(-0.5, 1) : 0.0F;
        hits_.push_back({pulse, std::max(0.0F, blade_m), blade_m > 0.15F ? Kind::vegetation : Kind::ground});
    }

    // The rows and columns of the pulses that may pass through the box.
    [[nodiscard]] Eigen::AlignedBox2i shadow_of(const Extent& box) const {
        const Eigen::Matrix2f inverse = lattice_.inverse();
        Eigen::AlignedBox2f shadow;
        Eigen::Vector2f ground = box.center().head<2>();
        for (int round = 0; round < 2; ++round)
            ground = (box.center() - up_ * (box.center().z() - site_.land.height_at(ground)) / up_.z()).head<2>();
        const float ground_m = site_.land.height_at(ground);
        for (int corner = 0; corner < 8; ++corner) {
            const Place place = box.corner(static_cast<Extent::CornerType>(corner));
            shadow.extend(inverse * (place - up_ * (place.z() - ground_m) / up_.z()).head<2>());
        }
        const Eigen::Array2f margin = 2.0F + 0.1F * shadow.sizes().array();
        return {(shadow.min().array() - margin).cast<int>().max(-reach_).matrix(),
                (shadow.max().array() + margin).cast<int>().min(reach_).matrix()};
    }

    void cast_on(const Thing& thing, const Sensor& sensor) {
        const Eigen::AlignedBox2i shadow = shadow_of(thing.box);
        for (int row = shadow.min().x(); row <= shadow.max().x(); ++row) {
            for (int column = shadow.min().y(); column <= shadow.max().y(); ++column) {
                const int pulse = (row + reach_.x()) * (2 * reach_.y() + 1) + column + reach_.y();
                if (!std::isnan(feet_[pulse].z()))
                    std::visit([&](const auto& shape) { meet(pulse, thing, shape, sensor); }, thing.shape);
            }
        }
    }

    void meet(int pulse, const Thing& thing, const Hull& hull, const Sensor& /*sensor*/) {
        float lowest = 0.0F;
        float highest = 1e9F;
        for (const Plane& plane : hull.planes) {
            const float rate = plane.normal().dot(up_) + 1e-9F;
            const float crossing = -plane.signedDistance(feet_[pulse]) / rate;
            rate > 0.0F ? highest = std::min(highest, crossing) : lowest = std::max(lowest, crossing);
        }
        if (highest <= lowest || !dice_.chance(hull.solid_share)) return;
        // At an edge, part of the beam goes on.
        const Place place = feet_[pulse] + up_ * highest;
        const auto near_planes = std::ranges::count_if(hull.planes, [&](const Plane& plane) {
            return plane.normal().z() == 0.0F && plane.signedDistance(place) > -0.5F * beam_m_;
        });
        hits_.push_back(
            {pulse, highest, thing.kind, dice_.chance(thing.return_chance), near_planes == 0 || dice_.chance(0.6)});
    }

    void meet(int pulse, const Thing& thing, const Rod& rod, const Sensor& /*sensor*/) {
        const auto flat = [&](const Place& offset) -> Place { return offset - up_ * up_.dot(offset); };
        const Place start = flat(rod.from - feet_[pulse]);
        const Place run = flat(rod.to - rod.from);
        const float share = std::clamp(-start.dot(run) / (run.squaredNorm() + 1e-9F), 0.0F, 1.0F);
        const float miss_m = (start + share * run).norm();
        if (miss_m > rod.radius_m + beam_m_ || !dice_.chance(thing.return_chance)) return;
        const float range_m = up_.dot(rod.from + share * (rod.to - rod.from) - feet_[pulse]) + rod.radius_m;
        if (range_m > 0.0F) hits_.push_back({pulse, range_m, thing.kind, true, miss_m < rod.radius_m - 0.5F * beam_m_});
    }

    void meet(int pulse, const Thing& thing, const Foliage& foliage, const Sensor& sensor) {
        const Place radii = thing.box.sizes() / 2.0F;
        const Place start = (feet_[pulse] - thing.box.center()).cwiseQuotient(radii);
        const Place direction = up_.cwiseQuotient(radii);
        const float middle = -start.dot(direction) / direction.squaredNorm();
        const float inside = 1.0F - (start + middle * direction).squaredNorm();
        if (inside <= 0.0F) return;
        const float half = std::sqrt(inside) / direction.norm();
        for (float range_m = middle + half;;) {
            range_m += foliage.free_path_m * std::log(dice_.between(1e-6, 1));
            if (range_m < std::max(0.1F, middle - half)) return;
            if (hits_.emplace_back(pulse, range_m, thing.kind, true, dice_.chance(sensor.leaf_stop_chance)).stops)
                return;
        }
    }

    const Site& site_;
    Dice& dice_;
    Eigen::Matrix2f lattice_;
    Eigen::Array2i reach_;
    Place up_;
    float beam_m_ = 0.0F;
    std::vector<Place> feet_;  // Without a height outside the site.
    std::vector<Hit> hits_;
};

}  // namespace

LabelledCloud scan(const Site& site, float pulses_per_m2, bool is_from_the_air, Dice& dice) {
    const Sensor sensor{dice.spread(0.006, 0.045), dice.spread(0.3, 2.5), dice.chance(0.15) ? dice.integer(1, 2) : 5,
                        dice.between(0.25, 0.75)};
    const int strips = dice.integer(is_from_the_air ? 1 : 3, 4);
    LabelledCloud scanned;
    for (int strip = 0; strip < strips; ++strip) {
        const float lean =
            is_from_the_air ? dice.between(0, pulses_per_m2 > 30.0F ? 0.7 : 0.4) : dice.between(0.5, 2.0);
        Strip(site, pulses_per_m2 / strips, lean, strip > 0 && dice.chance(0.35), dice).record(sensor, scanned);
    }
    return scanned;
}

}  // namespace sonde::outliers
