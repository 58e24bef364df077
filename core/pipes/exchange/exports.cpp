#include "core/pipes/exchange/exports.h"

#include <ogrsf_frmts.h>

#include "core/base/cad.h"
#include "core/base/error.h"
#include "core/base/gdal_access.h"
#include "core/base/spreadsheet.h"
#include "core/gpr/formats/tiff.h"
#include "core/pipes/label_volume.h"

namespace sonde::pipes {
namespace {

Polyline as_heights(Polyline top) {
    for (Point3& point : top) point.z() = -point.z();
    return top;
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

void draw_sheet(Cad& cad, const Sheet& sheet, const std::string& layer_prefix) {
    const double text_height = 0.4 * sheet.calibration.wavelength_m();
    for (const Finding& finding : sheet.findings) {
        const Pipe pipe = placed(finding, sheet.calibration);
        const Polyline top = as_heights(pipe.top);
        const bool is_accepted = finding.status == Status::accepted;
        cad.draw(top, layer_prefix + finding.label + (is_accepted ? "" : " to review"),
                 is_accepted ? Cad::green : Cad::orange);
        const std::string size = pipe.diameter_m ? std::format("D {:.0f} mm", 1000.0 * *pipe.diameter_m) : "";
        cad.write(top.front(), layer_prefix + "notes", text_height,
                  std::format("{} {} {} {}", finding.label, finding.id, finding.type, size));
    }
    cad.write({0.0, -3.0 * text_height, 0.0}, layer_prefix + "notes", text_height,
              sheet.source.name + ". " + sheet.calibration.describe_velocity());
}

}  // namespace

void write_csv(const Path& path, std::span<const Sheet> sheets) {
    Spreadsheet table{.headings = {{"source"},
                                   {"id", 0},
                                   {"label"},
                                   {"type"},
                                   {"status"},
                                   {"confidence", 3},
                                   {"point", 0},
                                   {"along", 4},
                                   {"across", 4},
                                   {"depth", 4},
                                   {"unit"},
                                   {"diameter_m", 4},
                                   {"time_ns", 3},
                                   {"velocity_m_per_ns", 6},
                                   {"velocity_from"},
                                   {"reviewer"},
                                   {"note"}}};
    for (const Sheet& sheet : sheets) {
        const Calibration& calibration = sheet.calibration;
        const auto if_metric = [&](double value) {
            return calibration.is_metric ? std::optional(value) : std::nullopt;
        };
        for (const Finding& finding : sheet.findings) {
            for (int number = 0; const DataPoint& point : tube_of(finding).top) {
                const Point3 place = calibration.to_world(point);
                table.rows.push_back(
                    {sheet.source.name, finding.id, finding.label, finding.type, std::string(name_of(finding.status)),
                     finding.confidence, ++number, place.x(), place.y(), place.z(), calibration.unit(),
                     tube_of(finding).diameter_m, if_metric(calibration.time_ns(point.sample)),
                     if_metric(calibration.velocity_m_per_ns),
                     calibration.is_metric ? calibration.velocity_origin_name() : "", finding.reviewer, finding.note});
            }
        }
    }
    sonde::write_csv(path, table);
}

void write_dxf(const Path& path, std::span<const Sheet> sheets) {
    const bool is_metric = std::ranges::all_of(sheets, [](const Sheet& sheet) { return sheet.calibration.is_metric; });
    write_cad(path, is_metric, [&](Cad& cad) {
        // Each source has its own frame, so each gets its own layers.
        for (const Sheet& sheet : sheets) draw_sheet(cad, sheet, sheets.size() > 1 ? sheet.source.name + " " : "");
    });
}

void write_geopackage(const Path& path, std::span<const Sheet> sheets) {
    write_with_gdal(path, "GPKG", {}, [&](GDALDataset& dataset) {
        OGRLayer& lines = add_attribute_layer(dataset, "pipes", wkbLineString25D, path);
        OGRLayer& points = add_attribute_layer(dataset, "crossings", wkbPoint25D, path);
        require_gdal(dataset.StartTransaction() == OGRERR_NONE, path);
        for (const Sheet& sheet : sheets) {
            for (const Finding& finding : sheet.findings) {
                const Polyline top = as_heights(placed(finding, sheet.calibration).top);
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
