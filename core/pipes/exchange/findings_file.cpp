#include "core/pipes/exchange/findings_file.h"

#include "core/base/error.h"
#include "core/gpr/formats/radar_files.h"
#include "core/review/entries.h"

namespace sonde::pipes {
namespace {

constexpr int decimals = 4;

void for_each_scale(auto& calibration, const auto& visit) {
    visit("lines", calibration.grid.line.count);
    visit("traces", calibration.grid.trace.count);
    visit("samples", calibration.grid.sample.count);
    visit("period_samples", calibration.period_samples);
    if (!calibration.is_metric) return;
    visit("trace_spacing_m", calibration.trace_spacing_m);
    if (calibration.is_volume()) visit("line_spacing_m", calibration.line_spacing_m);
    visit("sample_interval_ns", calibration.sample_interval_ns);
    visit("time_zero_sample", calibration.time_zero_sample);
    visit("antenna_separation_m", calibration.antenna_separation_m);
    visit("velocity_m_per_ns", calibration.velocity_m_per_ns);
}

Json source_entry(const Sheet& sheet) {
    Json entry = sonde::source_entry(sheet.source, sheet.calibration.unit());
    for_each_scale(sheet.calibration, [&](const char* key, auto value) { entry[key] = value; });
    if (sheet.calibration.is_metric) {
        entry["permittivity"] = rounded(sheet.calibration.permittivity(), decimals);
        entry["velocity_from"] = sheet.calibration.velocity_origin_name();
    }
    return entry;
}

Json finding_entry(const Finding& finding, const Sheet& sheet) {
    const Pipe pipe = placed(finding, sheet.calibration);
    Json entry = sonde::finding_entry(finding, sheet.source, sheet.calibration.unit());
    entry["diameter_m"] = pipe.diameter_m ? Json(*pipe.diameter_m) : Json();
    for (const Point3& point : pipe.top) {
        entry["points"].push_back(
            {rounded(point.x(), decimals), rounded(point.y(), decimals), rounded(point.z(), decimals)});
    }
    if (pipe.box) entry["box"] = {pipe.box->left, pipe.box->top, pipe.box->right, pipe.box->bottom};
    return entry;
}

Sheet sheet_from(const Json& entry, const Path& path) {
    Sheet sheet{.source = {.name = entry.at("path")}, .calibration = {.is_metric = entry.value("unit", "m") == "m"}};
    if (!entry.contains("samples")) return sheet;
    Calibration& scale = sheet.calibration;
    for_each_scale(scale, [&](const char* key, auto& value) { entry.at(key).get_to(value); });
    require_sane_size(path, scale.grid.line.count, scale.grid.trace.count, scale.grid.sample.count);
    if (std::min({scale.trace_spacing_m, scale.line_spacing_m, scale.sample_interval_ns, scale.velocity_m_per_ns}) <=
        0.0) {
        throw Error("{}: the scale of {} is not positive.", path, sheet.source.name);
    }
    if (scale.is_metric) scale.velocity_origin = VelocityOrigin::setting;
    return sheet;
}

Finding finding_in(const Json& entry, const Calibration& calibration, const Path& path) {
    Pipe pipe{.label = entry.value("label", pipe_label), .confidence = entry.value("confidence", 1.0)};
    for (const Json& point : entry.at("points"))
        pipe.top.emplace_back(point.at(0).get<double>(), point.at(1).get<double>(), point.at(2).get<double>());
    if (pipe.top.empty()) throw Error("{}: a finding has no points.", path);
    if (const Json size = entry.value("diameter_m", Json()); !size.is_null()) pipe.diameter_m = size.get<double>();
    if (const auto box = entry.find("box"); box != entry.end())
        pipe.box = Box{box->at(0), box->at(1), box->at(2), box->at(3)};
    Finding finding = finding_from(pipe, calibration);
    finding.type = entry.value("type", "");
    finding.note = entry.value("note", "");
    return finding;
}

}  // namespace

void write_findings_file(const Path& path, std::span<const Sheet> sheets) {
    Json file = empty_findings_file("pipes");
    for (const Sheet& sheet : sheets) {
        file["sources"].push_back(source_entry(sheet));
        for (const Finding& finding : sheet.findings) file["findings"].push_back(finding_entry(finding, sheet));
    }
    write_file(path, to_text(file, 1) + '\n');
}

std::vector<Sheet> read_findings_file(const Path& path) {
    std::vector<Sheet> sheets;
    read_json(path, [&](const Json& file) {
        std::map<std::string, std::size_t> by_name;
        for (const Json& entry : file.at("sources")) {
            sheets.push_back(sheet_from(entry, path));
            by_name[sheets.back().source.name] = sheets.size() - 1;
        }
        for (const Json& entry : file.at("findings")) {
            const auto found = by_name.find(entry.at("source").get<std::string>());
            if (found == by_name.end()) throw Error("{}: a finding names a source that is not listed.", path);
            Sheet& sheet = sheets[found->second];
            if (entry.value("unit", "") == "px") sheet.calibration.is_metric = false;
            if (entry.value("status", "") != "rejected")
                sheet.findings.push_back(finding_in(entry, sheet.calibration, path));
        }
    });
    return sheets;
}

}  // namespace sonde::pipes
