#pragma once

#include "core/base/files.h"
#include "core/base/progress.h"
#include "core/outliers/cloud.h"

namespace sonde::outliers {

// Intensity is only for looking at, and takes time to decompress.
enum class Purpose : std::uint8_t { judging, viewing };

[[nodiscard]] Cloud read_las(const Path& path, const Settings& settings, Purpose purpose, const Progress& progress);

}  // namespace sonde::outliers
