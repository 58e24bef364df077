#pragma once

#include "core/base/progress.h"
#include "core/outliers/formats/laszip_access.h"

namespace sonde::outliers {

// Hands the points of a stretch to the sink, in order. It is called from several threads.
using PointSource = std::function<void(Interval points, const PointSink& sink)>;

// What a header says of the points, which holds only while they are the ones that it was written for.
enum class Totals : std::uint8_t { kept, counted };

// Writes the layout's bytes around the points, with a chunk for each of its chunks. A name ending in .laz is
// compressed. A COPC index is brought up to date if it can be, and else removed with a note.
void write_las(const Path& path, LasLayout layout, Totals totals, const PointSource& source, const Progress& progress);

}  // namespace sonde::outliers
