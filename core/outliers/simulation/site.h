#pragma once

#include <variant>

#include "core/base/random.h"
#include "core/outliers/cloud.h"

// A simulated piece of land, in metres about its middle.
namespace sonde::outliers {

// Draws in the precision of places.
class Dice : public Random {
public:
    using Random::Random;

    float between(double low, double high) { return static_cast<float>(uniform(low, high)); }
    float spread(double low, double high) { return static_cast<float>(log_uniform(low, high)); }
    Place scatter() { return Eigen::Vector3d{normal(), normal(), normal()}.cast<float>(); }
    Place heading() {
        const float angle = between(0.0, 2.0 * std::numbers::pi);
        return {std::cos(angle), std::sin(angle), 0.0F};
    }
    Place within(const Extent& box) {
        return box.min() + box.sizes().cwiseProduct(Place{between(0, 1), between(0, 1), between(0, 1)});
    }
};

struct Land {
    struct Wave {
        Eigen::Vector2f frequency;
        float phase = 0.0F;
        float height_m = 0.0F;

        [[nodiscard]] float at(const Eigen::Vector2f& place) const {
            return height_m * std::sin(frequency.dot(place) + phase);
        }
    };
    // A terrace, a quarry or a sunken yard.
    struct Step {
        Eigen::AlignedBox2f area;
        float height_m = 0.0F;
    };

    Eigen::Vector2f slope = Eigen::Vector2f::Zero();
    std::vector<Wave> waves;
    std::vector<Step> steps;
    float water_level_m = -1e9F;
    float water_return_chance = 0.0F;
    std::array<Wave, 3> meadows{};  // Grass grows where their sum is above 1.
    float grass_m = 0.0F;

    [[nodiscard]] float height_at(const Eigen::Vector2f& place) const;
};

using Plane = Eigen::Hyperplane<float, 3>;

// The space behind all of its planes.
struct Hull {
    std::vector<Plane> planes;
    float solid_share = 1.0F;  // Below 1 for a fence with gaps.
};
struct Rod {
    Place from;
    Place to;
    float radius_m = 0.0F;
};
// Leaves that fill the ellipsoid in its box.
struct Foliage {
    float free_path_m = 1.0F;
};

struct Thing {
    Kind kind = Kind::building;
    Extent box;
    std::variant<Hull, Rod, Foliage> shape;
    float return_chance = 1.0F;
};

struct Site {
    float width_m = 0.0F;
    Land land;
    std::vector<Thing> things;
};

// A town has some of everything, on gentle ground. Otherwise any part may be missing or extreme.
[[nodiscard]] Site make_site(Dice& dice, float width_m, bool is_town);

}  // namespace sonde::outliers
