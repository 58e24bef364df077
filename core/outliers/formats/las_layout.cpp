#include "core/outliers/formats/las_layout.h"

#include <fstream>
#include <lazperf/lazperf.hpp>

namespace sonde::outliers {
namespace {

constexpr std::size_t extended_header_bytes = 60;
constexpr std::uint64_t limit_header_bytes = 256ULL << 20U;
constexpr std::uint32_t limit_extended_records = 1'000'000;
// Identical points compress to about a hundredth of a byte each.
constexpr std::uint64_t limit_points_per_byte = 1000;

class FileBytes {
public:
    explicit FileBytes(const Path& path) : path_(path), size_(require_content(path)), stream_(path, std::ios::binary) {}

    [[nodiscard]] std::uint64_t size() const { return size_; }

    void require(std::uint64_t offset, std::uint64_t count) const {
        if (offset > size_ || count > size_ - offset)
            throw Error("{}: the file is cut off after {} bytes. Copy it again from its origin.", path_, size_);
    }

    std::string read(std::uint64_t offset, std::uint64_t count) {
        require(offset, count);
        if (count > limit_header_bytes) throw Error("{}: its records are larger than the limit of 256 MB.", path_);
        std::string bytes(count, '\0');
        if (!stream_.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), std::ssize(bytes)))
            throw Error("{}: cannot be read.", path_);
        return bytes;
    }

    template <typename T>
    T at(std::uint64_t offset) {
        return ByteReader(read(offset, sizeof(T)), path_).at<T>(0);
    }

private:
    Path path_;
    std::uint64_t size_;
    std::ifstream stream_;
};

[[noreturn]] void refuse(const LasLayout& layout, const char* cause) {
    throw Error("{}: the file is damaged: {}. Copy or export it again.", layout.path, cause);
}

void read_records(LasLayout& layout, FileBytes& file) {
    const auto points_start = layout.field<std::uint32_t>(las_field::points_start);
    if (points_start < layout.header.size()) refuse(layout, "its points start inside its header");
    const std::string bytes = file.read(layout.header.size(), points_start - layout.header.size());
    std::string_view rest = bytes;
    for (std::uint32_t index = 0; index < layout.field<std::uint32_t>(las_field::record_count); ++index) {
        const std::size_t size =
            record_header_bytes +
            (rest.size() < record_header_bytes ? 0 : ByteReader(rest, layout.path).at<std::uint16_t>(20));
        if (size > rest.size()) refuse(layout, "its records run into its points");
        layout.records.emplace_back(rest.substr(0, size));
        rest.remove_prefix(size);
    }
    layout.gap = rest;
    layout.wkt = layout.payload("LASF_Projection", 2112);
}

void read_extended_records(LasLayout& layout, FileBytes& file) {
    auto start = layout.field<std::uint64_t>(las_field::extended_start);
    const auto count = layout.field<std::uint32_t>(las_field::extended_count);
    if (count > limit_extended_records) refuse(layout, "it claims millions of extended records");
    for (std::uint32_t index = 0; index < count; ++index) {
        const std::string header = file.read(start, extended_header_bytes);
        const auto size = ByteReader(header, layout.path).at<std::uint64_t>(20);
        file.require(start + extended_header_bytes, size);
        const std::uint64_t end = start + extended_header_bytes + size;
        layout.tail.start = std::min(layout.tail.start, start);
        if (is_record(header, "LASF_Projection", 2112)) layout.wkt = file.read(end - size, size);
        if (is_record(header, "copc", 1000)) layout.copc_hierarchy = {start, end};
        start = end;
    }
}

// LASzip keeps its chunk table to itself, so laz-perf reads it.
void read_chunk_table(LasLayout& layout, FileBytes& file, std::uint64_t table_start) {
    const auto count = file.at<std::uint32_t>(table_start + 4);
    if (count > table_start / point_format_bytes.front()) refuse(layout, "its table of chunks is wrong");
    const std::string table =
        file.read(table_start + 8, std::min<std::uint64_t>(file.size() - table_start - 8, 16ULL * count + 64));
    std::size_t used = 0;
    const auto next_bytes = [&](unsigned char* bytes, std::size_t size) {
        for (unsigned char& byte : std::span(bytes, size)) byte = used < table.size() ? table[used++] : 0;
    };
    std::uint64_t start = layout.field<std::uint32_t>(las_field::points_start) + 8ULL;
    std::int64_t first = 0;
    for (const lazperf::chunk& chunk : lazperf::decompress_chunk_table(next_bytes, count, true)) {
        if (chunk.count > static_cast<std::uint64_t>(layout.count - first))
            refuse(layout, "its chunks hold more points than its header says");
        if (chunk.count > 0) {
            layout.chunks.push_back({static_cast<int>(first), static_cast<int>(first + chunk.count)});
            layout.chunk_starts.push_back(start);
        }
        first += static_cast<std::int64_t>(chunk.count);
        start += chunk.offset;
    }
    if (first != layout.count) refuse(layout, "its chunks hold fewer points than its header says");
}

void find_chunks(LasLayout& layout, FileBytes& file) {
    const ByteReader compression(layout.payload("laszip encoded", 22204), layout.path);
    if (layout.count == 0) return;
    if (const bool is_one_piece = compression.at<std::uint16_t>(0) == 1; is_one_piece) {
        layout.chunks = {{0, layout.count}};
        return;
    }
    auto table_start = file.at<std::uint64_t>(layout.field<std::uint32_t>(las_field::points_start));
    if (table_start == ~0ULL) table_start = file.at<std::uint64_t>(file.size() - 8);  // Written to a pipe.
    file.require(table_start, 8);
    const auto size = compression.at<std::uint32_t>(12);
    if (size == variable_chunks) return read_chunk_table(layout, file, table_start);
    if (std::uint64_t{size} * file.at<std::uint32_t>(table_start + 4) < static_cast<std::uint64_t>(layout.count))
        refuse(layout, "its chunks hold fewer points than its header says");
    layout.chunks = even_chunks(layout.count, static_cast<int>(std::min<std::uint32_t>(size, layout.count)));
}

}  // namespace

bool is_record(std::string_view record, std::string_view user, int id) {
    const ByteReader reader(record, {});
    return reader.at<std::uint16_t>(18) == id && reader.text(2, 16) == user;
}

std::string_view LasLayout::payload(std::string_view user, int id) const {
    const auto found =
        std::ranges::find_if(records, [&](const std::string& record) { return is_record(record, user, id); });
    return found == records.end() ? std::string_view() : std::string_view(*found).substr(record_header_bytes);
}

std::string LasLayout::format() const {
    const char* plain = is_compressed ? "LAZ" : "LAS";
    return std::format("{} 1.{} point format {}", is_copc() ? "COPC" : plain, minor_version(), point_format());
}

Units LasLayout::units() const {
    const bool prefers_wkt = (field<std::uint16_t>(las_field::encoding) & 0x10U) != 0;
    const auto from = [&](bool is_wkt) {
        return is_wkt ? units_of_wkt(wkt) : units_of_geotiff(payload("LASF_Projection", 34735));
    };
    const Units preferred = from(prefers_wkt);
    return preferred.plan_m || preferred.is_in_degrees || preferred.is_geocentric ? preferred : from(!prefers_wkt);
}

LasLayout read_las_layout(const Path& path) {
    FileBytes file(path);
    if (read_start(path, 4) != "LASF") throw Error("{}: not a LAS or LAZ file.", path);
    LasLayout layout{path, file.read(0, std::max<std::size_t>(file.at<std::uint16_t>(las_field::header_bytes),
                                                              las_field::waveform_start))};
    const int major = layout.field<std::uint8_t>(las_field::major_version);
    if (major != 1 || layout.minor_version() > 4 || layout.point_format() > 10) {
        throw Error("{}: this is LAS {}.{} in point format {}. Sonde reads 1.0 to 1.4, in formats 0 to 10.", path,
                    major, layout.minor_version(), layout.point_format());
    }
    const int point_bytes = layout.field<std::uint16_t>(las_field::point_bytes);
    if (point_bytes < point_format_bytes.at(layout.point_format()))
        refuse(layout, "its points are shorter than their format");
    const Eigen::Array3d scales = layout.triple(las_field::scales);
    if (!scales.allFinite() || (scales == 0.0).any() || !layout.triple(las_field::offsets).allFinite())
        refuse(layout, "it has no scale");
    read_records(layout, file);
    layout.is_compressed = layout.field<std::uint8_t>(las_field::point_format) >= 0x40;
    if (layout.is_compressed && layout.payload("laszip encoded", 22204).empty())
        refuse(layout, "it does not say how it is compressed");

    std::uint64_t count = layout.minor_version() == 4 ? layout.field<std::uint64_t>(las_field::count) : 0;
    if (count == 0) count = layout.field<std::uint32_t>(las_field::legacy_count);
    if (count > limit_points)
        throw Error("{}: it has {} points, more than the limit of {}. Cut it into tiles.", path, count, limit_points);
    const std::uint64_t points_start = layout.field<std::uint32_t>(las_field::points_start);
    // Some programs write an empty tile by copying another's header, count and all.
    if (points_start == file.size()) count = 0;
    layout.count = static_cast<int>(count);
    file.require(points_start, layout.is_compressed ? count / limit_points_per_byte : count * point_bytes);

    layout.tail = {file.size(), file.size()};
    if (layout.minor_version() == 4) read_extended_records(layout, file);
    if (layout.minor_version() >= 3 && layout.header.size() >= las_field::extended_start) {
        if (const auto start = layout.field<std::uint64_t>(las_field::waveform_start); start > points_start)
            layout.tail.start = std::min(layout.tail.start, start);
    }
    if (layout.is_compressed) {
        find_chunks(layout, file);
    } else {
        const std::uint64_t points_end = points_start + count * point_bytes;
        if (layout.tail.start < points_end) refuse(layout, "its points run into the records after them");
        // Anything else that follows the points is carried along unread.
        if (const std::uint64_t spare = layout.tail.start - points_end;
            spare >= static_cast<std::uint64_t>(point_bytes) && (count == 0 || spare % point_bytes == 0))
            refuse(layout, "it holds more points than its header says");
        layout.tail.start = points_end;
        layout.chunks = even_chunks(layout.count, usual_chunk_points);
    }
    return layout;
}

std::vector<Interval> even_chunks(int count, int size) {
    std::vector<Interval> chunks;
    for (int first = 0; first < count; first = chunks.back().end)
        chunks.push_back({first, first + std::min(size, count - first)});
    return chunks;
}

std::vector<Interval> chunk_groups(std::span<const Interval> chunks) {
    std::vector<Interval> groups;
    for (int index = 0; index < std::ssize(chunks); ++index) {
        if (groups.empty() || chunks[index].first - chunks[groups.back().first].first >= usual_chunk_points)
            groups.push_back({index, index});
        groups.back().end = index + 1;
    }
    return groups;
}

}  // namespace sonde::outliers
