#pragma once

#include "core/project/project.h"

namespace sonde {

// The findings as exports show them: a source's horizon is one, and those that it implies are there too.
[[nodiscard]] std::map<FindingId, Finding> listed_findings(const Project& project);

// Accepts what is unreviewed and at least so confident, a horizon stretch by stretch, and then gives the verdicts on
// listed findings. An unknown id is an Error and changes nothing.
void record_verdicts(Project& project, const std::map<FindingId, Status>& verdicts, std::optional<double> accept_above);

}  // namespace sonde
