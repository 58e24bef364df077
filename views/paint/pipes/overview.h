#pragma once

#include "core/gpr/processing/chain.h"
#include "core/pipes/exchange/sheet.h"

namespace sonde {

// A PNG of the findings over the section, or over a plan through the depths that they lie at. It needs no display.
void write_overview(const Path& path, const pipes::Sheet& sheet, const Processed& survey);

}  // namespace sonde
