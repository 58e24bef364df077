#include "core/gpr/label_pairing.h"

#include <algorithm>
#include <array>

#include "core/gpr/formats/radar_files.h"

namespace sonde {
namespace {

constexpr std::array<std::string_view, 5> extensions{".txt", ".csv", ".tsv", ".xlsx", ".json"};

bool is_label_file(const Path& path) { return std::ranges::contains(extensions, extension_of(path)); }

}  // namespace

SourceIndex radar_source_index(std::span<const std::string> names) { return {names, is_radar_file, is_label_file}; }

std::optional<Path> labels_beside(const Source& source) {
    const Path& first = source.files.front().path;
    const Path data = source.files.size() > 1 ? first.parent_path() : first;
    for (const Path& folder : {data.parent_path(), first.parent_path(), data.parent_path().parent_path() / "labels"}) {
        for (const std::string_view suffix : label_suffixes) {
            for (const std::string_view extension : extensions) {
                Path candidate = folder / data.stem().string().append(suffix).append(extension);
                if (std::filesystem::is_regular_file(candidate)) return candidate;
            }
        }
    }
    return std::nullopt;
}

}  // namespace sonde
