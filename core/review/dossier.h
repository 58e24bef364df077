#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/review/finding.h"
#include "core/review/source.h"

namespace sonde {

// What was worked out from a source's data and could be again, by name: measurements, predicted voxels.
// It is stored with the project but is no part of its history.
using Derived = std::map<std::string, std::string>;

// A copy of all that a project holds on one source, so that a job can work on it while the project moves on.
struct Dossier {
    Source source;
    Derived derived;
    std::vector<Finding> findings;
};

}  // namespace sonde
