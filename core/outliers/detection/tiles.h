#pragma once

#include <map>

#include "core/base/progress.h"
#include "core/outliers/cloud.h"
#include "core/review/source.h"

namespace sonde::outliers {

// Lends each tile the rim of those that adjoin it, so that its edge is judged as its middle is.
class Tiles {
public:
    explicit Tiles(std::span<const Source> all) : all_(all.begin(), all.end()) {}

    // Adds the neighbours' points after the cloud's own. A neighbour that cannot be read is noted and left out.
    void add_context(const Source& source, Cloud& cloud, const Progress& progress);

private:
    // In the file's coordinates.
    [[nodiscard]] Eigen::AlignedBox3d bounds_of(const Source& source);
    [[nodiscard]] const Cloud& rim_of(const Source& source);
    const Cloud& keep_rim(const Source& source, const Cloud& cloud);

    std::vector<Source> all_;
    std::map<Path, Eigen::AlignedBox3d> bounds_;
    std::map<Path, Cloud> rims_;
};

}  // namespace sonde::outliers
