#pragma once

#include "core/base/progress.h"
#include "core/outliers/formats/columns.h"

namespace sonde::outliers {

// PLY, or LAS 1.4 with extra bytes for what it has no field for, by the name's ending. Every attribute keeps its
// values.
void write_columns(const Path& path, const PointColumns& table, const Progress& progress);

}  // namespace sonde::outliers
