#pragma once

#include <span>

#include "core/pipes/exchange/sheet.h"

namespace sonde::pipes {

// The findings JSON of the command contract. Each source also carries its scale and where its velocity came from.
void write_findings_file(const Path& path, std::span<const Sheet> sheets);

// Rejected findings are left out. A source without a scale gets one in which indices are metres, and no grid.
[[nodiscard]] std::vector<Sheet> read_findings_file(const Path& path);

}  // namespace sonde::pipes
