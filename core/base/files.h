#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sonde {

using Path = std::filesystem::path;

// In lower case, with its dot.
[[nodiscard]] std::string extension_of(const Path& path);

// The file's size. A missing file, a folder or an empty file is an Error.
std::uint64_t require_content(const Path& path);

// The whole file, which may be empty. One larger than the limit is refused unread.
[[nodiscard]] std::string read_file(const Path& path, std::uint64_t limit_bytes);

// Up to the first `count` bytes.
[[nodiscard]] std::string read_start(const Path& path, std::uint64_t count);

[[nodiscard]] std::string content_hash(const Path& path);
[[nodiscard]] std::string text_hash(std::string_view text);

// Replaces each folder by the wanted files in it, in natural order. A folder with none is searched deeper.
[[nodiscard]] std::vector<Path> expand_folders(std::span<const Path> paths,
                                               const std::function<bool(const Path&)>& is_wanted);

// Lets `write` fill a temporary file, then moves it into place. On failure the destination is as it was.
void write_atomically(const Path& destination, const std::function<void(const Path& temporary)>& write);
void write_file(const Path& destination, std::string_view content);

}  // namespace sonde
