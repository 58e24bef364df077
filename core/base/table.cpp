#include "core/base/table.h"

#include <ogrsf_frmts.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "core/base/error.h"
#include "core/base/gdal_access.h"
#include "core/base/numbers.h"

namespace sonde {
namespace {

constexpr std::uint64_t limit_bytes = 256ULL << 20U;
constexpr std::size_t limit_title_rows = 200;
constexpr std::string_view formula_starts = "=+-@\t\r";
constexpr std::array<std::pair<std::string_view, double>, 11> units{{{"", 1.0},
                                                                     {"m", 1.0},
                                                                     {"metres", 1.0},
                                                                     {"meters", 1.0},
                                                                     {"cm", 0.01},
                                                                     {"mm", 0.001},
                                                                     {"ft", 0.3048},
                                                                     {"feet", 0.3048},
                                                                     {"in", 0.0254},
                                                                     {"inch", 0.0254},
                                                                     {"px", 1.0}}};

bool is_blank(const Table::Row& row) { return std::ranges::all_of(row.cells, &std::string::empty); }

std::string letters_of(std::string_view heading) {
    std::string letters = lower_case(heading);
    std::erase_if(letters, [](unsigned char letter) { return letter < 0x80 && std::isalnum(letter) == 0; });
    return letters;
}

std::vector<Table::Row> read_first_sheet(const Path& path) {
    const CPLConfigOptionSetter headings_are_rows("OGR_XLSX_HEADERS", "DISABLE", false);
    const CPLConfigOptionSetter cells_are_text("OGR_XLSX_FIELD_TYPES", "STRING", false);
    const GDALDatasetUniquePtr book = open_with_gdal(path, GDAL_OF_VECTOR, {"XLSX"});
    std::vector<Table::Row> rows;
    if (book->GetLayerCount() == 0) return rows;
    for (const auto& feature : *book->GetLayer(0)) {
        Table::Row row{.line = static_cast<int>(feature->GetFID())};
        for (int field = 0; field < feature->GetFieldCount(); ++field) {
            row.cells.emplace_back(trimmed(feature->GetFieldAsString(field)));
        }
        if (!is_blank(row)) rows.push_back(std::move(row));
    }
    return rows;
}

}  // namespace

std::vector<Table::Row> read_rows(const Path& path, char separator) {
    std::string content = read_file(path, limit_bytes) + '\n';
    if (content.contains('\0')) throw Error("{}: not UTF-8 text. Save it as \"CSV UTF-8\" or as XLSX.", path);
    if (constexpr std::string_view mark = "\xEF\xBB\xBF"; content.starts_with(mark)) content.erase(0, mark.size());

    std::vector<Table::Row> rows;
    Table::Row row{.line = 1};
    std::string cell;
    bool is_quoted = false;
    for (std::size_t index = 0; index < content.size(); ++index) {
        const char letter = content[index];
        const bool ends_row = letter == '\n' || (letter == '\r' && content[index + 1] != '\n');
        if (is_quoted && letter == '"' && content[index + 1] == '"') {
            cell += content[index++];
        } else if (letter == '"' && (is_quoted || trimmed(cell).empty())) {
            is_quoted = !is_quoted;
        } else if (is_quoted || !(ends_row || letter == separator || (separator == ' ' && letter == '\t'))) {
            cell += letter;
        } else {
            if (separator != ' ' || !trimmed(cell).empty()) row.cells.emplace_back(trimmed(cell));
            cell.clear();
            if (!ends_row) continue;
            const int next_line = row.line + 1;
            if (!is_blank(row)) rows.push_back(std::move(row));
            row = {.line = next_line};
        }
    }
    if (is_quoted) throw Error("{}, line {}: a quotation mark is never closed.", path, row.line);
    return rows;
}

Table::Table(Path path, std::span<const Column> columns) : path_(std::move(path)) {
    require_content(path_);
    if (extension_of(path_) == ".xlsx") {
        if (adopt(read_first_sheet(path_), columns)) return;
    } else {
        for (const char separator : {'\t', ';', ',', '|', ' '}) {
            if (adopt(read_rows(path_, separator), columns)) return;
        }
    }
    std::vector<std::string_view> required;
    for (const Column& column : columns) {
        if (column.is_required) required.push_back(column.names.front());
    }
    throw Error("{}: found no row of headings with the columns {}.", path_, joined(required));
}

bool Table::adopt(std::vector<Row> rows, std::span<const Column> columns) {
    const auto find = [](const Row& row, const Column& column) -> std::optional<Heading> {
        for (const std::string_view name : column.names) {
            const std::string wanted = letters_of(name);
            for (std::size_t index = 0; index < row.cells.size(); ++index) {
                const std::string letters = letters_of(row.cells[index]);
                if (!letters.starts_with(wanted)) continue;
                for (const auto& [unit, metres] : units) {
                    if (letters.substr(wanted.size()) == unit) return Heading{index, row.cells[index], metres};
                }
            }
        }
        return std::nullopt;
    };
    for (std::size_t index = 0; index < std::min(rows.size(), limit_title_rows); ++index) {
        const Row& heading_row = rows[index];
        const auto is_satisfied = [&](const Column& column) {
            return !column.is_required || find(heading_row, column);
        };
        if (!std::ranges::all_of(columns, is_satisfied)) continue;
        for (const Column& column : columns) headings_.push_back(find(heading_row, column));
        for (Row& row : std::span(rows).subspan(index + 1)) {
            if (row.cells == heading_row.cells || row.cells.front().starts_with("# ")) continue;
            while (row.cells.back().empty()) row.cells.pop_back();
            if (row.cells.size() > heading_row.cells.size()) {
                throw Error("{}, line {}: more cells than headings. With decimal commas, separate cells by semicolons.",
                            path_, row.line);
            }
            rows_.push_back(std::move(row));
        }
        return true;
    }
    return false;
}

std::string Table::text(const Row& row, int column) const {
    const std::optional<Heading>& heading = headings_[column];
    if (!heading || heading->index >= row.cells.size()) return {};
    const std::string& cell = row.cells[heading->index];
    const bool is_escaped = cell.size() > 1 && cell[0] == '\'' && formula_starts.contains(cell[1]);
    return cell.substr(is_escaped ? 1 : 0);
}

std::optional<double> Table::number(const Row& row, int column) const {
    const std::optional<Heading>& heading = headings_[column];
    const std::string cell = text(row, column);
    if (!heading || cell.empty()) return std::nullopt;
    const std::optional<double> value = parse_number(cell);
    if (!value)
        throw Error("{}, line {}: '{}' under '{}' is not a plain number.", path_, row.line, cell, heading->text);
    return value;
}

std::optional<double> Table::length_m(const Row& row, int column) const {
    const std::optional<Heading>& heading = headings_[column];
    const std::optional<double> value = number(row, column);
    return heading && value ? std::optional(*value * heading->metres_per_unit) : std::nullopt;
}

std::string csv_text(std::string_view text) {
    std::string cell = !text.empty() && formula_starts.contains(text.front()) ? "'" : "";
    for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
    return cell.find_first_of(",;\"\t\r\n") == std::string::npos ? cell : '"' + cell + '"';
}

}  // namespace sonde
