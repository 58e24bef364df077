#include "core/review/source_index.h"

namespace sonde {

SourceIndex::SourceIndex(std::span<const std::string> names, FileTest is_data_file, FileTest is_label_file)
    : is_data_file_(is_data_file), is_label_file_(is_label_file) {
    for (std::size_t index = 0; index < names.size(); ++index) {
        const Path name = lower_case(names[index]);
        by_name_.emplace(name.string(), index);
        for (const std::string_view suffix : label_suffixes)
            by_stem_.emplace((is_data_file_(name) ? name.stem() : name.filename()).string().append(suffix), index);
    }
}

std::optional<std::size_t> SourceIndex::find(const std::string& name) const {
    const Path lower = lower_case(name);
    if (const auto exact = by_name_.find(lower.string()); exact != by_name_.end()) return exact->second;
    const std::string stem = (is_data_file_(lower) || is_label_file_(lower) ? lower.stem() : lower.filename()).string();
    if (by_stem_.count(stem) > 1)
        throw Error("{}: more than one source has this name. Name the source in a 'source' column.", name);
    const auto found = by_stem_.find(stem);
    return found == by_stem_.end() ? std::nullopt : std::optional(found->second);
}

void SourceIndex::read_each(std::span<const Path> paths, Failures& failures, const Reader& read) const {
    const auto attempt = [&](const Path& file, std::optional<std::size_t> fallback) {
        failures.attempt([&] {
            if (read(file, fallback)) return;
            throw Error("{}: fits no source. Name a label file as its source, or give it a 'source' column.", file);
        });
    };
    for (const Path& path : paths) {
        if (!std::filesystem::is_directory(path)) {
            attempt(path, by_name_.size() == 1 && paths.size() == 1 ? std::optional(0UZ) : std::nullopt);
            continue;
        }
        failures.attempt([&] {
            std::vector<Path> files = expand_folders(std::array{path}, is_label_file_);
            std::erase_if(files, [&](const Path& file) { return !find(file.filename().string()); });
            if (files.empty()) throw Error("{}: no label file here is named as a source.", path);
            for (const Path& file : files) attempt(file, std::nullopt);
        });
    }
}

}  // namespace sonde
