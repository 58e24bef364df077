#include "core/outliers/formats/column_writers.h"

#include "core/base/numbers.h"
#include "core/outliers/formats/las_writer.h"

namespace sonde::outliers {
namespace {

using Column = PointColumns::Column;

struct ValueType {
    const char* ply_name = "";
    std::uint8_t las_code = 0;
    std::size_t bytes = 0;
    void (*store)(double value, void* place) = nullptr;
};

template <typename T>
ValueType value_type(const char* ply_name, std::uint8_t las_code) {
    return {ply_name, las_code, sizeof(T), [](double value, void* place) {
                const auto stored = static_cast<T>(value);
                std::memcpy(place, &stored, sizeof(T));
            }};
}

// The smallest that holds every value exactly.
ValueType type_for(const Column& column) {
    if (are_whole(column.values, 0.0, 255.0)) return value_type<std::uint8_t>("uchar", 1);
    if (are_whole(column.values, 0.0, 65535.0)) return value_type<std::uint16_t>("ushort", 3);
    if (are_whole(column.values, -2e9, 2e9)) return value_type<std::int32_t>("int", 6);
    const bool is_single =
        std::ranges::all_of(column.values, [](double value) { return static_cast<float>(value) == value; });
    return is_single ? value_type<float>("float", 9) : value_type<double>("double", 10);
}

std::string ply_name(const Column& column) {
    std::string plain = plain_name(column.name);
    if (plain.starts_with("normal") && plain.size() == 7) return {'n', plain.back()};
    if (std::ranges::contains(std::array{"x", "y", "z", "red", "green", "blue", "alpha", "intensity", "classification"},
                              plain))
        return plain;
    std::string name = column.name;
    std::ranges::replace_if(name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
    return name.empty() || std::isalpha(static_cast<unsigned char>(name.front())) == 0 ? "column" + name : name;
}

void write_ply(const Path& path, const PointColumns& table) {
    std::string bytes = std::format("ply\nformat binary_little_endian 1.0\nelement vertex {}\n", table.size());
    std::vector<ValueType> types;
    std::size_t row_bytes = 0;
    for (const Column& column : table.columns) {
        ValueType type = type_for(column);
        if (types.size() < 3 && type.las_code < 9) type = value_type<double>("double", 10);
        bytes += std::format("property {} {}\n", type.ply_name, ply_name(column));
        row_bytes += types.emplace_back(type).bytes;
    }
    bytes += "end_header\n";
    std::size_t offset = bytes.size();
    bytes.resize(offset + row_bytes * table.size());
    for (const auto& [column, type] : std::views::zip(table.columns, types)) {
        for (std::size_t row = 0; row < column.values.size(); ++row)
            type.store(column.values[row], &bytes[offset + row * row_bytes]);
        offset += type.bytes;
    }
    write_file(path, bytes);
}

// A millimetre if that loses nothing, and else as fine as a 32-bit integer allows.
double scale_for(std::span<const double> values, double offset, const Path& path) {
    const double reach = std::ranges::fold_left(
        values, 0.0, [&](double most, double value) { return std::max(most, std::abs(value - offset)); });
    int decimals = 3;
    const auto is_exact = [&](double value) {
        return std::abs(rounded(value, decimals) - value) <= 1e-15 * std::abs(value);
    };
    if (reach * 1e3 >= 2e9) decimals = 2;
    while (decimals < 9 && reach * std::pow(10.0, decimals + 1) < 2e9 && !std::ranges::all_of(values, is_exact))
        ++decimals;
    if (reach * std::pow(10.0, decimals) >= 2e9 || (decimals < 3 && !std::ranges::all_of(values, is_exact)))
        throw Error(
            "{}: some points lie too far off for LAS to keep the millimetres. Export as .ply, or set noise to dropped.",
            path);
    return std::pow(10.0, -decimals);
}

std::string extra_bytes_record(std::span<const std::pair<const Column*, ValueType>> extras) {
    constexpr std::size_t descriptor_bytes = 192;
    std::string record(record_header_bytes + descriptor_bytes * extras.size(), '\0');
    record.replace(2, 9, "LASF_Spec");
    put_field<std::uint16_t>(record, 18, 4);
    put_field<std::uint16_t>(record, 20, record.size() - record_header_bytes);
    for (std::size_t start = record_header_bytes; const auto& [column, type] : extras) {
        // Readers take an extra attribute with the name of a field for that field.
        const bool is_taken = std::ranges::contains(std::array{"intensity", "red", "green", "blue", "classification"},
                                                    plain_name(column->name));
        put_field(record, start + 2, type.las_code);
        ((is_taken ? "source_" : "") + column->name).copy(&record[start + 4], 31);
        start += descriptor_bytes;
    }
    return record;
}

// Which column goes to which field of a LAS point. A null one is left at its default.
struct Fields {
    const Column* classes = nullptr;
    const Column* withheld = nullptr;
    const Column* intensity = nullptr;
    const Column* return_number = nullptr;
    const Column* returns = nullptr;
    const Column* time = nullptr;
    std::array<const Column*, 3> bands{};
    double band_scale = 1.0;
    std::vector<std::pair<const Column*, ValueType>> extras;
    std::size_t extra_bytes = 0;

    explicit Fields(const PointColumns& table)
        : classes(table.classification()),
          withheld(table.find_whole("withheld", 1.0)),
          intensity(table.find_whole("intensity", 65535.0)),
          return_number(table.find_whole("returnnumber", 15.0)),
          returns(table.find_whole("numberofreturns", 15.0)),
          time(table.find("gpstime")),
          bands{table.find_whole("red", 65535.0), table.find_whole("green", 65535.0),
                table.find_whole("blue", 65535.0)} {
        if (std::ranges::contains(bands, nullptr)) bands = {};
        // LAS wants colour in 16 bits.
        if (has_colour() &&
            std::ranges::all_of(bands, [](const Column* band) { return are_whole(band->values, 0.0, 255.0); }))
            band_scale = 256.0;
        const std::array placed{classes, withheld, intensity, return_number, returns,
                                time,    bands[0], bands[1],  bands[2]};
        for (const Column& column : table.columns | std::views::drop(3)) {
            if (!std::ranges::contains(placed, &column))
                extra_bytes += extras.emplace_back(&column, type_for(column)).second.bytes;
        }
    }
    [[nodiscard]] bool has_colour() const { return bands[0] != nullptr; }
};

LasLayout new_layout(const Path& path, const PointColumns& table, const Fields& fields) {
    constexpr std::uint16_t wkt_bit = 0x10;
    LasLayout layout{path, std::string(las_field::end, '\0')};
    std::string& header = layout.header;
    const std::uint8_t format = fields.has_colour() ? 7 : 6;
    header.replace(0, 4, "LASF").replace(las_field::software, 5, "Sonde");
    put_field(header, las_field::encoding, wkt_bit);
    put_field<std::uint8_t>(header, las_field::major_version, 1);
    put_field<std::uint8_t>(header, las_field::minor_version, 4);
    put_field<std::uint16_t>(header, las_field::header_bytes, las_field::end);
    put_field(header, las_field::point_format, format);
    put_field<std::uint16_t>(header, las_field::point_bytes, point_format_bytes[format] + fields.extra_bytes);
    for (int axis = 0; axis < 3; ++axis) {
        const std::vector<double>& values = table.columns[axis].values;
        const double offset =
            values.empty() ? 0.0 : std::round(std::midpoint(std::ranges::min(values), std::ranges::max(values)));
        put_field(header, las_field::offsets + 8 * axis, offset);
        put_field(header, las_field::scales + 8 * axis, scale_for(values, offset, path));
    }
    if (!fields.extras.empty()) layout.records.push_back(extra_bytes_record(fields.extras));
    layout.count = table.size();
    layout.chunks = even_chunks(layout.count, usual_chunk_points);
    return layout;
}

}  // namespace

void write_columns(const Path& path, const PointColumns& table, const Progress& progress) {
    if (extension_of(path) == ".ply") return write_ply(path, table);
    if (table.units.is_in_degrees || table.units.plan_m.value_or(1.0) != 1.0 ||
        table.units.height_m.value_or(1.0) != 1.0)
        progress.note(
            {"{}: it has the input's coordinates, but no reference system to say that they are not metres.", path});
    const Fields fields(table);
    const LasLayout layout = new_layout(path, table, fields);
    const Eigen::Array3d scales = layout.triple(las_field::scales);
    const Eigen::Array3d offsets = layout.triple(las_field::offsets);
    const ClassField class_field(layout);
    const auto make_points = [&](Interval points, const PointSink& sink) {
        std::vector<std::uint8_t> extra(fields.extra_bytes);
        for (int index = points.first; index < points.end; ++index) {
            const auto whole = [&](const Column* column, int fallback) {
                return column != nullptr ? nearest_int(column->values[index]) : fallback;
            };
            const Eigen::Array3i steps = ((table.place(index).array() - offsets) / scales).round().cast<int>();
            LasPoint point{steps.x(), steps.y(), steps.z()};
            point.extended_point_type = 1;
            point.intensity = whole(fields.intensity, 0);
            point.extended_return_number = whole(fields.return_number, 1);
            point.extended_number_of_returns = whole(fields.returns, 1);
            point.gps_time = fields.time != nullptr ? fields.time->values[index] : 0.0;
            for (int band = 0; band < 3; ++band)
                point.rgb[band] = nearest_int(fields.band_scale * whole(fields.bands[band], 0));
            class_field.set(point, whole(fields.classes, 0));
            if (whole(fields.withheld, 0) != 0) class_field.withhold(point);
            for (std::size_t offset = 0; const auto& [column, type] : fields.extras)
                type.store(column->values[index], &extra[std::exchange(offset, offset + type.bytes)]);
            point.num_extra_bytes = static_cast<int>(extra.size());
            point.extra_bytes = extra.empty() ? nullptr : extra.data();
            sink(index, point);
        }
    };
    write_las(path, layout, Totals::counted, make_points, progress);
}

}  // namespace sonde::outliers
