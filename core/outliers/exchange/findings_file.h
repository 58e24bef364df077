#pragma once

#include "core/review/dossier.h"

namespace sonde::outliers {

void write_findings_file(const Path& path, std::span<const Dossier> dossiers);

struct ListedSource {
    std::string name;
    int points = 0;  // Zero if the file does not say.
    std::vector<Finding> findings;
};

// Less the rejected findings.
[[nodiscard]] std::vector<ListedSource> read_findings_file(const Path& path);

}  // namespace sonde::outliers
