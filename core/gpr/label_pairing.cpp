#include "core/gpr/label_pairing.h"

#include <algorithm>
#include <array>

#include "core/gpr/formats/radar_files.h"

namespace sonde {
namespace {

constexpr std::array<std::string_view, 5> extensions{".txt", ".csv", ".tsv", ".xlsx", ".json"};
constexpr std::array<std::string_view, 5> suffixes{"", ".truth", "_truth", ".labels", "_labels"};

bool is_label_file(const Path& path) { return std::ranges::contains(extensions, extension_of(path)); }

}  // namespace

SourceIndex::SourceIndex(std::span<const std::string> names) {
    for (std::size_t index = 0; index < names.size(); ++index) {
        const Path name = lower_case(names[index]);
        by_name_.emplace(name.string(), index);
        for (const std::string_view suffix : suffixes)
            by_stem_.emplace((is_radar_file(name) ? name.stem() : name.filename()).string().append(suffix), index);
    }
}

std::optional<std::size_t> SourceIndex::find(const std::string& name) const {
    const Path lower = lower_case(name);
    if (const auto exact = by_name_.find(lower.string()); exact != by_name_.end()) return exact->second;
    const std::string stem = (is_radar_file(lower) || is_label_file(lower) ? lower.stem() : lower.filename()).string();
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
            std::vector<Path> files = expand_folders(std::array{path}, is_label_file);
            std::erase_if(files, [&](const Path& file) { return !find(file.filename().string()); });
            if (files.empty()) throw Error("{}: no label file here is named as a source.", path);
            for (const Path& file : files) attempt(file, std::nullopt);
        });
    }
}

std::optional<Path> labels_beside(const Source& source) {
    const Path& first = source.files.front().path;
    const Path data = source.files.size() > 1 ? first.parent_path() : first;
    for (const Path& folder : {data.parent_path(), first.parent_path(), data.parent_path().parent_path() / "labels"}) {
        for (const std::string_view suffix : suffixes) {
            for (const std::string_view extension : extensions) {
                Path candidate = folder / data.stem().string().append(suffix).append(extension);
                if (std::filesystem::is_regular_file(candidate)) return candidate;
            }
        }
    }
    return std::nullopt;
}

}  // namespace sonde
