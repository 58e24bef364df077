#include "core/outliers/formats/laszip_access.h"

namespace sonde::outliers {
namespace {

void describe_points(const Laszip& writer, const LasLayout& layout) {
    writer.require(laszip_set_point_type_and_size(writer.handle(), layout.point_format(),
                                                  layout.field<std::uint16_t>(las_field::point_bytes)));
    writer.require(laszip_request_native_extension(writer.handle(), 1));
    writer.require(laszip_set_chunk_size(writer.handle(), limit_points + 1));
}

}  // namespace

Laszip::Laszip(Path path) : path_(std::move(path)) {
    if (laszip_create(&handle_) != 0) throw std::bad_alloc();
    laszip_get_point_pointer(handle_, &point_);
}

Laszip::~Laszip() {
    laszip_close_reader(handle_);
    laszip_close_writer(handle_);
    laszip_destroy(handle_);
}

void Laszip::require(laszip_I32 status) const {
    if (status == 0) return;
    laszip_CHAR* reason = nullptr;
    laszip_get_error(handle_, &reason);
    throw Error("{}: its points are damaged or cut off ({}). Copy it again from its origin.", path_, trimmed(reason));
}

void read_las_points(const LasLayout& layout, Interval points, std::uint32_t layers, const PointSink& use) {
    const Laszip reader(layout.path);
    laszip_BOOL is_compressed = 0;
    reader.require(laszip_decompress_selective(reader.handle(), layers));
    reader.require(laszip_open_reader(reader.handle(), layout.path.string().c_str(), &is_compressed));
    if (points.first > 0) reader.require(laszip_seek_point(reader.handle(), points.first));
    const bool is_extended = layout.is_extended();
    for (int index = points.first; index < points.end; ++index) {
        reader.require(laszip_read_point(reader.handle()));
        reader.point().extended_point_type = is_extended ? 1 : 0;
        use(index, reader.point());
    }
    // LASzip notices that a chunk was damaged only on entering the next.
    if (points.end < layout.count) reader.require(laszip_read_point(reader.handle()));
}

ChunkEncoder::ChunkEncoder(const LasLayout& layout, bool compresses) : writer_(layout.path), compresses_(compresses) {
    describe_points(writer_, layout);
    writer_.require(laszip_open_writer_stream(writer_.handle(), bytes_, compresses ? 1 : 0, 1));
}

void ChunkEncoder::add(const LasPoint& point) {
    writer_.require(laszip_set_point(writer_.handle(), &point));
    writer_.require(laszip_write_point(writer_.handle()));
}

std::string ChunkEncoder::finish() {
    writer_.require(laszip_close_writer(writer_.handle()));
    std::string bytes = std::move(bytes_).str();
    // LASzip has put the address of a chunk table before the chunk, and the table after it.
    return compresses_ ? bytes.substr(8, ByteReader(bytes, {}).at<std::uint64_t>(0) - 8) : bytes;
}

std::string ChunkEncoder::record(const LasLayout& layout, std::uint32_t chunk_points) {
    const Laszip writer(layout.path);
    describe_points(writer, layout);
    laszip_U8* bytes = nullptr;
    laszip_U32 size = 0;
    writer.require(laszip_create_laszip_vlr(writer.handle(), &bytes, &size));
    std::string record(bytes, bytes + size);
    put_field(record, record_header_bytes + 12, chunk_points);
    return record;
}

std::uint8_t ClassField::of(const LasPoint& point) const {
    if (is_extended_) return point.extended_classification;
    const int upper_bits = point.synthetic_flag << 5 | point.keypoint_flag << 6 | point.withheld_flag << 7;
    return point.classification | (is_whole_byte_ ? upper_bits : 0);
}

void ClassField::set(LasPoint& point, std::uint8_t code) const {
    if (!is_extended_ && code == asprs::high_noise) code = asprs::low_noise;
    point.classification = code < 32 ? code : 0;
    if (is_extended_) point.extended_classification = code;
    if (is_whole_byte_) point.synthetic_flag = point.keypoint_flag = point.withheld_flag = 0;
}

void ClassField::withhold(LasPoint& point) const {
    point.withheld_flag = 1;
    if (is_extended_) point.extended_classification_flags |= 0x4U;
}

}  // namespace sonde::outliers
