#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/files.h"

namespace sonde {

// A column that a caller looks for. Headings match ignoring case, punctuation and a trailing unit.
struct Column {
    std::vector<std::string_view> names;  // The first is the one that messages use.
    bool is_required = false;
};

// The one reader for tables that users bring: XLSX, or UTF-8 text with any usual separator, decimal commas, quotes,
// empty rows and titles above the headings. Columns are addressed by their position in the caller's list.
class Table {
public:
    struct Row {
        int line = 0;
        std::vector<std::string> cells;
    };

    // Takes the first row that holds every required column as the headings.
    Table(Path path, std::span<const Column> columns);

    [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }

    // Empty when the column or the cell is missing.
    [[nodiscard]] std::string text(const Row& row, int column) const;

    // Nothing for an empty cell; an Error naming the line and the value for one that is not a number.
    [[nodiscard]] std::optional<double> number(const Row& row, int column) const;

    // Converted by the unit in the heading (m, cm, mm, ft or in); metres when it has none.
    [[nodiscard]] std::optional<double> length_m(const Row& row, int column) const;

    [[nodiscard]] std::string unit(int column) const;
    // The headings that match no column, which the user should be told of.
    [[nodiscard]] const std::vector<std::string>& unread_headings() const { return unread_; }

private:
    struct Heading {
        std::size_t index = 0;
        std::string text;
        std::string unit;
    };

    bool adopt(std::vector<Row> rows, std::span<const Column> columns, bool has_commas);

    Path path_;
    std::vector<std::string> unread_;
    std::vector<std::optional<Heading>> headings_;
    std::vector<Row> rows_;
};

// The non-empty rows of a text file without headings. The separator ' ' stands for any run of blanks.
[[nodiscard]] std::vector<Table::Row> read_rows(const Path& path, char separator);

// The length of a unit such as "cm". No unit stands for metres.
[[nodiscard]] std::optional<double> metres_in(std::string_view unit);

// A CSV cell that spreadsheets show as text, even if it looks like a formula. Table reads it back unchanged.
[[nodiscard]] std::string csv_text(std::string_view text);

}  // namespace sonde
