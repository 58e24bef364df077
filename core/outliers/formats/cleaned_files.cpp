#include "core/outliers/formats/cleaned_files.h"

#include "core/outliers/formats/cloud_files.h"
#include "core/outliers/formats/column_writers.h"
#include "core/outliers/formats/las_writer.h"

namespace sonde::outliers {
namespace {

std::uint8_t new_class(const Cleaning& cleaning, int index) {
    return index < std::ssize(cleaning.classes) ? cleaning.classes[index] : 0;
}

bool is_outlier(const Cleaning& cleaning, int index) {
    const std::uint8_t code = new_class(cleaning, index);
    return code == asprs::low_noise || code == asprs::high_noise;
}

bool is_kept(const Cleaning& cleaning, int index) {
    return cleaning.keep == Cleaning::Keep::all ||
           is_outlier(cleaning, index) == (cleaning.keep == Cleaning::Keep::outliers);
}

// Stretches of the input that each leave one full chunk.
std::vector<Interval> chunks_of_kept(const Cleaning& cleaning, int count) {
    std::vector<Interval> chunks;
    for (int index = 0, kept = 0; index < count; ++index) {
        if (!is_kept(cleaning, index)) continue;
        if (kept++ % usual_chunk_points == 0) chunks.push_back({index, index});
        chunks.back().end = index + 1;
    }
    return chunks;
}

void rewrite_las(const Path& input, const Path& output, const Cleaning& cleaning, const Progress& progress) {
    if (!is_las_file(output)) throw Error("{}: a LAS file goes out as .las or .laz, which lose nothing of it.", output);
    const LasLayout source = read_las_layout(input);
    const ClassField field(source);
    if (cleaning.withholds && !field.can_withhold())
        throw Error("{}: LAS 1.0 has no withheld flag. Set noise to classified.", input);
    LasLayout layout = source;
    const bool keeps_all = cleaning.keep == Cleaning::Keep::all;
    if (!keeps_all) {
        layout.chunks = chunks_of_kept(cleaning, source.count);
        layout.chunk_starts.clear();
    }
    const auto cleaned_points = [&](Interval points, const PointSink& sink) {
        read_las_points(source, points, laszip_DECOMPRESS_SELECTIVE_ALL, [&](int index, LasPoint& point) {
            if (!is_kept(cleaning, index)) return;
            if (const std::uint8_t code = new_class(cleaning, index); code != 0) field.set(point, code);
            if (cleaning.withholds && is_outlier(cleaning, index)) field.withhold(point);
            sink(index, point);
        });
    };
    write_las(output, layout, keeps_all && source.count > 0 ? Totals::kept : Totals::counted, cleaned_points, progress);
}

std::vector<double>& values_of(PointColumns& table, const PointColumns::Column* column, const char* name) {
    if (column != nullptr) return table.columns[column - table.columns.data()].values;
    for (PointColumns::Column& other : table.columns) {
        if (plain_name(other.name) == plain_name(name)) other.name.insert(0, "source_");
    }
    return table.columns.emplace_back(name, std::vector<double>(table.size())).values;
}

void convert(const Path& input, const Path& output, const Cleaning& cleaning, const Progress& progress) {
    PointColumns table = read_columns(input);
    const int count = table.size();
    for (int index = 0; double& code : values_of(table, table.classification(), "Classification")) {
        if (const std::uint8_t changed = new_class(cleaning, index++); changed != 0) code = changed;
    }
    if (cleaning.withholds) {
        for (int index = 0; double& flag : values_of(table, table.find_whole("withheld", 1.0), "Withheld")) {
            if (is_outlier(cleaning, index++)) flag = 1.0;
        }
    }
    for (PointColumns::Column& column : table.columns) {
        int kept = 0;
        for (int index = 0; index < count; ++index) {
            if (is_kept(cleaning, index)) column.values[kept++] = column.values[index];
        }
        column.values.resize(kept);
    }
    write_columns(output, table, progress);
}

}  // namespace

void write_cleaned(const Path& input, const Path& output, const Cleaning& cleaning, const Progress& progress) {
    (is_las_file(input) ? rewrite_las : convert)(input, output, cleaning, progress);
}

}  // namespace sonde::outliers
