#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>

#include "core/base/batch.h"
#include "core/review/source.h"

namespace sonde {

// Finds a source by its name, whatever the letter case, folder, extension or suffix such as "_truth".
class SourceIndex {
public:
    // False if the file is about no source. `fallback` is the source for labels whose name fits none.
    using Reader = std::function<bool(const Path& file, std::optional<std::size_t> fallback)>;

    explicit SourceIndex(std::span<const std::string> names);

    [[nodiscard]] std::optional<std::size_t> find(const std::string& name) const;

    // A file given by name that fits no source is a failure; one found in a folder is passed over.
    void read_each(std::span<const Path> paths, Failures& failures, const Reader& read) const;

private:
    std::map<std::string, std::size_t> by_name_;
    std::multimap<std::string, std::size_t> by_stem_;
};

// The label file that lies beside a source, or in YOLO's `labels` folder, and shares its name.
[[nodiscard]] std::optional<Path> labels_beside(const Source& source);

}  // namespace sonde
