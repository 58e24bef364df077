#pragma once

#include <Eigen/Geometry>
#include <cstring>

#include "core/base/byte_reader.h"
#include "core/base/intervals.h"
#include "core/outliers/formats/units.h"

namespace sonde::outliers {

// Byte offsets in the public header block, from the ASPRS LAS 1.4 specification.
namespace las_field {
inline constexpr std::size_t encoding = 6;
inline constexpr std::size_t major_version = 24;
inline constexpr std::size_t minor_version = 25;
inline constexpr std::size_t software = 58;
inline constexpr std::size_t header_bytes = 94;
inline constexpr std::size_t points_start = 96;
inline constexpr std::size_t record_count = 100;
inline constexpr std::size_t point_format = 104;
inline constexpr std::size_t point_bytes = 105;
inline constexpr std::size_t legacy_count = 107;
inline constexpr std::size_t legacy_by_return = 111;
inline constexpr std::size_t scales = 131;
inline constexpr std::size_t offsets = 155;
inline constexpr std::size_t bounds = 179;  // Greatest x, least x, and so on.
inline constexpr std::size_t waveform_start = 227;
inline constexpr std::size_t extended_start = 235;
inline constexpr std::size_t extended_count = 243;
inline constexpr std::size_t count = 247;
inline constexpr std::size_t by_return = 255;
inline constexpr std::size_t end = 375;
}  // namespace las_field

inline constexpr std::size_t record_header_bytes = 54;
inline constexpr int usual_chunk_points = 50'000;
inline constexpr std::uint32_t variable_chunks = 0xFFFFFFFF;
inline constexpr std::array<int, 11> point_format_bytes{20, 28, 26, 34, 57, 63, 30, 36, 38, 59, 67};

template <typename T>
void put_field(std::string& bytes, std::size_t offset, T value) {
    std::memcpy(&bytes.at(offset + sizeof(T) - 1) - (sizeof(T) - 1), &value, sizeof(T));
}

// For a record of either kind, by its header.
[[nodiscard]] bool is_record(std::string_view record, std::string_view user, int id);

// Everything in a LAS or LAZ file but its points, as the bytes that it was written with.
struct LasLayout {
    struct Stretch {
        std::uint64_t start = 0;
        std::uint64_t end = 0;
    };

    Path path;
    std::string header;
    std::vector<std::string> records;  // The variable-length records, with their headers.
    std::string gap;                   // Between them and the points.
    Stretch tail;                      // After the points: waveforms and extended records.
    Stretch copc_hierarchy;            // The part of the tail that indexes a COPC file's chunks.
    std::string wkt;
    int count = 0;
    bool is_compressed = false;
    // The stretches of points that can be read on their own, and for chunks of varying size, where each starts.
    std::vector<Interval> chunks;
    std::vector<std::uint64_t> chunk_starts;

    template <typename T>
    [[nodiscard]] T field(std::size_t offset) const {
        return ByteReader(header, path).at<T>(offset);
    }
    [[nodiscard]] Eigen::Vector3d triple(std::size_t offset, std::size_t stride = 8) const {
        return {field<double>(offset), field<double>(offset + stride), field<double>(offset + 2 * stride)};
    }
    [[nodiscard]] int minor_version() const { return field<std::uint8_t>(las_field::minor_version); }
    [[nodiscard]] int point_format() const { return field<std::uint8_t>(las_field::point_format) & 0x3F; }
    [[nodiscard]] bool is_extended() const { return point_format() >= 6; }
    // Empty if there is no such record.
    [[nodiscard]] std::string_view payload(std::string_view user, int id) const;
    [[nodiscard]] bool is_copc() const { return !chunk_starts.empty() && !payload("copc", 1).empty(); }
    [[nodiscard]] std::string format() const;
    [[nodiscard]] Units units() const;
};

[[nodiscard]] LasLayout read_las_layout(const Path& path);

[[nodiscard]] std::vector<Interval> even_chunks(int count, int size);

// Runs of neighbouring chunks that are each worth a task, as ranges of the chunks' numbers.
[[nodiscard]] std::vector<Interval> chunk_groups(std::span<const Interval> chunks);

}  // namespace sonde::outliers
