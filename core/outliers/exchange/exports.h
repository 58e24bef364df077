#pragma once

#include <Eigen/Core>

#include "core/base/progress.h"
#include "core/outliers/noise_kinds.h"
#include "core/review/dossier.h"

namespace sonde::outliers {

// The name that a source's cleaned file gets in a folder: its own, unless it is of a kind that is not written.
[[nodiscard]] Path cleaned_name(const Source& source);

// The cleaned file, and the file of its outliers if the source's settings ask for one.
[[nodiscard]] std::vector<Path> cleaned_files(const Source& source, const Path& output);

// Treats the points of all the dossier's findings as outliers.
void write_cleaned_cloud(const Dossier& dossier, const Path& output, const Progress& progress);

// Of the finding's bounds, in the file's coordinates.
[[nodiscard]] Eigen::Vector3d middle_of(const Finding& finding);

struct KindCount {
    int findings = 0;
    std::int64_t points = 0;
};

// By kind of noise, and then by status.
[[nodiscard]] std::map<std::string, std::array<KindCount, 3>> count_by_kind(std::span<const Finding> findings);

// Each source's totals by kind and status, then each finding with who decided it.
void write_qc_table(const Path& path, std::span<const Dossier> dossiers);

}  // namespace sonde::outliers
