#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/files.h"
#include "core/base/settings.h"
#include "core/review/finding.h"

namespace sonde {

struct SourceFile {
    Path path;  // Absolute here; the project file holds it relative to itself.
    std::uint64_t size_bytes = 0;
    std::string hash;
    bool operator==(const SourceFile&) const = default;
};

// One data set: a file, one channel of a file, or the lines of a grid. The files are referenced, never changed.
struct Source {
    SourceId id = 0;
    std::string name;
    std::vector<SourceFile> files;
    std::optional<int> channel;
    Settings settings;
    bool is_checked = false;      // A person has seen all of it, so what is not marked is background.
    std::optional<double> score;  // The confidence that it holds anything, once detection has run.
    bool operator==(const Source&) const = default;
};

[[nodiscard]] SourceFile fingerprint(const Path& path);

// True if both are the same data under the same file names, in whatever folder.
[[nodiscard]] bool is_same_data(const Source& left, const Source& right);

// The source's paths. A file that is missing, or changed since it was added, is an Error.
[[nodiscard]] std::vector<Path> verified_paths(const Source& source);

// The source with its missing files looked for, by name and content, in the folder and the folders under it.
[[nodiscard]] Source relocated(Source source, const Path& folder);

[[nodiscard]] bool has_missing_files(const Source& source);

}  // namespace sonde
