#pragma once

#include "core/gpr/volume.h"

namespace sonde {

// The first and last columns and rows of the data in an exported plot, inside its margins, axes and captions.
// A picture without plain white or black margins is all data.
[[nodiscard]] Box find_plot_area(const Volume& picture);

}  // namespace sonde
