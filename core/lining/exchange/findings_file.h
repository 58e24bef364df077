#pragma once

#include "core/base/json.h"
#include "core/lining/exchange/drawing.h"

namespace sonde::lining {

// The findings JSON of the command contract. Each line has one `lining` finding, with the whole curve.
// Thin stretches on a curve that is still unreviewed are written only `with_unreviewed`.
void write_findings_file(const Path& path, std::span<const Sheet> sheets, bool with_unreviewed);

// Rejected boxes are left out.
[[nodiscard]] std::vector<Drawing> read_findings(const Json& file, const Path& path);

}  // namespace sonde::lining
