#pragma once

#include "core/lining/sheet.h"

namespace sonde::lining {

// The PDF that an inspector signs. It reads each line's data for the pictures.
void write_report(const Path& path, std::span<const Sheet> sheets, const Progress& progress);

}  // namespace sonde::lining
