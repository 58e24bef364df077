#pragma once

#include "core/base/json.h"
#include "core/lining/exchange/drawing.h"

namespace sonde::lining {

// A linestrip labelled "lining" is the back face, as is the lower edge of such a polygon. Other shapes count if
// they are labelled void, loose or arch, and are named in a note if not.
[[nodiscard]] Drawing read_labelme(const Json& file, const Path& path, const Progress& progress);

// In the source's own pixels: a linestrip for each stretch, flagged if it is inferred, unreadable or unreviewed.
void write_labelme(const Path& path, const Sheet& sheet);

}  // namespace sonde::lining
