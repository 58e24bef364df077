#include "core/base/table.h"

#include <ogrsf_frmts.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <regex>

#include "core/base/error.h"
#include "core/base/gdal_access.h"
#include "core/base/numbers.h"

namespace sonde {
namespace {

constexpr std::uint64_t limit_bytes = 256ULL << 20U;
constexpr std::size_t limit_title_rows = 200;
constexpr std::string_view formula_starts = "=+-@\t\r";
const std::map<std::string_view, double> metres_per_unit{
    {"", 1.0},          {"m", 1.0},     {"metres", 1.0},  {"meters", 1.0}, {"cm", 0.01},
    {"mm", 0.001},      {"ft", 0.3048}, {"feet", 0.3048}, {"in", 0.0254},  {"inch", 0.0254},
    {"inches", 0.0254}, {"px", 1.0},    {"米", 1.0},      {"厘米", 0.01},  {"毫米", 0.001},
};

bool is_blank(const Table::Row& row) { return std::ranges::all_of(row.cells, &std::string::empty); }

std::vector<std::string> words_of(std::string_view heading) {
    std::string letters = lower_case(heading);
    for (const std::string_view bracket : {"（", "）"}) {
        if (const std::size_t place = letters.find(bracket); place != std::string::npos)
            letters.replace(place, bracket.size(), " ");
    }
    std::vector<std::string> words(1);
    for (const char letter : letters) {
        const auto code = static_cast<unsigned char>(letter);
        code < 0x80 && std::isalnum(code) == 0 ? words.push_back({}) : words.back().push_back(letter);
    }
    std::erase(words, "");
    return words;
}

// Headings over two rows, as one. The lower gives a unit, or names one of the columns that the upper spans.
Table::Row joined_headings(Table::Row upper, const Table::Row& lower) {
    upper.cells.resize(std::max(upper.cells.size(), lower.cells.size()));
    std::string spanning_unit;
    for (auto [cell, below] : std::views::zip(upper.cells, lower.cells)) {
        if (const std::vector<std::string> words = words_of(cell); !words.empty())
            spanning_unit = metres_per_unit.contains(words.back()) ? words.back() : "";
        const std::vector<std::string> words = words_of(below);
        if (words.empty()) continue;
        const bool has_unit = metres_per_unit.contains(words.back());
        if (!has_unit || words.size() > 1) {
            cell = std::format("{} {}", below, has_unit ? "" : spanning_unit);
        } else if (spanning_unit.empty()) {
            cell.append(" ").append(below);
        }
    }
    return upper;
}

// The heading's unit, which may be empty, if the words before it spell the name or its plural.
std::optional<std::string> unit_after(std::string_view name, std::string_view heading) {
    const std::vector<std::string> words = words_of(heading);
    std::string wanted(name);
    std::erase(wanted, ' ');
    std::string spelled;
    for (auto word = words.begin(); word != words.end(); ++word) {
        spelled += *word;
        if (spelled != wanted && spelled != wanted + "s") continue;
        const std::span rest(word + 1, words.end());
        std::string unit = joined(rest.subspan(rest.size() == 2 && rest.front() == "in" ? 1 : 0));
        if (metres_per_unit.contains(unit)) return unit;
    }
    return std::nullopt;
}

// Unquoted decimal commas in a comma-separated file cut every number in two.
void require_aligned(const Table::Row& headings, std::span<const Table::Row> rows, bool has_commas, const Path& path) {
    const auto has_point = [](const Table::Row& row) { return joined(row.cells).contains('.'); };
    const bool may_be_cut = has_commas && std::ranges::none_of(rows, has_point);
    for (const Table::Row& row : rows) {
        const bool has_extra =
            !std::ranges::all_of(row.cells | std::views::drop(headings.cells.size()), &std::string::empty);
        if (has_extra || (may_be_cut && row.cells.size() != headings.cells.size())) {
            throw Error(
                "{}, line {}: the cells do not line up with the headings. With decimal commas, separate cells by "
                "semicolons.",
                path, row.line);
        }
    }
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
    if (content.contains('\0') || CPLIsUTF8(content.c_str(), -1) == 0)
        throw Error("{}: not UTF-8 text. Save it as \"CSV UTF-8\" or as XLSX.", path);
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
        if (adopt(read_first_sheet(path_), columns, false)) return;
    } else {
        for (const char separator : {'\t', ';', ',', '|', ' '}) {
            if (adopt(read_rows(path_, separator), columns, separator == ',')) return;
        }
    }
    std::vector<std::string_view> required;
    for (const Column& column : columns) {
        if (column.is_required) required.push_back(column.names.front());
    }
    throw Error("{}: found no row of headings with the columns {}. Give the columns those names.", path_,
                joined(required));
}

bool Table::adopt(std::vector<Row> rows, std::span<const Column> columns, bool has_commas) {
    const auto find = [](const Row& row, const Column& column) -> std::optional<Heading> {
        for (const std::string_view name : column.names) {
            for (std::size_t index = 0; index < row.cells.size(); ++index) {
                if (const auto unit = unit_after(name, row.cells[index]))
                    return Heading{index, row.cells[index], *unit};
            }
        }
        return std::nullopt;
    };
    for (std::size_t index = 0; index < std::min(rows.size(), limit_title_rows); ++index) {
        const auto is_complete = [&](const Row& row) {
            return std::ranges::all_of(columns,
                                       [&](const Column& column) { return !column.is_required || find(row, column); });
        };
        const Row next = index + 1 < rows.size() ? rows[index + 1] : Row();
        const bool has_words_below = joined(next.cells).find_first_of("0123456789") == std::string::npos &&
                                     !is_blank(next) && !is_complete(next);
        const bool has_two_rows = has_words_below && is_complete(joined_headings(rows[index], next));
        // Words under a heading that spans several columns, and that name none that is wanted, leave it unclear which
        // is meant.
        const bool is_unclear = has_words_below && !has_two_rows && next.cells.front().empty();
        if (!has_two_rows && (is_unclear || !is_complete(rows[index]))) continue;
        const Row heading_row = has_two_rows ? joined_headings(rows[index], next) : rows[index];
        index += has_two_rows ? 1 : 0;
        for (const Column& column : columns) {
            const std::optional<Heading>& heading = headings_.emplace_back(find(heading_row, column));
            if (heading && std::ranges::count(heading_row.cells, heading->text) > 1)
                throw Error("{}, line {}: more than one column is headed '{}'. Rename the others.", path_,
                            heading_row.line, heading->text);
        }
        for (std::size_t cell = 0; cell < heading_row.cells.size(); ++cell) {
            const auto is_it = [&](const std::optional<Heading>& heading) { return heading && heading->index == cell; };
            if (!heading_row.cells[cell].empty() && std::ranges::none_of(headings_, is_it))
                unread_.push_back(heading_row.cells[cell]);
        }
        for (Row& row : std::span(rows).subspan(index + 1)) {
            if (row.cells != heading_row.cells) rows_.push_back(std::move(row));
        }
        require_aligned(heading_row, rows_, has_commas, path_);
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
    if (!heading || !value) return std::nullopt;
    static const std::regex grouped(R"(-?[1-9][0-9]{0,2}[.,][0-9]{3})");
    if (const std::string cell = text(row, column);
        (heading->unit == "mm" || heading->unit == "cm") && cell.size() < 9 && std::regex_match(cell, grouped)) {
        throw Error(
            "{}, line {}: '{}' under '{}' could be a decimal or thousands. Write it without a thousands mark, or with "
            "fewer decimals.",
            path_, row.line, cell, heading->text);
    }
    return *value * metres_per_unit.at(heading->unit);
}

std::string Table::unit(int column) const { return headings_[column].value_or(Heading()).unit; }

std::optional<double> metres_in(std::string_view unit) {
    const auto found = metres_per_unit.find(unit);
    return found == metres_per_unit.end() ? std::nullopt : std::optional(found->second);
}

std::string csv_text(std::string_view text) {
    std::string cell = !text.empty() && formula_starts.contains(text.front()) ? "'" : "";
    for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
    return cell.find_first_of(",;\"\t\r\n") == std::string::npos ? cell : '"' + cell + '"';
}

}  // namespace sonde
