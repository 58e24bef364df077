#include <charconv>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/table.h"
#include "core/outliers/formats/columns.h"

// Clouds have too many rows for `Table`, which keeps each cell as text, and often have no headings.
namespace sonde::outliers {
namespace {

constexpr std::uint64_t limit_bytes = 8ULL << 30U;
constexpr int limit_title_rows = 200;
constexpr std::size_t limit_columns = 256;

using Cells = std::vector<std::string_view>;

class Lines {
public:
    explicit Lines(std::string_view text) : rest_(text), end_(text.contains('\n') ? '\n' : '\r') {}

    // Passes over lines that hold nothing but separators.
    bool next(std::string_view& line) {
        while (!rest_.empty()) {
            line = rest_.substr(0, rest_.find(end_));
            rest_.remove_prefix(std::min(rest_.size(), line.size() + 1));
            ++number_;
            if (line.find_first_not_of(" \t\r,;|") != std::string_view::npos) return true;
        }
        return false;
    }
    [[nodiscard]] std::int64_t number() const { return number_; }

private:
    std::string_view rest_;
    char end_;
    std::int64_t number_ = 0;
};

// The separator ' ' stands for any run of blanks.
void split(std::string_view line, char separator, Cells& cells) {
    cells.clear();
    const auto parts = [&](char letter) { return letter == separator || (separator == ' ' && letter == '\t'); };
    for (auto start = line.begin(); start != line.end();) {
        const auto end = std::find_if(start, line.end(), parts);
        std::string_view cell = trimmed({start, end});
        if (cell.size() > 1 && cell.starts_with('"') && cell.ends_with('"')) cell = cell.substr(1, cell.size() - 2);
        if (separator != ' ' || !cell.empty()) cells.push_back(cell);
        start = end == line.end() ? end : end + 1;
    }
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
}

std::optional<double> number_in(std::string_view cell) {
    double value = 0.0;
    const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
    return error == std::errc() && end == cell.data() + cell.size() ? value : parse_number(cell);
}

std::optional<char> separator_of_numbers(std::string_view line) {
    Cells cells;
    for (const char separator : {';', '\t', '|', ',', ' '}) {
        split(line, separator, cells);
        if (cells.size() >= 3 &&
            std::ranges::all_of(cells, [](std::string_view cell) { return number_in(cell).has_value(); }))
            return separator;
    }
    return std::nullopt;
}

// Reads a heading such as "//X", "Easting (ft)" or "lat". Returns its axis, or -1.
int axis_of(std::string_view heading, Units& units) {
    static const std::array<Cells, 3> names{Cells{"x", "e", "east", "easting", "lon", "long", "longitude"},
                                            Cells{"y", "n", "north", "northing", "lat", "latitude"},
                                            Cells{"z", "h", "height", "elev", "elevation", "alt", "altitude"}};
    std::string text = lower_case(heading);
    std::ranges::replace_if(text, [](char letter) { return std::string_view("/#()[]_").contains(letter); }, ' ');
    Cells words;
    split(text, ' ', words);
    if (words.empty() || words.size() > 2 || (words.size() == 2 && !metres_in(words[1]))) return -1;
    for (int axis = 0; axis < 3; ++axis) {
        if (!std::ranges::contains(names[axis], words[0])) continue;
        if (words[0].starts_with('l')) units.is_in_degrees = true;
        if (words.size() == 2) (axis == 2 ? units.height_m : units.plan_m) = metres_in(words[1]);
        return axis;
    }
    return -1;
}

// Names the columns and puts x, y and z first. False if the line is a title rather than headings.
bool apply_headings(std::string_view line, char separator, PointColumns& table, const Path& path) {
    Cells headings;
    split(line.substr(std::min(line.size(), line.find_first_not_of("/# "))), separator, headings);
    Units units;
    std::array<std::size_t, 3> order{};
    std::array<bool, 3> is_found{};
    for (std::size_t index = 0; index < headings.size(); ++index) {
        if (const int axis = axis_of(headings[index], units); axis >= 0 && !std::exchange(is_found[axis], true))
            order[axis] = index;
    }
    if (std::ranges::count(is_found, true) < 2) return false;
    if (std::ranges::contains(is_found, false))
        throw Error("{}: the headings do not name x, y and z. Give the columns those names.", path);
    if (headings.size() != table.columns.size())
        throw Error(
            "{}: the cells do not line up with the headings. With decimal commas, separate cells by semicolons.", path);
    std::vector<PointColumns::Column> columns;
    columns.reserve(headings.size());
    for (int axis = 0; axis < 3; ++axis)
        columns.push_back({std::string(1, "xyz"[axis]), std::move(table.columns[order[axis]].values)});
    for (std::size_t index = 0; index < headings.size(); ++index) {
        if (!std::ranges::contains(order, index))
            columns.push_back({std::string(headings[index]), std::move(table.columns[index].values)});
    }
    table.columns = std::move(columns);
    table.units = units;
    return true;
}

// The usual layouts: x y z, then intensity, colour, or both where their ranges tell them apart.
void name_by_position(PointColumns& table, char separator, const Path& path) {
    std::vector<PointColumns::Column>& columns = table.columns;
    const auto is_whole = [](const PointColumns::Column& column) { return are_whole(column.values, -1e15, 1e15); };
    if (separator == ',' && columns.size() >= 6 && std::ranges::all_of(columns, is_whole))
        throw Error(
            "{}: its commas could be decimal commas or separators. Add a row of headings, or separate cells by "
            "semicolons.",
            path);

    if (columns.size() > 3 && table.size() > 2 && is_whole(columns[0]) &&
        std::ranges::adjacent_find(columns[0].values, std::greater_equal()) == columns[0].values.end())
        throw Error("{}: its first column numbers the points, so x and y are unclear. Add a row of headings.", path);
    Cells names{"x", "y", "z"};
    const auto is_colour_from = [&](std::size_t first, double most) {
        return std::ranges::all_of(std::span(columns).subspan(first, 3),
                                   [&](const PointColumns::Column& band) { return are_whole(band.values, 0.0, most); });
    };
    if (columns.size() == 4) names.emplace_back("Intensity");
    if (columns.size() == 6 && is_colour_from(3, 65535.0)) names.append_range(Cells{"Red", "Green", "Blue"});
    if (columns.size() == 7 && (table.format == "PTS" || is_colour_from(3, 255.0) != is_colour_from(4, 255.0))) {
        names.append_range(Cells{"Red", "Green", "Blue"});
        names.insert(table.format == "PTS" || is_colour_from(4, 255.0) ? names.begin() + 3 : names.end(), "Intensity");
    }
    for (std::size_t index = 0; index < columns.size(); ++index)
        columns[index].name = index < names.size() ? std::string(names[index]) : std::format("column{}", index + 1);
}

// Takes the headings from the lines above the points, none of which may be a point with a gap in it.
void name_columns(std::span<const std::string_view> above, char separator, PointColumns& table, const Path& path) {
    bool has_unread_headings = false;
    for (Cells cells; const std::string_view line : above) {
        split(line, separator, cells);
        const auto numbers =
            std::ranges::count_if(cells, [](std::string_view cell) { return number_in(cell).has_value(); });
        if (numbers >= 2 && 2 * numbers >= std::ssize(cells) && cells.size() <= table.columns.size())
            throw Error("{}: '{}' looks like a point, but not all of its cells are numbers.", path,
                        trimmed(line).substr(0, 80));
        has_unread_headings = has_unread_headings || cells.size() == table.columns.size();
    }
    for (const std::string_view line : above | std::views::reverse) {
        if (apply_headings(line, separator, table, path)) return;
    }
    if (has_unread_headings && table.columns.size() > 3)
        throw Error("{}: the headings do not name x, y and z. Give the columns those names.", path);
    name_by_position(table, separator, path);
}

}  // namespace

PointColumns read_text_points(const Path& path) {
    require_content(path);
    const std::string content = read_file(path, limit_bytes);
    if (content.contains('\0')) throw Error("{}: not UTF-8 text. Save it as \"CSV UTF-8\".", path);
    const bool is_pts = extension_of(path) == ".pts";
    Lines lines(std::string_view(content).substr(content.starts_with("\xEF\xBB\xBF") ? 3 : 0));
    std::string_view line;
    std::vector<std::string_view> above;
    std::optional<char> found;
    for (int row = 0; !found && row < limit_title_rows && lines.next(line); ++row) {
        found = separator_of_numbers(line);
        if (!found) above.push_back(line);
    }
    if (!found)
        throw Error("{}: found no row of three or more numbers and nothing else, so it is no point cloud.", path);
    const char separator = *found;

    Cells cells;
    split(line, separator, cells);
    if (cells.size() > limit_columns) throw Error("{}: it has more than the limit of {} columns.", path, limit_columns);
    PointColumns table{is_pts ? "PTS" : "delimited text", {}, std::vector<PointColumns::Column>(cells.size())};
    // Each scan of a PTS file begins with its number of points.
    double promised = is_pts && !above.empty() ? parse_number(above.back()).value_or(0.0) : 0.0;
    do {
        split(line, separator, cells);
        if (is_pts && cells.size() == 1) {
            promised += number_in(cells.front()).value_or(0.0);
            continue;
        }
        if (std::ranges::contains(above, line) || trimmed(line).starts_with('#')) continue;
        if (cells.size() != table.columns.size())
            throw Error("{}, line {}: it has {} cells, but the first point has {}.", path, lines.number(), cells.size(),
                        table.columns.size());
        for (auto [cell, column] : std::views::zip(cells, table.columns)) {
            const std::optional<double> value = number_in(cell);
            if (!value)
                throw Error("{}, line {}: '{}' is not a plain number.", path, lines.number(), cell.substr(0, 40));
            column.values.push_back(*value);
        }
    } while (lines.next(line));
    if (promised > table.size())
        throw Error("{}: the file is cut off after {} of its {} points.", path, table.size(), std::llround(promised));
    name_columns(above, separator, table, path);
    return table;
}

}  // namespace sonde::outliers
