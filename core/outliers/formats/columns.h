#pragma once

#include "core/outliers/formats/units.h"

namespace sonde::outliers {

// The points of a file that is not LAS, with all of their attributes.
struct PointColumns {
    struct Column {
        std::string name;
        std::vector<double> values;
    };

    std::string format;
    Units units;
    std::vector<Column> columns;  // x, y and z come first.

    [[nodiscard]] int size() const { return static_cast<int>(columns.front().values.size()); }
    [[nodiscard]] Eigen::Vector3d place(int index) const {
        return {columns[0].values[index], columns[1].values[index], columns[2].values[index]};
    }
    // By its name in lower case, without blanks or underscores. Null if there is none.
    [[nodiscard]] const Column* find(std::string_view name) const;
    // Null too unless all its values are whole and from 0 to `most`.
    [[nodiscard]] const Column* find_whole(std::string_view name, double most) const;
    // ASPRS classes. STPLS3D's column "class" is none of these.
    [[nodiscard]] const Column* classification() const;
};

[[nodiscard]] std::string plain_name(std::string_view name);
[[nodiscard]] bool are_whole(std::span<const double> values, double least, double most);

[[nodiscard]] Cloud cloud_of(const PointColumns& table, const Settings& settings, const Path& path);
// Its places, echoes and classes.
[[nodiscard]] PointColumns columns_of(const Cloud& cloud);

// PLY and E57.
[[nodiscard]] PointColumns read_with_pdal(const Path& path);
// Delimited text and PTS.
[[nodiscard]] PointColumns read_text_points(const Path& path);

[[nodiscard]] inline PointColumns read_columns(const Path& path) {
    return extension_of(path) == ".ply" || extension_of(path) == ".e57" ? read_with_pdal(path) : read_text_points(path);
}

}  // namespace sonde::outliers
