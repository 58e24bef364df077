#pragma once

#include <map>

#include "core/base/batch.h"
#include "core/lining/exchange/drawing.h"

namespace sonde::lining {

// A Labelme file or a findings file.
[[nodiscard]] std::vector<Drawing> read_drawings(const Path& path, const Progress& progress = {});

// Reads such files, or folders of them, and hands each drawing over with the index of the source that it names.
void read_labels(std::span<const Path> paths, std::span<const std::string> sources, Failures& failures,
                 const Progress& progress, const std::function<void(std::size_t source, Drawing, const Path&)>& take);

}  // namespace sonde::lining
