#include "core/outliers/simulation/noise.h"

#include "core/base/numbers.h"

namespace sonde::outliers {
namespace {

int any_real_point(const LabelledCloud& labelled, Dice& dice) {
    int index = 0;
    for (int attempt = 0; attempt < 20; ++attempt) {
        index = dice.integer(0, labelled.cloud.size() - 1);
        if (labelled.kinds[index] != only(Kind::outlier)) break;
    }
    return index;
}

// Unless it is given one, its echo is that of any point, as its colour is.
void add_outlier(LabelledCloud& labelled, const Place& place, std::optional<Echo> echo, Dice& dice) {
    const int twin = any_real_point(labelled, dice);
    std::vector<Colour>& colours = labelled.cloud.colours;
    if (!colours.empty()) colours.push_back(Colour(colours[twin]));
    labelled.cloud.echoes.resize(labelled.cloud.size());
    labelled.add(place, echo.value_or(labelled.cloud.echo(twin)), only(Kind::outlier));
}

std::optional<Echo> any_echo(Dice& dice) {
    return dice.chance(0.5) ? std::nullopt : std::optional(static_cast<Echo>(dice.integer(0, 3)));
}

// The lowest and the highest real point around one.
std::pair<Place, Place> bottom_and_top(const LabelledCloud& labelled, const Place& place, float reach_m) {
    std::pair found(place, place);
    for (const auto& [other, kinds] : std::views::zip(labelled.cloud.places, labelled.kinds)) {
        if ((other - place).head<2>().squaredNorm() > reach_m * reach_m || kinds == only(Kind::outlier)) continue;
        found.first.z() = std::min(found.first.z(), other.z());
        found.second.z() = std::max(found.second.z(), other.z());
    }
    return found;
}

}  // namespace

void inject_outliers(LabelledCloud& labelled, int count, Dice& dice) {
    Extent extent;
    Eigen::Array2d sums = Eigen::Array2d::Zero();
    for (const Place& place : labelled.cloud.places) {
        extent.extend(place);
        sums += Eigen::Array2d(place.z(), squared(place.z())) / labelled.cloud.size();
    }
    const double deviation = std::sqrt(std::max(0.0, sums[1] - squared(sums[0])));
    extent.min().z() = static_cast<float>(sums[0] - 2.0 * deviation);
    extent.max().z() = static_cast<float>(sums[0] + 2.0 * deviation);
    for (int added = 0; added < count; ++added) add_outlier(labelled, dice.within(extent), std::nullopt, dice);
}

void add_strays(LabelledCloud& labelled, int count, Dice& dice) {
    for (int added = 0; added < count; ++added) {
        const float distance_m = dice.spread(0.3, dice.chance(0.7) ? 30.0 : 1500.0);
        const Place aside = dice.scatter() * distance_m * (dice.chance(0.1) ? 1.0F : 0.15F);
        const Place place = labelled.cloud.places[any_real_point(labelled, dice)] + aside +
                            Place::UnitZ() * distance_m * static_cast<float>(dice.sign());
        add_outlier(labelled, place, any_echo(dice), dice);
    }
}

void add_blunder(LabelledCloud& labelled, Blunder blunder, int most_points, float spacing_m, Dice& dice) {
    const Place up = Place::UnitZ();
    const Place anchor = labelled.cloud.places[any_real_point(labelled, dice)];
    const auto [bottom, top] = bottom_and_top(labelled, anchor, 5.0F + 35.0F * spacing_m);
    int count = 0;
    Place middle;
    Place size;
    Place lean = Place::Zero();
    if (blunder == Blunder::flock) {
        count = nearest_int(dice.log_uniform(2, 40));
        middle = top + up * (5.0F * spacing_m + dice.spread(6, 200));
        size = Place::Constant(spacing_m * dice.spread(0.5, 15));
    } else if (blunder == Blunder::layer) {
        count = nearest_int(dice.log_uniform(15, 4000));
        const float width_m = spacing_m * std::sqrt(static_cast<float>(count)) * dice.spread(0.2, 12);
        middle = top + up * dice.spread(50, 2000);
        size = {width_m, width_m * dice.spread(0.2, 1), std::min(dice.spread(0.2, 40), 0.15F * (middle - top).z())};
    } else if (blunder == Blunder::sunken_cluster) {
        count = nearest_int(dice.log_uniform(2, 80));
        const float width_m = spacing_m * std::sqrt(static_cast<float>(count)) * dice.spread(0.2, 3);
        middle = bottom - up * (3.0F * spacing_m + dice.spread(1.5, 150));
        size = {width_m, width_m * dice.spread(0.05, 1),
                std::min(spacing_m * dice.spread(0.05, 8), 0.3F * (bottom - middle).z())};
    } else {
        count = nearest_int(dice.log_uniform(20, 800));
        middle = bottom;
        size = {spacing_m * dice.spread(1, 70), spacing_m * dice.spread(1, 40), dice.spread(20, 80)};
        lean = dice.heading() * dice.between(0, 0.4);
    }
    const std::optional<Echo> echo = any_echo(dice);
    for (int added = 0; added < std::min(count, most_points); ++added) {
        const Place offset = dice.scatter().cwiseProduct(size);
        add_outlier(labelled, middle + offset + lean * offset.z(), echo, dice);
    }
}

}  // namespace sonde::outliers
