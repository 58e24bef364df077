#pragma once

#include "core/base/json.h"
#include "core/review/source.h"
#include "core/review/verdicts.h"

// The parts of the findings file and of scores that all workspaces share.
namespace sonde {

[[nodiscard]] Json empty_findings_file(const char* workspace);
[[nodiscard]] Json source_entry(const Source& source, const char* unit);
// Everything but the shape.
[[nodiscard]] Json finding_entry(const Finding& finding, const Source& source, const char* unit);
[[nodiscard]] Json rates(const Tally& tally);

}  // namespace sonde
