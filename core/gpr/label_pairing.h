#pragma once

#include <optional>

#include "core/review/source.h"

#include "core/review/source_index.h"

namespace sonde {

// For radar sources and the files that label them.
[[nodiscard]] SourceIndex radar_source_index(std::span<const std::string> names);

// The label file that lies beside a source, or in YOLO's `labels` folder, and shares its name.
[[nodiscard]] std::optional<Path> labels_beside(const Source& source);

}  // namespace sonde
