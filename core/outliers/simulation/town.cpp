#include "core/outliers/simulation/town.h"

#include "core/outliers/simulation/noise.h"
#include "core/outliers/simulation/scanner.h"

namespace sonde::outliers {

LabelledCloud simulated_town(std::uint64_t seed, double pulses, double pulses_per_m2) {
    Dice dice(seed);
    LabelledCloud town = scan(make_site(dice, static_cast<float>(std::sqrt(pulses / pulses_per_m2)), true),
                              static_cast<float>(pulses_per_m2), true, dice);
    const int real_points = town.cloud.size();
    inject_outliers(town, real_points / 20'000 + 2, dice);
    add_strays(town, real_points / 100'000 + 1, dice);
    for (const Blunder blunder : {Blunder::flock, Blunder::sunken_cluster, Blunder::layer})
        add_blunder(town, blunder, real_points / 10'000 + 3, static_cast<float>(1.0 / std::sqrt(pulses_per_m2)), dice);
    return town;
}

}  // namespace sonde::outliers
