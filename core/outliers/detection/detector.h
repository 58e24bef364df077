#pragma once

#include "core/outliers/detection/model.h"
#include "core/outliers/detection/tiles.h"
#include "core/review/dossier.h"

namespace sonde::outliers {

// The dossier with proposals in place of its findings. Points that a person has decided on, or that the file already
// calls noise, are not proposed. `model` is called only by a method that needs one, and as late as can be.
[[nodiscard]] Dossier detect(Dossier dossier, Tiles& tiles, const std::function<const Model&()>& model,
                             const Progress& progress);

}  // namespace sonde::outliers
