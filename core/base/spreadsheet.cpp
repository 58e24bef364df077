#include "core/base/spreadsheet.h"

#include <ogrsf_frmts.h>

#include <ranges>

#include "core/base/error.h"
#include "core/base/gdal_access.h"
#include "core/base/numbers.h"
#include "core/base/table.h"

namespace sonde {
namespace {

void add_sheet(GDALDataset& book, const Spreadsheet& table, const Path& path) {
    constexpr std::size_t limit_rows = 1'048'575;
    if (table.rows.size() > limit_rows)
        throw Error("{}: {} rows are more than a worksheet holds. Export CSV instead.", path, table.rows.size());
    OGRLayer* sheet = book.CreateLayer(table.title, nullptr, wkbNone);
    require_gdal(sheet != nullptr, path);
    for (const Spreadsheet::Heading& heading : table.headings) {
        const OGRFieldDefn field(heading.name, heading.decimals ? OFTReal : OFTString);
        require_gdal(sheet->CreateField(&field) == OGRERR_NONE, path);
    }
    for (const auto& row : table.rows) {
        OGRFeature feature(sheet->GetLayerDefn());
        for (int column = 0; column < std::ssize(row); ++column) {
            if (const auto* text = std::get_if<std::string>(&row[column])) {
                feature.SetField(column, text->c_str());
            } else if (const auto& number = std::get<std::optional<double>>(row[column])) {
                feature.SetField(column, rounded(*number, table.headings[column].decimals.value_or(0)));
            }
        }
        require_gdal(sheet->CreateFeature(&feature) == OGRERR_NONE, path);
    }
}

}  // namespace

void write_csv(const Path& path, const Spreadsheet& table) {
    std::string content = joined(table.headings | std::views::transform(&Spreadsheet::Heading::name), ",") + '\n';
    for (const auto& row : table.rows) {
        for (const auto& [cell, heading] : std::views::zip(row, table.headings)) {
            const auto* text = std::get_if<std::string>(&cell);
            content += text != nullptr ? csv_text(*text)
                                       : fixed(std::get<std::optional<double>>(cell), heading.decimals.value_or(0));
            content += ',';
        }
        content.back() = '\n';
    }
    // Without the mark, spreadsheets on Windows read UTF-8 in the local code page.
    const bool is_ascii = std::ranges::all_of(content, [](unsigned char letter) { return letter < 0x80; });
    write_file(path, is_ascii ? content : "\xEF\xBB\xBF" + content);
}

void write_xlsx(const Path& path, std::span<const Spreadsheet> tables) {
    write_with_gdal(path, "XLSX", {}, [&](GDALDataset& book) {
        for (const Spreadsheet& table : tables) add_sheet(book, table, path);
    });
}

}  // namespace sonde
