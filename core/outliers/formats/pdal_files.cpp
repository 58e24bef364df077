#include <fstream>
#include <pdal/PluginManager.hpp>
#include <pdal/PointView.hpp>
#include <pdal/StageFactory.hpp>
#include <random>
#include <regex>

#include "core/base/error.h"
#include "core/outliers/formats/columns.h"

namespace sonde::outliers {
namespace {

std::vector<PointColumns::Column> read_dimensions(const Path& file, const char* driver, const Path& path) {
    pdal::StageFactory factory;
    pdal::Stage* reader = factory.createStage(driver);
    if (reader == nullptr) throw Error("{}: PDAL's {} is not installed. Build Sonde again.", path, driver);
    pdal::Options options;
    options.add("filename", std::filesystem::absolute(file).string());
    reader->setOptions(options);
    pdal::ColumnPointTable points;
    reader->prepare(points);
    const pdal::PointViewSet views = reader->execute(points);

    using Id = pdal::Dimension::Id;
    pdal::Dimension::IdList dimensions{Id::X, Id::Y, Id::Z};
    if (!std::ranges::all_of(dimensions, [&](Id id) { return points.layout()->hasDim(id); }))
        throw Error("{}: its points have no x, y and z.", path);
    for (const Id id : points.layout()->dims()) {
        if (!std::ranges::contains(dimensions, id)) dimensions.push_back(id);
    }
    std::vector<PointColumns::Column> columns;
    for (const Id id : dimensions) {
        PointColumns::Column& column = columns.emplace_back(points.layout()->dimName(id));
        for (const pdal::PointViewPtr& view : views) {
            column.values.reserve(column.values.size() + view->size());
            for (pdal::PointId index = 0; index < view->size(); ++index)
                column.values.push_back(view->getFieldAs<double>(id, index));
        }
    }
    return columns;
}

PointColumns read_ply(const Path& path) {
    constexpr std::uint64_t limit_header_bytes = 1U << 16U;
    std::string header = read_start(path, limit_header_bytes);
    header.resize(std::min(header.size(), header.find("end_header")));
    std::smatch found;
    if (!header.starts_with("ply") || !std::regex_search(header, found, std::regex(R"(\nformat +(\w{1,30}))")))
        throw Error("{}: not a PLY file.", path);
    const std::string format = "PLY " + found.str(1);
    if (!std::regex_search(header, found, std::regex(R"(\nproperty +\w{1,9} +(class)\s)", std::regex::icase)))
        return {format, {}, read_dimensions(path, "readers.ply", path)};

    // PDAL takes "class" for the ASPRS classification, which STPLS3D's is not. It reads a copy with another name there.
    const Path copy = std::filesystem::temp_directory_path() / std::format("sonde-{:08x}.ply", std::random_device()());
    const std::unique_ptr<const Path, void (*)(const Path*)> remover(
        &copy, [](const Path* file) { std::remove(file->string().c_str()); });
    std::ofstream stream(copy, std::ios::binary);
    stream << std::ifstream(path, std::ios::binary).rdbuf();
    if (!(stream.seekp(found.position(1)) << "zlass").flush())
        throw Error("{}: there is no room for a temporary copy in {}.", path, copy.parent_path());
    PointColumns table{format, {}, read_dimensions(copy, "readers.ply", path)};
    for (PointColumns::Column& column : table.columns) {
        if (column.name == "zlass") column.name = found.str(1);
    }
    return table;
}

}  // namespace

PointColumns read_with_pdal(const Path& path) {
    constexpr std::uint64_t limit_bytes = 8ULL << 30U;
    if (require_content(path) > limit_bytes)
        throw Error("{}: the file is larger than the limit of 8 GB for its kind. Convert it to LAZ.", path);
    try {
        if (extension_of(path) == ".ply") return read_ply(path);
        // By its path, since PDAL would otherwise look for plugins in the current folder.
        [[maybe_unused]] static const bool is_loaded = pdal::PluginManager<pdal::Stage>::loadPlugin(PDAL_E57_READER);
        return {"E57", {.plan_m = 1.0, .height_m = 1.0}, read_dimensions(path, "readers.e57", path)};
    } catch (const Error&) {
        throw;
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& error) {
        throw Error("{}: the file is damaged or cut off ({}).", path, error.what());
    }
}

}  // namespace sonde::outliers
