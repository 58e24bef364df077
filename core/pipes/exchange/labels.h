#pragma once

#include <map>
#include <span>

#include "core/base/batch.h"
#include "core/base/progress.h"
#include "core/pipes/exchange/sheet.h"

namespace sonde::pipes {

// Accepted findings by the index of their sheet. An entry with none says that the source holds nothing.
using Labels = std::map<std::size_t, std::vector<Finding>>;

// Reads tables of top points, YOLO boxes and findings files, or folders of them, and pairs them with sources by name.
// A file given by name that fits no source is a failure; one found in a folder is passed over.
[[nodiscard]] Labels read_labels(std::span<const Path> paths, std::span<const Sheet> sheets, Failures& failures,
                                 const Progress& progress);
// The same, where one bad file is the end.
[[nodiscard]] Labels read_labels(std::span<const Path> paths, std::span<const Sheet> sheets,
                                 const Progress& progress = {});

}  // namespace sonde::pipes
