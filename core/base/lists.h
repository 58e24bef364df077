#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sonde {

// A setting may be a short table. As text, semicolons part its rows and blanks its cells, and "-" is an empty cell.
using ListRow = std::vector<std::string>;

struct ListColumn {
    const char* title = "";
    std::vector<std::string_view> headings;  // What a file may call it.
    bool is_required = true;
    // Above zero for a length, which is stored in metres. Values without a unit are in the one that fits this range.
    double usual_least_m = 0.0;
    double usual_most_m = 0.0;
};

[[nodiscard]] bool is_table_path(std::string_view typed);

// Each row is filled up to `columns` cells.
[[nodiscard]] std::vector<ListRow> list_rows(std::string_view text, std::size_t columns);
[[nodiscard]] std::string list_text(std::span<const ListRow> rows);

// The list as it is stored, from typed rows or from the path of a table. `name` is for messages.
[[nodiscard]] std::string normal_list(std::string_view typed, std::span<const ListColumn> columns,
                                      std::string_view name);

}  // namespace sonde
