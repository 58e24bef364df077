#pragma once

#include <array>
#include <map>
#include <optional>

#include "core/base/batch.h"
#include "core/base/files.h"

namespace sonde {

inline constexpr std::array<std::string_view, 5> label_suffixes{"", ".truth", "_truth", ".labels", "_labels"};

// Finds a source by its name, whatever the letter case, folder, extension or suffix such as "_truth".
class SourceIndex {
public:
    // False if the file is about no source. `fallback` is the source for labels whose name fits none.
    using Reader = std::function<bool(const Path& file, std::optional<std::size_t> fallback)>;

    using FileTest = bool (*)(const Path& file);

    SourceIndex(std::span<const std::string> names, FileTest is_data_file, FileTest is_label_file);

    [[nodiscard]] std::optional<std::size_t> find(const std::string& name) const;

    // A file given by name that fits no source is a failure; one found in a folder is passed over.
    void read_each(std::span<const Path> paths, Failures& failures, const Reader& read) const;

private:
    FileTest is_data_file_;
    FileTest is_label_file_;
    std::map<std::string, std::size_t> by_name_;
    std::multimap<std::string, std::size_t> by_stem_;
};

}  // namespace sonde
