#pragma once

#include "core/base/json.h"
#include "core/review/edit.h"

namespace sonde {

// How findings, sources and edits are spelled inside a project file. Changing a key needs a new format version.
// Paths are stored relative to `folder`, the one that holds the project.

[[nodiscard]] Json to_record(const Finding& finding, const Path& folder);
[[nodiscard]] Json to_record(const Source& source, const Path& folder);
[[nodiscard]] Json to_record(const Edit& edit, const Path& folder);

void from_record(const Json& record, const Path& folder, Finding& finding);
void from_record(const Json& record, const Path& folder, Source& source);
void from_record(const Json& record, const Path& folder, Edit& edit);

}  // namespace sonde
