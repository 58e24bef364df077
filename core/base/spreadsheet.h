#pragma once

#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "core/base/files.h"

namespace sonde {

// A table to hand over. A column holds text, or numbers that may be missing.
struct Spreadsheet {
    using Cell = std::variant<std::string, std::optional<double>>;

    struct Heading {
        const char* name = "";
        std::optional<int> decimals;  // None for text.
    };

    const char* title = "";
    std::vector<Heading> headings;
    std::vector<std::vector<Cell>> rows;
};

// In both, users' text never becomes a formula.
void write_csv(const Path& path, const Spreadsheet& table);
void write_xlsx(const Path& path, std::span<const Spreadsheet> tables);

}  // namespace sonde
