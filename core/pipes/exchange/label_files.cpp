#include "core/pipes/exchange/label_files.h"

#include "core/base/error.h"
#include "core/base/table.h"

namespace sonde::pipes {
namespace {

enum Field : std::uint8_t { along, depth, across, diameter, id, source, label, type, note, unit, velocity, status };

const std::array columns{
    Column{{"along", "x", "distance", "top x"}, true}, Column{{"depth", "top depth", "z", "top z", "top"}, true},
    Column{{"across", "y", "top y"}}, Column{{"diameter", "dia", "d"}},
    Column{{"id", "pipe", "pipe id", "pipe no", "pipe name", "pipe number", "name", "no"}},
    Column{{"source", "file", "survey"}}, Column{{"label", "class"}}, Column{{"type", "utility", "material"}},
    Column{{"note", "comment"}}, Column{{"unit"}}, Column{{"velocity m per ns"}}, Column{{"status"}},
    // Sonde's own exports also have these, which follow from the rest.
    Column{{"confidence"}}, Column{{"point"}}, Column{{"time ns"}}, Column{{"velocity from"}}, Column{{"reviewer"}}};

LabelledPipe first_row_of_pipe(const Table& table, const Table::Row& row, const Path& path) {
    LabelledPipe result{.pipe = {.label = lower_case(table.text(row, label)) == rebar_label ? rebar_label : pipe_label},
                        .unit = table.unit(along) == "px" ? "px" : lower_case(table.text(row, unit)),
                        .velocity_m_per_ns = table.number(row, velocity)};
    if (result.velocity_m_per_ns.value_or(1.0) <= 0.0)
        throw Error("{}, line {}: the velocity is not positive.", path, row.line);
    return result;
}

// Heights are negative below the ground, and depths positive. A mixture could be either.
void make_depths_positive(std::vector<LabelledPipe>& labels, const Path& path) {
    constexpr double above_ground_m = 0.1;
    double least_m = 0.0;
    double most_m = 0.0;
    for (const LabelledPipe& item : labels) {
        for (const Point3& point : item.pipe.top)
            std::tie(least_m, most_m) = std::pair(std::min(least_m, point.z()), std::max(most_m, point.z()));
    }
    if (most_m > 0.0 && least_m < -above_ground_m) throw Error("{}: some depths are positive and some negative.", path);
    for (LabelledPipe& item : labels) {
        for (Point3& point : item.pipe.top) point.z() *= most_m > 0.0 ? 1.0 : -1.0;
    }
}

std::vector<std::string> class_names(const Path& folder) {
    std::vector<std::string> names;
    if (!std::filesystem::exists(folder / "classes.txt")) return names;
    for (const Table::Row& row : read_rows(folder / "classes.txt", '\t'))
        names.push_back(lower_case(row.cells.front()));
    return names;
}

}  // namespace

std::vector<LabelledPipe> read_top_points(const Path& path, const Progress& progress) {
    const Table table(path, columns);
    if (!table.unread_headings().empty())
        progress.note({"{}: these columns are not read: {}.", path, joined(table.unread_headings())});
    std::string source_name;
    std::vector<LabelledPipe> labels;
    std::map<std::pair<std::string, std::string>, std::size_t> by_id;
    std::size_t current = 0;
    for (const Table::Row& row : table.rows()) {
        const std::optional<double> along_m = table.length_m(row, along);
        const std::optional<double> depth_m = table.length_m(row, depth);
        const std::optional<double> across_m = table.length_m(row, across);
        if (!along_m || !depth_m) throw Error("{}, line {}: the position or the depth is missing.", path, row.line);

        // An empty source or id is the one above, as merged cells leave it. With no ids at all, each row is a pipe.
        if (!table.text(row, source).empty()) source_name = table.text(row, source);
        if (const std::string name = lower_case(table.text(row, id)); !name.empty()) {
            current = by_id.try_emplace({source_name, name}, labels.size()).first->second;
        } else if (by_id.empty()) {
            if (!labels.empty() && across_m.value_or(0.0) != labels.back().pipe.top.front().y()) {
                throw Error("{}: add an 'id' column, to say which points belong to one pipe.", path);
            }
            current = labels.size();
        }
        if (current == labels.size()) labels.push_back(first_row_of_pipe(table, row, path));
        LabelledPipe& item = labels[current];
        item.source = source_name;
        item.is_rejected = item.is_rejected || lower_case(table.text(row, status)) == "rejected";
        if (item.type.empty()) item.type = table.text(row, type);
        if (const std::string words = table.text(row, note); !item.note.contains(words))
            item.note += (item.note.empty() ? "" : " ") + words;
        item.pipe.top.emplace_back(*along_m, across_m.value_or(0.0), *depth_m);
        item.has_across = item.has_across && across_m;
        if (const std::optional<double> diameter_m = table.length_m(row, diameter)) {
            if (*diameter_m <= 0.0 || *diameter_m > limit_diameter_m) {
                throw Error(
                    "{}, line {}: a diameter of {} m is not believable. Put its unit in the heading, as in 'diameter "
                    "(mm)'.",
                    path, row.line, *diameter_m);
            }
            item.pipe.diameter_m = item.pipe.diameter_m.value_or(*diameter_m);
        }
    }
    std::erase_if(labels, [](const LabelledPipe& item) { return item.is_rejected; });
    make_depths_positive(labels, path);
    return labels;
}

bool is_yolo_file(const Path& path) {
    if (extension_of(path) != ".txt") return false;
    const std::vector<Table::Row> rows = read_rows(path, ' ');
    return rows.empty() || parse_number(rows.front().cells.front());
}

std::vector<LabelledPipe> read_yolo_boxes(const Path& path, const Calibration& calibration) {
    const Grid& grid = calibration.grid;
    if (calibration.is_volume() || grid.size() == 1)
        throw Error("{}: YOLO boxes need a single section of known size.", path);
    const std::vector<std::string> names = class_names(path.parent_path());
    std::vector<LabelledPipe> labels;
    for (const Table::Row& row : read_rows(path, ' ')) {
        std::array<double, 5> values{};
        for (std::size_t index = 0; index < values.size(); ++index) {
            values[index] = index < row.cells.size() ? parse_number(row.cells[index]).value_or(-1.0) : -1.0;
            if (values[index] < 0.0 || values[index] > (index == 0 ? 1e4 : 1.001) ||
                row.cells.size() > values.size() + 1) {
                throw Error("{}, line {}: a YOLO row is a class and four numbers from 0 to 1.", path, row.line);
            }
        }
        const auto [kind, x, y, width, height] = values;
        const Box box{(x - width / 2) * grid.trace.count, (y - height / 2) * grid.sample.count,
                      (x + width / 2) * grid.trace.count, (y + height / 2) * grid.sample.count};
        // A box starts a little above the echo's crest.
        const double apex = box.top + std::min(0.45 * (box.bottom - box.top), 0.7 * calibration.period_samples);
        LabelledPipe& item =
            labels.emplace_back(placed(Tube{.top = {{x * grid.trace.count, 0.0, apex}}, .box = box}, calibration));
        if (nearest_int(kind) < std::ssize(names) && names[nearest_int(kind)] == rebar_label)
            item.pipe.label = rebar_label;
    }
    return labels;
}

}  // namespace sonde::pipes
