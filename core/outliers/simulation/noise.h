#pragma once

#include "core/outliers/simulation/labelled_cloud.h"
#include "core/outliers/simulation/site.h"

// Each adds outliers at the end of a cloud that has points.
namespace sonde::outliers {

// The paper's: even over the cloud's extent, within two standard deviations of its mean height, in its colours.
void inject_outliers(LabelledCloud& labelled, int count, Dice& dice);

// Lone points at any distance over or under the cloud's own.
void add_strays(LabelledCloud& labelled, int count, Dice& dice);

enum class Blunder : std::uint8_t { flock, layer, sunken_cluster, column };

// At most so many points.
void add_blunder(LabelledCloud& labelled, Blunder blunder, int most_points, float spacing_m, Dice& dice);

}  // namespace sonde::outliers
