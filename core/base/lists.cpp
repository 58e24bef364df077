#include "core/base/lists.h"

#include <algorithm>
#include <array>
#include <ranges>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/table.h"

namespace sonde {
namespace {

constexpr std::size_t limit_rows = 100'000;

bool has_digit(std::string_view text) { return text.find_first_of("0123456789") != std::string_view::npos; }

// Where the first two columns were found under one heading, its cells are ranges.
void split_range(ListRow& row) {
    if (row.size() < 2 || row[0] != row[1]) return;
    for (const std::string_view separator : {"~", "～", "–", "—", "至", " to ", "-"}) {
        const std::size_t place = row[0].find(separator, 1);
        if (place == std::string::npos) continue;
        row[1].erase(0, place + separator.size());
        row[0].erase(place);
        return;
    }
}

std::vector<ListRow> read_list(const Path& path, std::span<const ListColumn> columns) {
    std::vector<Column> wanted;
    for (const ListColumn& column : columns) wanted.push_back({column.headings, column.is_required});
    const Table table(path, wanted);
    std::vector<ListRow> rows;
    for (const Table::Row& given : table.rows()) {
        ListRow row;
        for (int column = 0; column < std::ssize(columns); ++column) row.push_back(table.text(given, column));
        const bool is_lone_sentence = std::ranges::count(given.cells, "") + 1 == std::ssize(given.cells) &&
                                      (row[0].contains(' ') || row[0].contains("："));
        if (is_lone_sentence || std::ranges::none_of(row, has_digit)) continue;
        split_range(row);
        for (int column = 0; column < std::ssize(columns); ++column) {
            std::string& cell = row[column];
            std::erase(cell, ' ');
            const std::optional<double> value = parse_number(cell);
            const double unit_m = metres_in(table.unit(column)).value_or(1.0);
            if (value && columns[column].usual_most_m > 0.0) {
                cell += table.unit(column);
            } else if (value && unit_m != 1.0) {
                cell = fixed(*value * unit_m, 4);
            }
        }
        rows.push_back(std::move(row));
    }
    if (rows.empty()) throw Error("{}: there are no rows under the headings.", path);
    return rows;
}

double unstated_unit_m(std::span<const double> values, const ListColumn& column, std::string_view name) {
    const auto [least, most] = std::ranges::minmax(values);
    if (most <= 2.0 * column.usual_most_m) return 1.0;
    std::vector<double> fitting;
    for (const double unit_m : {0.01, 0.001}) {
        if (least * unit_m >= column.usual_least_m && most * unit_m <= column.usual_most_m) fitting.push_back(unit_m);
    }
    if (fitting.size() == 1) return fitting.front();
    throw Error("{}: the unit of '{}' cannot be told from values of {} to {}. Add m, cm or mm to them or the heading.",
                name, column.title, least, most);
}

void convert_to_metres(std::vector<ListRow>& rows, std::size_t index, const ListColumn& column, std::string_view name) {
    const auto store = [&](std::string& cell, double length_m) {
        if (length_m <= 0.0 || length_m > 2.0 * column.usual_most_m)
            throw Error("{}: {} m is not believable for '{}'. Check its unit.", name, length_m, column.title);
        cell = std::format("{}", rounded(length_m, 5));
    };
    std::vector<std::string*> bare_cells;
    std::vector<double> bare_values;
    for (ListRow& row : rows) {
        std::string& cell = row[index];
        if (!has_digit(cell)) {
            if (column.is_required && !cell.empty())
                throw Error("{}: '{}' under '{}' is not a length.", name, cell, column.title);
            cell.clear();  // "None" and dashes are how tables say that nothing applies.
            continue;
        }
        const std::size_t unit_start = cell.find_last_of("0123456789") + 1;
        const std::optional<double> value = parse_number(cell.substr(0, unit_start));
        const std::optional<double> unit_m = metres_in(lower_case(cell.substr(unit_start)));
        if (!value || !unit_m) throw Error("{}: '{}' under '{}' is not a length.", name, cell, column.title);
        if (unit_start < cell.size()) {
            store(cell, *value * *unit_m);
        } else {
            bare_cells.push_back(&cell);
            bare_values.push_back(*value);
        }
    }
    if (bare_values.empty()) return;
    const double unit_m = unstated_unit_m(bare_values, column, name);
    for (std::size_t cell = 0; cell < bare_cells.size(); ++cell) store(*bare_cells[cell], bare_values[cell] * unit_m);
}

}  // namespace

bool is_table_path(std::string_view typed) {
    constexpr std::array<std::string_view, 4> extensions{".csv", ".tsv", ".txt", ".xlsx"};
    return std::ranges::contains(extensions, extension_of(typed));
}

std::vector<ListRow> list_rows(std::string_view text, std::size_t columns) {
    std::string spaced(text);
    std::ranges::replace(spaced, '\n', ';');
    std::ranges::replace_if(spaced, [](char letter) { return letter == '=' || letter == '\t' || letter == '\r'; }, ' ');
    std::vector<ListRow> rows;
    for (const auto line : std::views::split(spaced, ';')) {
        ListRow row;
        for (const auto letters : std::views::split(line, ' ')) {
            const std::string word(letters.begin(), letters.end());
            if (word.empty()) continue;
            const bool is_unit = !row.empty() && (metres_in(lower_case(word)) || lower_case(word) == "ns");
            (is_unit ? row.back() : row.emplace_back()) += word == "-" ? "" : word;
        }
        if (row.empty()) continue;
        row.resize(std::max(row.size(), columns));
        rows.push_back(std::move(row));
    }
    return rows;
}

std::string list_text(std::span<const ListRow> rows) {
    std::vector<std::string> lines;
    for (ListRow row : rows) {
        while (!row.empty() && row.back().empty()) row.pop_back();
        for (std::string& cell : row) {
            // Nothing in a cell may part it from itself.
            std::erase_if(cell, [](char letter) { return std::string_view(" \t\r\n").contains(letter); });
            std::ranges::replace_if(cell, [](char letter) { return letter == ';' || letter == '='; }, ':');
            if (cell.empty()) cell = "-";
        }
        if (!row.empty()) lines.push_back(joined(row, " "));
    }
    return joined(lines, "; ");
}

std::string normal_list(std::string_view typed, std::span<const ListColumn> columns, std::string_view name) {
    if (is_table_path(typed)) name = typed;
    std::vector<ListRow> rows = is_table_path(typed) ? read_list(typed, columns) : list_rows(typed, columns.size());
    if (rows.size() > limit_rows) throw Error("{}: more rows than the limit of {}.", name, limit_rows);
    for (const ListRow& row : rows) {
        const auto is_missing = [&](std::size_t index) { return columns[index].is_required && row[index].empty(); };
        if (row.size() > columns.size() || std::ranges::any_of(std::views::iota(0UZ, columns.size()), is_missing)) {
            throw Error("{}: the row '{}' does not fit the columns {}.", name, list_text({&row, 1}),
                        joined(columns | std::views::transform(&ListColumn::title)));
        }
    }
    for (std::size_t index = 0; index < columns.size(); ++index) {
        if (columns[index].usual_most_m > 0.0) convert_to_metres(rows, index, columns[index], name);
    }
    return list_text(rows);
}

}  // namespace sonde
