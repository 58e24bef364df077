#include "core/review/source.h"

#include <algorithm>
#include <map>

#include "core/base/error.h"

namespace sonde {
namespace fs = std::filesystem;
namespace {

bool is_missing(const SourceFile& file) {
    std::error_code ignored;
    return !fs::is_regular_file(file.path, ignored);
}

bool holds(const Path& path, const SourceFile& file) {
    std::error_code ignored;
    return fs::file_size(path, ignored) == file.size_bytes && content_hash(path) == file.hash;
}

}  // namespace

SourceFile fingerprint(const Path& path) {
    const std::uint64_t size_bytes = require_content(path);
    return {fs::weakly_canonical(fs::absolute(path)), size_bytes, content_hash(path)};
}

bool is_same_data(const Source& left, const Source& right) {
    const auto same = [](const SourceFile& one, const SourceFile& other) {
        return one.hash == other.hash && one.path.filename() == other.path.filename();
    };
    return left.channel == right.channel && std::ranges::equal(left.files, right.files, same);
}

std::vector<Path> verified_paths(const Source& source) {
    std::vector<Path> paths;
    for (const SourceFile& file : source.files) {
        if (is_missing(file)) {
            throw Error("{}: this data is missing. Put it beside the project, or use File > Locate Data.", file.path);
        }
        if (!holds(file.path, file)) {
            throw Error(
                "{}: the file has changed since it was added, so its findings may not fit. Restore it, or open "
                "the changed file as new data.",
                file.path);
        }
        paths.push_back(file.path);
    }
    return paths;
}

bool has_missing_files(const Source& source) { return std::ranges::any_of(source.files, is_missing); }

Source relocated(Source source, const Path& folder) {
    constexpr int limit_depth = 3;
    constexpr int limit_entries = 100'000;
    std::multimap<Path, SourceFile*> missing;
    for (SourceFile& file : source.files) {
        if (is_missing(file)) missing.emplace(file.path.filename(), &file);
    }
    std::error_code error;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
    for (int seen = 0; !missing.empty() && !error && entry != end(entry) && seen < limit_entries; ++seen) {
        if (entry.depth() >= limit_depth) entry.disable_recursion_pending();
        const auto [first, last] = missing.equal_range(entry->path().filename());
        const auto found = std::find_if(first, last, [&](const auto& item) { return holds(*entry, *item.second); });
        if (found != last) {
            found->second->path = fs::canonical(entry->path());
            missing.erase(found);
        }
        entry.increment(error);
    }
    return source;
}

}  // namespace sonde
