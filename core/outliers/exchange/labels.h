#pragma once

#include "core/base/batch.h"
#include "core/outliers/open_cloud.h"

namespace sonde::outliers {

// What is said of the points of one source: by a classified copy of it, by a list of outliers, or by both.
struct Labels {
    Path origin;
    int points = 0;                          // Zero if it is not known.
    std::vector<std::optional<Kind>> kinds;  // Empty, or one for each point.
    bool tells_small_things = true;          // ASPRS classes have no cars, lights or fences.
    // Where there is a list, it alone says which points are outliers.
    std::optional<std::vector<Finding>> listed;

    // Rising. An Error unless they fit a cloud of that size.
    [[nodiscard]] std::vector<int> outliers(int cloud_points) const;
};

[[nodiscard]] Labels labels_in(const Path& cloud, const Settings& settings);

// By the place of the source among the names.
[[nodiscard]] std::map<std::size_t, Labels> read_labels(std::span<const Path> paths, std::span<const std::string> names,
                                                        const Settings& settings, Failures& failures);

// As accepted findings.
[[nodiscard]] std::vector<Finding> findings_from(const Labels& labels, const OpenCloud& open);

// A findings file named as the source, or else the source itself if it is classified.
[[nodiscard]] std::optional<Path> labels_beside(const Source& source);

}  // namespace sonde::outliers
