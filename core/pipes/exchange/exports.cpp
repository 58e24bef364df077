#include "core/pipes/exchange/exports.h"

#include <ogrsf_frmts.h>

#include "core/base/error.h"
#include "core/base/gdal_access.h"
#include "core/base/table.h"
#include "core/gpr/formats/tiff.h"
#include "core/pipes/label_volume.h"

namespace sonde::pipes {
namespace {

std::string cell(std::optional<double> value, int decimals) {
    return value ? std::format("{:.{}f}", rounded(*value, decimals), decimals) : "";
}

std::unique_ptr<OGRGeometry> geometry_of(const Polyline& top) {
    if (top.size() == 1) return std::make_unique<OGRPoint>(top.front().x(), top.front().y(), -top.front().z());
    auto line = std::make_unique<OGRLineString>();
    for (const Point3& point : top) line->addPoint(point.x(), point.y(), -point.z());
    return line;
}

void add_feature(OGRLayer& layer, const Polyline& top, const Path& path, const std::function<void(OGRFeature&)>& fill) {
    OGRFeature feature(layer.GetLayerDefn());
    feature.SetGeometry(geometry_of(top).get());
    fill(feature);
    require_gdal(layer.CreateFeature(&feature) == OGRERR_NONE, path);
}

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

OGRLayer& add_attribute_layer(GDALDataset& dataset, const char* name, OGRwkbGeometryType shape, const Path& path) {
    OGRLayer* layer = dataset.CreateLayer(name, nullptr, shape);
    require_gdal(layer != nullptr, path);
    const auto add_fields = [&](OGRFieldType type, std::initializer_list<const char*> names) {
        for (const char* field : names) {
            const OGRFieldDefn definition(field, type);
            require_gdal(layer->CreateField(&definition) == OGRERR_NONE, path);
        }
    };
    add_fields(OFTInteger64, {"id"});
    add_fields(OFTString, {"source", "label", "type", "status", "reviewer", "note", "unit", "velocity_from"});
    add_fields(OFTReal, {"confidence", "diameter_m", "velocity_m_per_ns"});
    return *layer;
}

void set_attributes(OGRFeature& feature, const Finding& finding, const Sheet& sheet) {
    feature.SetField("id", static_cast<GIntBig>(finding.id));
    feature.SetField("source", sheet.source.name.c_str());
    feature.SetField("label", finding.label.c_str());
    feature.SetField("type", finding.type.c_str());
    feature.SetField("status", std::string(name_of(finding.status)).c_str());
    feature.SetField("reviewer", finding.reviewer.c_str());
    feature.SetField("note", finding.note.c_str());
    feature.SetField("unit", sheet.calibration.unit());
    feature.SetField("confidence", finding.confidence);
    if (const std::optional<double> diameter_m = tube_of(finding).diameter_m)
        feature.SetField("diameter_m", *diameter_m);
    if (!sheet.calibration.is_metric) return;
    feature.SetField("velocity_m_per_ns", sheet.calibration.velocity_m_per_ns);
    feature.SetField("velocity_from", sheet.calibration.velocity_origin_name());
}

void draw_sheet(OGRLayer& drawing, const Sheet& sheet, const std::string& layer_prefix, const Path& path) {
    const double text_height = 0.4 * sheet.calibration.wavelength_m();
    const auto draw = [&](const Polyline& top, const std::string& layer, const std::string& style) {
        add_feature(drawing, top, path, [&](OGRFeature& feature) {
            feature.SetField("Layer", (layer_prefix + layer).c_str());
            feature.SetStyleString(style.c_str());
        });
    };
    const auto write = [&](const Point3& place, const std::string& text) {
        draw({place}, "notes", std::format("LABEL(f:\"Arial\",s:{:.3f}g,t:\"{}\")", text_height, plain(text)));
    };
    for (const Finding& finding : sheet.findings) {
        const Pipe pipe = placed(finding, sheet.calibration);
        const bool is_accepted = finding.status == Status::accepted;
        draw(pipe.top, finding.label + (is_accepted ? "" : " to review"),
             is_accepted ? "PEN(c:#00FF00)" : "PEN(c:#FF7F00)");
        const std::string size = pipe.diameter_m ? std::format("D {:.0f} mm", 1000.0 * *pipe.diameter_m) : "";
        write(pipe.top.front(), std::format("{} {} {} {}", finding.label, finding.id, finding.type, size));
    }
    write({0.0, -3.0 * text_height, 0.0}, sheet.source.name + ". " + sheet.calibration.describe_velocity());
}

}  // namespace

void write_csv(const Path& path, std::span<const Sheet> sheets) {
    std::string text =
        "source,id,label,type,status,confidence,point,along,across,depth,unit,diameter_m,time_ns,"
        "velocity_m_per_ns,velocity_from,reviewer,note\n";
    for (const Sheet& sheet : sheets) {
        const Calibration& calibration = sheet.calibration;
        const auto if_metric = [&](double value) {
            return calibration.is_metric ? std::optional(value) : std::nullopt;
        };
        for (const Finding& finding : sheet.findings) {
            for (int number = 0; const DataPoint& point : tube_of(finding).top) {
                const Point3 place = calibration.to_world(point);
                text +=
                    std::format("{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}\n", csv_text(sheet.source.name),
                                finding.id, csv_text(finding.label), csv_text(finding.type), name_of(finding.status),
                                cell(finding.confidence, 3), ++number, cell(place.x(), 4), cell(place.y(), 4),
                                cell(place.z(), 4), calibration.unit(), cell(tube_of(finding).diameter_m, 4),
                                cell(if_metric(calibration.time_ns(point.sample)), 3),
                                cell(if_metric(calibration.velocity_m_per_ns), 6),
                                calibration.is_metric ? calibration.velocity_origin_name() : "",
                                csv_text(finding.reviewer), csv_text(finding.note));
            }
        }
    }
    write_file(path, text);
}

void write_dxf(const Path& path, std::span<const Sheet> sheets) {
    const bool is_metric = std::ranges::all_of(sheets, [](const Sheet& sheet) { return sheet.calibration.is_metric; });
    write_with_gdal(path, "DXF", {is_metric ? "INSUNITS=METERS" : "INSUNITS=UNITLESS", "MEASUREMENT=METRIC"},
                    [&](GDALDataset& dataset) {
                        OGRLayer* drawing = dataset.CreateLayer("entities");
                        require_gdal(drawing != nullptr, path);
                        // Each source has its own frame, so each gets its own layers.
                        for (const Sheet& sheet : sheets)
                            draw_sheet(*drawing, sheet, sheets.size() > 1 ? plain(sheet.source.name) + " " : "", path);
                    });
}

void write_geopackage(const Path& path, std::span<const Sheet> sheets) {
    write_with_gdal(path, "GPKG", {}, [&](GDALDataset& dataset) {
        OGRLayer& lines = add_attribute_layer(dataset, "pipes", wkbLineString25D, path);
        OGRLayer& points = add_attribute_layer(dataset, "crossings", wkbPoint25D, path);
        require_gdal(dataset.StartTransaction() == OGRERR_NONE, path);
        for (const Sheet& sheet : sheets) {
            for (const Finding& finding : sheet.findings) {
                const Polyline top = placed(finding, sheet.calibration).top;
                add_feature(top.size() > 1 ? lines : points, top, path,
                            [&](OGRFeature& feature) { set_attributes(feature, finding, sheet); });
            }
        }
        require_gdal(dataset.CommitTransaction() == OGRERR_NONE, path);
    });
}

void write_label_tiff(const Path& path, const Sheet& sheet) {
    if (!sheet.calibration.is_metric) {
        throw Error("{}: a label volume needs a scale. Set trace_spacing_m and time_window_ns.", sheet.source.name);
    }
    for (const Finding& finding : sheet.findings) {
        if (!tube_of(finding).diameter_m)
            throw Error("{}: finding {} has no diameter, so it has no voxels. Give it one.", path, finding.id);
    }
    write_tiff(path, label_volume(sheet.pipes(), sheet.calibration),
               tiff_description(sheet.calibration.grid, sheet.calibration));
}

}  // namespace sonde::pipes
