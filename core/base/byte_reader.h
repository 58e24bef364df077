#pragma once

#include <bit>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

#include <array>
#include "core/base/error.h"

namespace sonde {

// Reads little-endian fields from a file's bytes. Reading past the end is an Error that names the file.
class ByteReader {
public:
    ByteReader(std::string_view bytes, std::filesystem::path path) : bytes_(bytes), path_(std::move(path)) {}

    [[nodiscard]] std::string_view bytes(std::size_t offset, std::size_t count) const {
        if (offset > bytes_.size() || count > bytes_.size() - offset) {
            throw Error("{}: the file is cut off after {} bytes. Copy it again from its origin.", path_, bytes_.size());
        }
        return bytes_.substr(offset, count);
    }

    template <typename T>
    [[nodiscard]] T at(std::size_t offset) const {
        static_assert(std::endian::native == std::endian::little);
        std::array<char, sizeof(T)> field{};
        bytes(offset, field.size()).copy(field.data(), field.size());
        return std::bit_cast<T>(field);
    }

    // A fixed-width field, up to its first NUL.
    [[nodiscard]] std::string text(std::size_t offset, std::size_t width) const {
        const std::string_view field = bytes(offset, width);
        return std::string(trimmed(field.substr(0, field.find('\0'))));
    }

private:
    std::string_view bytes_;
    std::filesystem::path path_;
};

}  // namespace sonde
