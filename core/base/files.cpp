#include "core/base/files.h"

#include <xxhash.h>

#include <algorithm>
#include <fstream>
#include <memory>
#include <random>

#include "core/base/error.h"

namespace sonde {
namespace fs = std::filesystem;
namespace {

std::uint64_t size_of(const Path& path) {
    std::error_code error;
    const std::uint64_t size = fs::file_size(path, error);
    if (error) throw Error("{}: cannot be read: {}.", path, error.message());
    return size;
}

std::ifstream open_for_reading(const Path& path) {
    std::ifstream stream(path, std::ios::binary);
    if (!stream) throw Error("{}: cannot be read: {}.", path, std::generic_category().message(errno));
    return stream;
}

template <typename Iterator>
std::vector<Path> wanted_files(const Path& folder, const std::function<bool(const Path&)>& is_wanted) {
    std::vector<Path> files;
    for (const fs::directory_entry& entry : Iterator(folder, fs::directory_options::skip_permission_denied)) {
        const bool is_hidden = entry.path().filename().string().starts_with('.');
        if (entry.is_regular_file() && !is_hidden && is_wanted(entry.path())) files.push_back(entry.path());
    }
    std::ranges::sort(files, natural_less, [](const Path& path) { return path.string(); });
    return files;
}

}  // namespace

std::string extension_of(const Path& path) { return lower_case(path.extension().string()); }

std::uint64_t require_content(const Path& path) {
    const std::uint64_t size = size_of(path);
    if (size == 0) throw Error("{}: the file is empty. Copy it again from its origin.", path);
    return size;
}

std::string read_file(const Path& path, std::uint64_t limit_bytes) {
    const std::uint64_t size = size_of(path);
    if (size > limit_bytes) {
        throw Error("{}: the file is larger than the limit of {} MB for its kind.", path, limit_bytes >> 20U);
    }
    return read_start(path, size);
}

std::string read_start(const Path& path, std::uint64_t count) {
    std::string content(std::min(count, size_of(path)), '\0');
    if (!open_for_reading(path).read(content.data(), std::ssize(content))) {
        throw Error("{}: reading stopped before the end of the file.", path);
    }
    return content;
}

std::string content_hash(const Path& path) {
    std::ifstream stream = open_for_reading(path);
    const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(), XXH3_freeState);
    XXH3_64bits_reset(state.get());
    std::string block(1U << 18U, '\0');
    while (stream.read(block.data(), std::ssize(block)).gcount() > 0) {
        XXH3_64bits_update(state.get(), block.data(), stream.gcount());
    }
    return std::format("{:016x}", XXH3_64bits_digest(state.get()));
}

std::string text_hash(std::string_view text) { return std::format("{:016x}", XXH3_64bits(text.data(), text.size())); }

std::vector<Path> expand_folders(std::span<const Path> paths, const std::function<bool(const Path&)>& is_wanted) {
    std::vector<Path> files;
    for (const Path& path : paths) {
        if (!fs::is_directory(path)) {
            files.push_back(path);
            continue;
        }
        std::vector<Path> found = wanted_files<fs::directory_iterator>(path, is_wanted);
        if (found.empty()) found = wanted_files<fs::recursive_directory_iterator>(path, is_wanted);
        if (found.empty()) throw Error("{}: the folder holds no file of a kind that is read here.", path);
        files.append_range(found);
    }
    return files;
}

void write_atomically(const Path& destination, const std::function<void(const Path&)>& write) {
    // The extension stays last, because libraries choose their format by it.
    const Path temporary = destination.parent_path() /
                           std::format(".partial-{:08x}{}", std::random_device()(), destination.extension().string());
    const auto discard = [](const Path* path) {
        std::error_code ignored;
        fs::remove(*path, ignored);
    };
    const std::unique_ptr<const Path, decltype(discard)> guard(&temporary, discard);
    try {
        if (destination.has_parent_path()) fs::create_directories(destination.parent_path());
        write(temporary);
        fs::rename(temporary, destination);
    } catch (const std::system_error& error) {
        throw Error("{}: cannot be written: {}.", destination, error.code().message());
    }
}

void write_file(const Path& destination, std::string_view content) {
    write_atomically(destination, [&](const Path& temporary) {
        std::ofstream stream(temporary, std::ios::binary);
        stream << content;
        stream.close();
        if (!stream) throw std::system_error(errno, std::generic_category());
    });
}

}  // namespace sonde
