#include "core/outliers/formats/las_writer.h"

#include <lazperf/lazperf.hpp>
#include <set>

#include "core/base/parallel.h"

namespace sonde::outliers {
namespace {

// So many groups of chunks are in memory at once.
constexpr int groups_per_round = 128;

struct PointTotals {
    std::uint64_t count = 0;
    std::array<std::uint64_t, 16> by_return{};
    Eigen::AlignedBox3i box;

    void add(const LasPoint& point) {
        ++count;
        ++by_return[point.extended_point_type != 0 ? point.extended_return_number : point.return_number];
        box.extend(Eigen::Vector3i(point.X, point.Y, point.Z));
    }
    void add(const PointTotals& other) {
        count += other.count;
        std::ranges::transform(by_return, other.by_return, by_return.begin(), std::plus());
        box.extend(other.box);
    }
};

struct Chunk {
    std::string bytes;
    PointTotals totals;
};

// Where each chunk or page of a COPC file has gone.
struct Moves {
    std::map<std::uint64_t, LasLayout::Stretch> chunks;
    std::uint64_t old_tail = 0;
    std::uint64_t new_tail = 0;

    [[nodiscard]] std::uint64_t of(std::uint64_t address) const {
        return address < old_tail ? address : address - old_tail + new_tail;
    }
};

std::vector<Chunk> encode(const LasLayout& layout, Interval group, bool compresses, const PointSource& source) {
    std::vector<Chunk> chunks(group.size());
    int current = group.first;
    std::unique_ptr<ChunkEncoder> encoder;
    const auto finish = [&] {
        if (encoder) chunks[current - group.first].bytes = std::exchange(encoder, nullptr)->finish();
    };
    source({layout.chunks[group.first].first, layout.chunks[group.end - 1].end}, [&](int index, const LasPoint& point) {
        for (; index >= layout.chunks[current].end; ++current) finish();
        if (!encoder) encoder = std::make_unique<ChunkEncoder>(layout, compresses);
        encoder->add(point);
        chunks[current - group.first].totals.add(point);
    });
    finish();
    return chunks;
}

template <typename T>
void write_value(std::ostream& file, T value) {
    file.write(std::bit_cast<std::array<char, sizeof(T)>>(value).data(), sizeof(T));
}

void copy_stretch(const Path& source, LasLayout::Stretch stretch, std::ostream& file) {
    constexpr std::uint64_t block_bytes = 1U << 20U;
    std::ifstream input(source, std::ios::binary);
    input.seekg(static_cast<std::streamoff>(stretch.start));
    for (std::string block; stretch.start < stretch.end; stretch.start += block.size()) {
        block.resize(std::min(block_bytes, stretch.end - stretch.start));
        if (!input.read(block.data(), std::ssize(block)))
            throw Error("{}: reading stopped before the end of the file.", source);
        file << block;
    }
}

void put_totals(LasLayout& layout, const PointTotals& totals) {
    const bool has_legacy = !layout.is_extended() || layout.minor_version() < 4;
    put_field<std::uint32_t>(layout.header, las_field::legacy_count, has_legacy ? totals.count : 0);
    for (int number = 0; number < 5; ++number)
        put_field<std::uint32_t>(layout.header, las_field::legacy_by_return + 4 * number,
                                 has_legacy ? totals.by_return[number + 1] : 0);
    if (layout.minor_version() == 4) {
        put_field(layout.header, las_field::count, totals.count);
        for (int number = 0; number < 15; ++number)
            put_field(layout.header, las_field::by_return + 8 * number, totals.by_return[number + 1]);
    }
    for (int axis = 0; axis < 3; ++axis) {
        const auto scaled = [&](int value) {
            return totals.count == 0
                       ? 0.0
                       : value * layout.triple(las_field::scales)[axis] + layout.triple(las_field::offsets)[axis];
        };
        put_field(layout.header, las_field::bounds + 16 * axis, scaled(totals.box.max()[axis]));
        put_field(layout.header, las_field::bounds + 16 * axis + 8, scaled(totals.box.min()[axis]));
    }
}

// By the COPC 1.0 specification: an entry is a key of 16 bytes, an address, a size, and a count that is -1 for a page.
void update_copc_index(const LasLayout& layout, const Moves& moves, std::fstream& file) {
    constexpr std::uint64_t entry_bytes = 32;
    const ByteReader info(layout.payload("copc", 1), layout.path);
    std::vector<LasLayout::Stretch> pages{
        {info.at<std::uint64_t>(40), info.at<std::uint64_t>(40) + info.at<std::uint64_t>(48)}};
    const auto refuse = [&] {
        throw Error("{}: its COPC index is damaged. Export it as .las, which has none.", layout.path);
    };
    std::set<std::uint64_t> seen;
    while (!pages.empty()) {
        const LasLayout::Stretch page = pages.back();
        pages.pop_back();
        for (std::uint64_t place = page.start; place + entry_bytes <= page.end; place += entry_bytes) {
            std::string entry(entry_bytes, '\0');
            const auto address = static_cast<std::streamoff>(moves.of(place));
            if (!seen.insert(place).second || !file.seekg(address).read(entry.data(), entry_bytes)) refuse();
            const ByteReader fields(entry, layout.path);
            const auto start = fields.at<std::uint64_t>(16);
            if (const auto count = fields.at<std::int32_t>(28); count < 0) {
                pages.push_back({start, start + fields.at<std::uint32_t>(24)});
                put_field(entry, 16, moves.of(start));
            } else if (count > 0) {
                if (!moves.chunks.contains(start)) refuse();
                const LasLayout::Stretch chunk = moves.chunks.at(start);
                put_field(entry, 16, chunk.start);
                put_field<std::uint32_t>(entry, 24, chunk.end - chunk.start);
            }
            file.seekp(address) << entry;
        }
    }
}

void set_compression(LasLayout& layout, bool compresses, std::uint32_t chunk_points) {
    auto place = std::ranges::find_if(
        layout.records, [](const std::string& record) { return is_record(record, "laszip encoded", 22204); });
    if (place != layout.records.end()) place = layout.records.erase(place);
    if (compresses) layout.records.insert(place, ChunkEncoder::record(layout, chunk_points));
    put_field<std::uint8_t>(layout.header, las_field::point_format, layout.point_format() | (compresses ? 0x80 : 0));
}

std::string front_of(LasLayout& layout) {
    const std::string records = layout.records | std::views::join | std::ranges::to<std::string>();
    put_field<std::uint32_t>(layout.header, las_field::record_count, layout.records.size());
    put_field<std::uint32_t>(layout.header, las_field::points_start,
                             layout.header.size() + records.size() + layout.gap.size());
    return layout.header + records + layout.gap;
}

void move_addresses(LasLayout& layout, const Moves& moves, bool drops_hierarchy) {
    const auto move = [&](std::size_t field) {
        put_field(layout.header, field, moves.of(layout.field<std::uint64_t>(field)));
    };
    if (layout.minor_version() >= 3 && layout.header.size() >= las_field::extended_start)
        move(las_field::waveform_start);
    if (layout.minor_version() < 4) return;
    move(las_field::extended_start);
    if (!drops_hierarchy) return;
    const std::uint32_t left = layout.field<std::uint32_t>(las_field::extended_count) - 1;
    put_field(layout.header, las_field::extended_count, left);
    if (left == 0) put_field<std::uint64_t>(layout.header, las_field::extended_start, 0);
}

// Returns each chunk's count and size.
std::vector<lazperf::chunk> write_points(std::ostream& file, LasLayout& layout, Totals totals, bool compresses,
                                         const PointSource& source, const Progress& progress) {
    const std::vector<Interval> groups = chunk_groups(layout.chunks);
    const std::vector<Interval> rounds = even_chunks(static_cast<int>(groups.size()), groups_per_round);
    std::vector<lazperf::chunk> table;
    PointTotals all;
    for (const auto& [number, round] : rounds | std::views::enumerate) {
        std::vector<std::vector<Chunk>> encoded(round.size());
        parallel_for(
            round.size(),
            [&](int index) { encoded[index] = encode(layout, groups[round.first + index], compresses, source); },
            progress.step(number, rounds.size()));
        for (const Chunk& chunk : encoded | std::views::join) {
            if (chunk.totals.count == 0) continue;
            file << chunk.bytes;
            table.push_back({chunk.totals.count, chunk.bytes.size()});
            all.add(chunk.totals);
        }
    }
    if (totals == Totals::counted) put_totals(layout, all);
    return table;
}

}  // namespace

void write_las(const Path& path, LasLayout layout, Totals totals, const PointSource& source, const Progress& progress) {
    const bool compresses = extension_of(path) == ".laz";
    const bool keeps_index = layout.is_copc() && compresses && totals == Totals::kept;
    if (!keeps_index && std::erase_if(layout.records, [](const std::string& record) {
                            return is_record(record, "copc", 1) || is_record(record, "copc", 1000);
                        }) > 0)
        progress.note({"{}: this is a plain file, without the input's COPC index.", path});
    const bool drops_hierarchy = !keeps_index && layout.copc_hierarchy.end > 0;
    const bool is_variable = !layout.chunk_starts.empty();
    // The size of even chunks is known once they are written, and takes as much room whatever it is.
    set_compression(layout, compresses, variable_chunks);

    write_atomically(path, [&](const Path& temporary) {
        std::fstream file(temporary, std::ios::binary | std::ios::in | std::ios::out | std::ios::trunc);
        file << front_of(layout);
        if (compresses) write_value<std::uint64_t>(file, 0);
        std::uint64_t position = file.tellp();
        const std::vector<lazperf::chunk> table = write_points(file, layout, totals, compresses, source, progress);
        const std::uint64_t table_start = file.tellp();
        if (compresses) {
            write_value<std::uint32_t>(file, 0);
            write_value<std::uint32_t>(file, table.size());
            lazperf::compress_chunk_table(
                [&](const unsigned char* bytes, std::size_t size) { file << std::string(bytes, bytes + size); }, table,
                is_variable);
            if (!is_variable)
                set_compression(layout, true,
                                table.size() > 1 ? table.front().count : std::max(usual_chunk_points, layout.count));
        }

        Moves moves{.old_tail = layout.tail.start, .new_tail = static_cast<std::uint64_t>(file.tellp())};
        for (const auto& [start, chunk] : std::views::zip(layout.chunk_starts, table)) {
            moves.chunks[start] = {position, position + chunk.offset};
            position += chunk.offset;
        }
        if (drops_hierarchy) {
            copy_stretch(layout.path, {layout.tail.start, layout.copc_hierarchy.start}, file);
            layout.tail.start = layout.copc_hierarchy.end;
        }
        copy_stretch(layout.path, layout.tail, file);
        move_addresses(layout, moves, drops_hierarchy);
        const LasLayout before_moving_root = layout;
        for (std::string& record : layout.records) {
            constexpr std::size_t root = record_header_bytes + 40;
            if (is_record(record, "copc", 1))
                put_field(record, root, moves.of(ByteReader(record, layout.path).at<std::uint64_t>(root)));
        }
        file.seekp(0) << front_of(layout);
        if (compresses) write_value(file, table_start);
        if (keeps_index && file) update_copc_index(before_moving_root, moves, file);
        file.close();
        if (!file) throw std::system_error(errno, std::generic_category());
    });
}

}  // namespace sonde::outliers
