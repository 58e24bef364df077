#pragma once

#include "core/outliers/open_cloud.h"
#include "core/review/edit.h"

// A person's verdicts on points, whatever findings they are in. No point ends up in two findings.
namespace sonde::outliers {

// They become accepted outliers, unless they are, or the file already calls them noise.
[[nodiscard]] std::vector<Change<Finding>> mark_points(const OpenCloud& open, SourceId source,
                                                       std::span<const Finding> findings,
                                                       std::span<const int> chosen_slots);

// Those that are proposed or accepted become rejected, so that they are not proposed again.
[[nodiscard]] std::vector<Change<Finding>> clear_points(const OpenCloud& open, std::span<const Finding> findings,
                                                        std::span<const int> chosen_slots);

}  // namespace sonde::outliers
