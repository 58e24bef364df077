#pragma once

#include <optional>
#include <span>

#include "core/base/files.h"
#include "core/base/progress.h"
#include "core/base/settings.h"
#include "core/gpr/radargram.h"

namespace sonde {

[[nodiscard]] bool is_radar_file(const Path& path);
[[nodiscard]] std::vector<std::string_view> radar_extensions();

// Reads the header. An empty, cut-off or foreign file is an Error that names the file and the cause.
[[nodiscard]] RadarFile open_radar_file(const Path& path);

// One file, one channel of a file, or several files as the parallel lines of a grid. Short lines are padded.
[[nodiscard]] Radargram read_radargram(std::span<const Path> paths, std::optional<int> channel = {},
                                       const Progress& progress = {});

// For readers: refuses a size that is empty or past the limits, before anything is allocated.
void require_sane_size(const Path& path, std::uint64_t lines, std::uint64_t traces, std::uint64_t samples);

// For readers: a header's value, if it lies in the range of the setting that stands for it.
[[nodiscard]] std::optional<double> if_plausible(double value, const Setting& setting);

}  // namespace sonde
