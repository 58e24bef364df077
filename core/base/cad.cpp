#include "core/base/cad.h"

#include <ogrsf_frmts.h>

#include <format>
#include <map>

#include "core/base/gdal_access.h"

namespace sonde {
namespace {

// CAD text and GDAL's style strings take some characters for commands, so those become their look-alikes.
std::string plain(std::string_view text) {
    const std::map<char, std::string_view> twins{{'\\', "∖"}, {'"', "″"},  {'{', "("},
                                                 {'}', ")"},  {'%', "％"}, {'^', "ˆ"}};
    std::string result;
    for (const char letter : text) {
        const bool is_control = static_cast<unsigned char>(letter) < ' ';
        result += twins.contains(letter) ? twins.at(letter) : is_control ? " " : std::string_view(&letter, 1);
    }
    return result;
}

}  // namespace

void add_feature(OGRLayer& layer, std::span<const Eigen::Vector3d> points, const Path& path,
                 const std::function<void(OGRFeature&)>& fill) {
    OGRLineString line;
    for (const Eigen::Vector3d& point : points) line.addPoint(point.x(), point.y(), point.z());
    OGRPoint first;
    line.StartPoint(&first);
    OGRFeature feature(layer.GetLayerDefn());
    feature.SetGeometry(points.size() == 1 ? static_cast<const OGRGeometry*>(&first) : &line);
    fill(feature);
    require_gdal(layer.CreateFeature(&feature) == OGRERR_NONE, path);
}

void Cad::draw(std::span<const Eigen::Vector3d> points, const std::string& layer, const std::string& style) {
    add_feature(*entities_, points, path_, [&](OGRFeature& feature) {
        feature.SetField("Layer", plain(layer).c_str());
        feature.SetStyleString(style.c_str());
    });
}

void Cad::write(const Eigen::Vector3d& place, const std::string& layer, double height, std::string_view text) {
    draw({&place, 1}, layer, std::format("LABEL(f:\"Arial\",s:{:.3f}g,t:\"{}\")", height, plain(text)));
}

void write_cad(const Path& path, bool is_metric, const std::function<void(Cad&)>& fill) {
    write_with_gdal(path, "DXF", {is_metric ? "INSUNITS=METERS" : "INSUNITS=UNITLESS", "MEASUREMENT=METRIC"},
                    [&](GDALDataset& dataset) {
                        OGRLayer* entities = dataset.CreateLayer("entities");
                        require_gdal(entities != nullptr, path);
                        Cad cad(*entities, path);
                        fill(cad);
                    });
}

}  // namespace sonde
