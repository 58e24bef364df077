#include "core/outliers/simulation/site.h"

#include "core/base/numbers.h"

namespace sonde::outliers {
namespace {

const Place up = Place::UnitZ();

Land::Wave wave(Dice& dice, float length_m, float height_m) {
    return {dice.heading().head<2>() * (2.0F * std::numbers::pi_v<float> / length_m), dice.between(0.0, 6.3), height_m};
}

Land make_land(Dice& dice, float width_m, bool is_town) {
    Land land;
    const float relief = is_town ? 0.04F : dice.spread(0.004, 0.7);
    land.slope = dice.heading().head<2>() * relief * dice.between(0.0, 1.0);
    const float roughness = dice.spread(0.002, 0.02);
    for (const float length_m : {220.0F, 90.0F, 37.0F, 15.0F, 6.0F, 2.5F, 1.1F})
        land.waves.push_back(wave(dice, length_m * dice.between(0.7, 1.4),
                                  length_m * dice.between(0.0, 1.0) * (length_m > 10.0F ? 0.08F * relief : roughness)));
    while (!is_town && dice.chance(0.45)) {
        const Eigen::Vector2f middle = dice.scatter().head<2>() * width_m / 3.0F;
        const Eigen::Vector2f reach{dice.spread(1.0, 100.0), dice.spread(1.0, 100.0)};
        const float height_m = dice.spread(0.15, reach.minCoeff() > 25.0F ? 15.0 : 4.0);
        land.steps.push_back({{middle - reach, middle + reach},
                              reach.minCoeff() > 25.0F && height_m < 2.0F && dice.chance(0.5) ? height_m : -height_m});
    }
    if (!is_town && dice.chance(0.3)) {
        std::vector<float> heights(40);
        for (float& height : heights) height = land.height_at(dice.scatter().head<2>() * width_m / 3.0F);
        const float level_m = quantile(heights, dice.uniform(0.05, 0.45));
        land.water_return_chance = dice.spread(0.001, 0.4);
        land.water_level_m = level_m;
    }
    for (Land::Wave& meadow : land.meadows) meadow = wave(dice, dice.spread(4.0, 120.0), 1.0F);
    land.grass_m = dice.chance(0.6) ? dice.spread(0.25, 1.6) : 0.0F;
    return land;
}

class Builder {
public:
    Builder(Dice& dice, Site& site) : dice_(dice), site_(site), half_(site.width_m / 2.0F + 3.0F) {}

    // Calls `add` for places on dry, free ground, about so many to the hectare.
    void scatter(double per_hectare, void (Builder::*add)(const Place&)) {
        for (int count = floor_int(per_hectare * squared(2.0 * half_) / 1e4 + dice_.uniform()); count > 0; --count) {
            const Place foot = anywhere();
            const bool is_taken = std::ranges::any_of(footprints_, [&](const auto& taken) {
                return (taken.first - foot).template head<2>().norm() < taken.second;
            });
            if (!is_taken && foot.z() > site_.land.water_level_m) (this->*add)(foot);
        }
    }

    void add_building(const Place& foot) {
        const bool is_large = dice_.chance(0.12 * tall_);
        const float width = is_large ? dice_.between(14, 55) : dice_.spread(3, 15);
        const Place size{
            width * dice_.spread(1, 2.5), width,
            is_large && dice_.chance(0.25) ? dice_.spread(15, 130) : dice_.spread(2.3, std::min(20.0F, 1.2F * width))};
        const Place along = dice_.chance(0.8) ? street_ : dice_.heading();
        const float pitch = dice_.chance(is_large ? 0.8 : 0.3) ? 0.0F : dice_.between(0.15, is_large ? 0.3 : 1.2);
        add_block(Kind::building, foot, along, size, 8.0F, pitch).return_chance =
            dice_.chance(0.08) ? dice_.spread(0.02, 0.6) : 1.0F;
        footprints_.emplace_back(foot, 0.55F * width);
        // Balconies, awnings and sills, which few pulses meet.
        for (int count = dice_.integer(-4, 6); count > 0; --count) {
            const Place place = foot + along * size.x() * dice_.between(-0.5, 0.5) +
                                up.cross(along) * width * static_cast<float>(0.5 * dice_.sign()) +
                                up * size.z() * dice_.between(0.3, 0.9);
            add_block(Kind::building, place, along, {dice_.spread(0.5, 5), dice_.spread(0.4, 3), 0.2F}, 0.0F, 0.0F);
        }
        while (dice_.chance(0.5)) {
            const Place shift = dice_.scatter().cwiseProduct(Place(0.4F * width, 0.4F * width, 0.0F));
            add_block(Kind::building, foot + shift, up.cross(along),
                      size.cwiseProduct(dice_.within({Place::Constant(0.3F), Place(0.8F, 0.9F, 1.1F)})), 8.0F, pitch);
        }
        while (dice_.chance(0.55)) {
            const Place top = foot + up * size.z() + along * size.x() * dice_.between(-0.4, 0.4) +
                              up.cross(along) * width * dice_.between(-0.3, 0.3);
            const float side = dice_.spread(0.4, 2.5);
            add_block(Kind::building, top, along, {side, side, pitch * width / 2.0F + dice_.between(0.3, 2)}, 0.0F,
                      0.0F);
            if (dice_.chance(0.15))
                add_rod(Kind::light, top, top + up * (pitch * width / 2.0F + dice_.spread(2, 8)), 0.03F, 0.6F);
        }
    }

    // Wings around a yard, which may be small and deep.
    void add_city_block(const Place& foot) {
        const Eigen::Array2f yard{dice_.spread(3, 40), dice_.spread(3, 25)};
        const float wing = dice_.between(8, 22);
        const float pitch = dice_.chance(0.5) ? 0.0F : dice_.between(0.2, 0.9);
        const float height = dice_.between(7, 32);
        for (int side = 0; side < 4; ++side) {
            const Place out = (side % 2 == 0 ? street_ : up.cross(street_)) * (side < 2 ? 1.0F : -1.0F);
            add_block(Kind::building, foot + out * (yard[side % 2] + wing) / 2.0F, up.cross(out),
                      {yard[1 - side % 2] + 2.0F * wing, wing, height * dice_.between(0.8, 1.1)}, 8.0F, pitch);
        }
        footprints_.emplace_back(foot, wing + yard.minCoeff() / 2.0F);
    }

    void add_shed(const Place& foot) {
        add_block(Kind::building, foot, street_, {dice_.between(2.5, 9), dice_.between(2, 5), dice_.between(2, 3.2)},
                  2.0F, dice_.chance(0.5) ? 0.0F : dice_.between(0.1, 0.7));
    }

    void add_tree(const Place& foot) {
        const float height = tree_m_ * dice_.between(0.4, 1.2);
        const bool is_conifer = dice_.chance(conifers_);
        const float radius = std::min(9.0F, height * (is_conifer ? dice_.between(0.1, 0.22) : dice_.between(0.2, 0.5)));
        const float base = height * dice_.between(0.1, 0.6);
        const float free_path_m = free_path_m_ * dice_.spread(0.5, 2) * (dice_.chance(0.04) ? 8.0F : 1.0F);
        add_rod(Kind::vegetation, foot, foot + up * 0.9F * height, 0.008F * height, 1.0F);
        const float clump = dice_.between(0.2, 0.55);
        for (int count = ceil_int(2.2 / squared(clump)); count > 0; --count) {
            const float share = dice_.between(0, 1);
            const float reach =
                radius * (is_conifer ? 1.05F - share : std::sqrt(1.05F - std::abs(2.0F * share - 1.0F)));
            const Place stem = foot + up * std::lerp(base, height, share);
            const Place middle = stem + dice_.heading() * reach * dice_.between(0.2, 0.8);
            const float size = clump * std::max(reach, 0.3F * radius) * dice_.between(0.7, 1.4);
            add_foliage(middle, {size, size, size * dice_.between(0.4, 1.3)}, free_path_m);
            if (dice_.chance(0.25))
                add_rod(Kind::vegetation, stem - up * 0.5F * reach, middle + 0.3F * (middle - stem), 0.02F, 0.4F);
        }
    }

    void add_bush(const Place& foot) {
        if (dice_.chance(0.1))
            return add_rod(Kind::vegetation, foot, foot + up * dice_.spread(1, 5) + 0.3F * dice_.heading(), 0.02F,
                           dice_.spread(0.2, 1));
        const float size = dice_.spread(0.3, 2);
        const int count = dice_.chance(0.2) ? dice_.integer(4, 20) : 1;
        for (int step = 0; step < count; ++step)
            add_foliage(grounded(foot + street_ * size * step) + up * 0.6F * size,
                        Place::Constant(size) * dice_.between(0.8, 1.2), dice_.spread(0.15, 1.0));
    }

    void add_car(const Place& foot) {
        const Place along = dice_.chance(0.7) ? street_ : dice_.heading();
        const bool is_van = dice_.chance(0.2);
        const float chance = dice_.chance(0.25) ? dice_.spread(0.1, 0.7) : 1.0F;
        add_block(Kind::car, foot, along,
                  is_van ? Place{dice_.between(5, 12), 2.2F, dice_.between(2, 3.5)} : Place(4.3F, 1.8F, 0.9F), -0.2F,
                  0.0F)
            .return_chance = chance;
        if (!is_van) add_block(Kind::car, foot, along, {2.3F, 1.5F, 1.45F}, -0.9F, 0.0F).return_chance = chance;
    }

    void add_pole(const Place& foot) {
        const Place top = foot + up * (dice_.chance(0.08) ? dice_.between(12, 40) : dice_.between(2.5, 12));
        add_rod(Kind::light, foot, top, dice_.between(0.04, 0.16), dice_.spread(0.2, 1));
        const Place arm = dice_.heading();
        const Place lamp = top + arm * dice_.between(0, 2.2);
        add_rod(Kind::light, top, lamp, 0.04F, 1.0F);
        add_block(Kind::light, lamp, arm, {0.7F, 0.35F, 0.2F}, 0.0F, 0.0F);
    }

    void add_fence(const Place& foot) {
        const Place along = dice_.chance(0.5) ? street_ : up.cross(street_);
        const Place size{3.0F, dice_.spread(0.05, 0.35), dice_.between(0.9, 2.4)};
        const float solid_share = dice_.chance(0.5) ? 1.0F : dice_.between(0.15, 0.7);
        for (int step = dice_.integer(2, 14); step > 0; --step)
            std::get<Hull>(add_block(Kind::fence, grounded(foot + along * 3.0F * step), along, size, 0.5F, 0.0F).shape)
                .solid_share = solid_share;
    }

    void add_power_line() {
        const bool is_grid = dice_.chance(0.3);
        const Place along = dice_.chance(0.5) ? street_ : dice_.heading();
        const float span_m = is_grid ? dice_.between(120, 350) : dice_.between(15, 70);
        const float height_m = is_grid ? dice_.between(18, 60) : dice_.between(4.5, 14);
        const float chance = dice_.spread(0.05, 1.0);
        std::vector<Place> arms(dice_.integer(1, is_grid ? 8 : 5));
        for (Place& arm : arms)
            arm = up.cross(along) * dice_.between(-1, 1) * (is_grid ? 8.0F : 1.3F) +
                  up * height_m * dice_.between(0.72, 1);
        const Place start = anywhere() - along * span_m * dice_.between(0, 1);
        const int spans = ceil_int(2.0F * half_ / span_m);
        for (int span = -spans; span <= spans; ++span) {
            const Place foot = grounded(start + along * span_m * span);
            const Place next = grounded(foot + along * span_m);
            is_grid ? add_lattice(foot, foot + up * height_m, 3.0F, 0.6F)
                    : add_rod(Kind::light, foot, foot + up * height_m, 0.13F, 1.0F);
            for (const Place& arm : arms) {
                add_rod(Kind::light, foot + up * arm.z(), foot + arm, 0.08F, 1.0F);
                add_wire(foot + arm, next + arm, height_m * dice_.between(0.03, 0.2), chance * dice_.between(0.4, 1));
            }
            while (!is_grid && dice_.chance(0.45))
                add_wire(foot + arms.front(),
                         grounded(foot + dice_.heading() * dice_.between(8, 35)) + up * dice_.between(2.5, 7), 0.4F,
                         chance);
        }
    }

    void add_crane() {
        const Place foot = anywhere();
        const Place top = foot + up * dice_.between(14, 60);
        const Place along = dice_.heading();
        const Place tip = top + along * dice_.between(20, 55) + up * (dice_.chance(0.25) ? dice_.between(5, 30) : 0.0F);
        const Place peak = top + up * dice_.between(2, 8);
        add_lattice(foot, top, 0.8F, 0.8F);
        add_lattice(top - along * 11.0F, tip, 0.55F, 0.4F);
        add_lattice(top, peak, 0.6F, 0.1F);
        add_block(Kind::light, top - along * 10.0F - up * 2.0F, along, {2.5F, 1.2F, 2.5F}, 0.0F, 0.0F);
        const Place trolley = top + (tip - top) * dice_.between(0.3, 0.9);
        for (const Place& end : {trolley, Place(top - along * 10.0F)}) add_wire(peak, end, 0.0F, 0.5F);
        add_rod(Kind::light, trolley, trolley - up * dice_.between(2, 12), 0.05F, 0.7F);
    }

private:
    [[nodiscard]] Place grounded(Place place) const {
        return {place.x(), place.y(), site_.land.height_at(place.head<2>())};
    }
    Place anywhere() { return grounded(dice_.within({Place::Constant(-half_), Place::Constant(half_)})); }

    // It stands on its foot and reaches `depth_m` under it. A pitched roof rises above its size.
    Thing& add_block(Kind kind, const Place& foot, const Place& along, const Place& size, float depth_m, float pitch) {
        const Place across = up.cross(along);
        const bool is_hipped = dice_.chance(0.35);
        Hull hull{{Plane(-up, Place(foot - up * depth_m))}};
        for (const auto& [direction, length, is_roofed] :
             {std::tuple(along, size.x(), is_hipped), std::tuple(across, size.y(), true)}) {
            for (const float side : {-1.0F, 1.0F}) {
                const Place eave = foot + direction * side * length / 2.0F + up * size.z();
                hull.planes.emplace_back(Place(direction * side), eave);
                if (is_roofed) hull.planes.emplace_back((up + direction * side * pitch).normalized(), eave);
            }
        }
        const Place reach = (along.cwiseAbs() * size.x() + across.cwiseAbs() * size.y()) / 2.0F;
        return site_.things.emplace_back(
            kind,
            Extent(Place(foot - reach - up * depth_m), Place(foot + reach + up * (size.z() + pitch * size.y() / 2.0F))),
            hull);
    }

    void add_foliage(const Place& middle, const Place& radii, float free_path_m) {
        site_.things.emplace_back(Kind::vegetation, Extent(Place(middle - radii), Place(middle + radii)),
                                  Foliage{free_path_m});
    }

    void add_rod(Kind kind, const Place& from, const Place& to, float radius_m, float chance) {
        site_.things.emplace_back(kind, Extent(from).extend(to), Rod{from, to, radius_m}, chance);
    }

    // In short pieces, some of which return little.
    void add_wire(const Place& from, const Place& to, float sag_m, float chance) {
        const int pieces = ceil_int((to - from).norm() / 4.0F);
        const auto at = [&](int piece) -> Place {
            const float share = static_cast<float>(piece) / pieces;
            return from + share * (to - from) - up * 4.0F * sag_m * share * (1.0F - share);
        };
        for (int piece = 0; piece < pieces; ++piece)
            add_rod(Kind::light, at(piece), at(piece + 1), 0.01F, chance * (dice_.chance(0.2) ? 0.3F : 1.0F));
    }

    void add_lattice(const Place& from, const Place& to, float from_radius_m, float to_radius_m) {
        const Place one = (to - from).unitOrthogonal();
        const Place other = (to - from).normalized().cross(one);
        const int bays = ceil_int((to - from).norm() / (3.0F * from_radius_m));
        const auto corner = [&](int bay, int side) -> Place {
            const float share = static_cast<float>(bay) / bays;
            return from + share * (to - from) +
                   (side % 2 == 0 ? one : other) * (side % 4 < 2 ? 1.0F : -1.0F) *
                       std::lerp(from_radius_m, to_radius_m, share);
        };
        const float chance = dice_.between(0.25, 1);
        for (int bay = 0; bay < bays; ++bay) {
            for (int side = 0; side < 4; ++side) {
                add_rod(Kind::light, corner(bay, side), corner(bay + 1, side), 0.05F, chance);
                add_rod(Kind::light, corner(bay, side), corner(bay + 1, side + 1), 0.02F, 0.5F * chance);
            }
        }
    }

    Dice& dice_;
    Site& site_;
    float half_;
    Place street_ = dice_.heading();
    float tall_ = dice_.between(0, 2);
    float tree_m_ = dice_.spread(6, 35);
    float conifers_ = dice_.between(-0.3, 1.3);
    float free_path_m_ = dice_.spread(0.3, 5);
    std::vector<std::pair<Place, float>> footprints_;
};

}  // namespace

float Land::height_at(const Eigen::Vector2f& place) const {
    float height = slope.dot(place);
    for (const Wave& one : waves) height += one.at(place);
    for (const Step& step : steps) height += step.area.contains(place) ? step.height_m : 0.0F;
    return std::max(height, water_level_m);
}

Site make_site(Dice& dice, float width_m, bool is_town) {
    Site site{width_m, make_land(dice, width_m, is_town)};
    Builder builder(dice, site);
    const bool is_settled = is_town || dice.chance(0.7);
    const double people = is_town ? 0.4 : dice.log_uniform(0.08, 1.5);
    const double woods = is_town ? 25.0 : dice.log_uniform(is_settled ? 4.0 : 20.0, is_settled ? 100.0 : 350.0);
    if (is_settled) {
        if (!is_town && dice.chance(0.3)) builder.scatter(dice.log_uniform(0.5, 8.0), &Builder::add_city_block);
        builder.scatter(22.0 * people, &Builder::add_building);
        builder.scatter(14.0 * people, &Builder::add_shed);
        builder.scatter(35.0 * people, &Builder::add_car);
        builder.scatter(14.0 * people, &Builder::add_pole);
        builder.scatter(16.0 * people, &Builder::add_fence);
    }
    builder.scatter(woods, &Builder::add_tree);
    builder.scatter(woods * dice.log_uniform(0.2, 4.0), &Builder::add_bush);
    if (is_town) builder.add_power_line();
    while (dice.chance(is_settled ? 0.6 : 0.2)) builder.add_power_line();
    if (is_town || dice.chance(0.12)) builder.add_crane();
    return site;
}

}  // namespace sonde::outliers
