#pragma once

#include "core/outliers/simulation/labelled_cloud.h"
#include "core/review/dossier.h"

namespace sonde::outliers {

// By the file's own classes and the verdicts. What is unreviewed or in doubt is left without a label.
[[nodiscard]] LabelledCloud labelled(Cloud cloud, const Dossier& dossier);

// Each is one varied piece of a cloud with noise added: the points that the screen leaves, and some of the others.
[[nodiscard]] std::vector<Example> examples_from(const LabelledCloud& whole, std::uint64_t seed);
[[nodiscard]] std::vector<Example> simulated_examples(std::uint64_t seed);

}  // namespace sonde::outliers
