#pragma once

#include "core/base/progress.h"
#include "core/review/dossier.h"

namespace sonde::outliers {

// Counts by kind, maps of outliers and density, the method, and who decided what.
void write_report(const Path& path, std::span<const Dossier> dossiers, const Progress& progress);

}  // namespace sonde::outliers
