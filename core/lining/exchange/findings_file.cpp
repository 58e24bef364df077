#include "core/lining/exchange/findings_file.h"

#include "core/base/error.h"
#include "core/lining/assessment.h"
#include "core/lining/labels.h"
#include "core/lining/line.h"
#include "core/review/entries.h"
#include "core/review/horizons.h"

namespace sonde::lining {
namespace {

constexpr int decimals = 4;

void for_each_scale(auto& scale, const auto& visit) {
    visit("first_trace", scale.area.left);
    visit("sample_interval_ns", scale.radar.sample_interval_ns);
    visit("time_zero_sample", scale.radar.time_zero_sample);
    visit("antenna_separation_m", scale.radar.antenna_separation_m);
    visit("velocity_m_per_ns", scale.radar.velocity_m_per_ns);
}

Json line_entry(const Sheet& sheet, const Design& design) {
    const Scale& scale = sheet.scale;
    Json entry = source_entry(sheet.source, scale.unit());
    entry["traces"] = scale.radar.grid.trace.count;
    entry["samples"] = scale.radar.grid.sample.count;
    entry["remarks"] = remarks_on(sheet, design);
    if (scale.is_picture) entry["plot_area"] = {scale.area.left, scale.area.top, scale.area.right, scale.area.bottom};
    if (scale.position != nullptr) entry["position"] = scale.position->name;
    if (!scale.is_metric()) return entry;
    for_each_scale(scale, [&](const char* key, double value) { entry[key] = value; });
    for (const Mark& tie : scale.ties) entry["chainage_m_by_trace"].push_back({tie.trace, tie.chainage.metres});
    entry["start_chainage"] = scale.spell(scale.chainage_m(scale.area.left), 2);
    entry["velocity_from"] = scale.radar.velocity_origin_name();
    if (!scale.has_times) return entry;
    entry["permittivity"] = rounded(scale.radar.permittivity(), decimals);
    entry["antenna_separation_assumed"] = scale.is_gap_assumed;
    return entry;
}

Json place(const Scale& scale, double trace, double sample) {
    return {rounded(scale.along(trace), decimals), rounded(scale.depth(sample), decimals)};
}

Json curve_entry(const Finding& whole, const Sheet& sheet) {
    const Scale& scale = sheet.scale;
    Json entry = finding_entry(whole, sheet.source, scale.unit());
    Json& points = entry["points"] = Json::array();
    for (int trace = 0; trace < std::ssize(sheet.profile); ++trace) {
        if (sheet.profile[trace].status) points.push_back(place(scale, trace, sheet.profile[trace].sample));
    }
    Json& keypoints = entry["keypoints"] = Json::array();
    const Axis columns = working_grid(scale).trace;
    for (int first = 0; first < columns.count; first += strip_columns) {
        const double trace = columns.clamp(columns.at(first + 0.5 * (strip_columns - 1)));
        if (const Pick pick = pick_at(sheet.profile, trace); pick.status)
            keypoints.push_back(place(scale, trace, pick.sample));
    }
    const auto ends = [&](const Interval& run) {
        return Json{rounded(scale.along(run.first), decimals), rounded(scale.along(run.end - 1), decimals)};
    };
    for (const auto& [key, condition] :
         {std::pair("inferred", Condition::inferred), std::pair("unreadable", Condition::unreadable),
          std::pair("unreviewed", Condition::unreviewed)})
        entry[key] = runs_of(sheet, condition) | std::views::transform(ends) | std::ranges::to<Json::array_t>();
    for (const Finding& stretch : sheet.findings) {
        if (horizon_of(stretch) == nullptr) continue;
        entry["stretches"].push_back({{"along", ends(traces_of(stretch.shape))},
                                      {"confidence", stretch.confidence},
                                      {"status", name_of(stretch.status)},
                                      {"note", stretch.note}});
    }
    return entry;
}

Json box_entry(const Finding& finding, const Sheet& sheet) {
    const Box& box = std::get<Box>(finding.shape);
    Json entry = finding_entry(finding, sheet.source, sheet.scale.unit());
    const Json last = place(sheet.scale, box.right, box.bottom);
    entry["box"] = place(sheet.scale, box.left, box.top);
    entry["box"].insert(entry["box"].end(), last.begin(), last.end());
    return entry;
}

Json defect_entry(const Defect& defect, const Sheet& sheet) {
    Json entry = box_entry(defect.finding, sheet);
    entry["inferred"] = defect.is_inferred;
    if (!defect.grade) return entry;
    entry["chainage"] = Json::array({sheet.scale.spell(defect.from_m, 2), sheet.scale.spell(defect.to_m, 2)});
    entry["grade"] = *defect.grade;
    if (defect.least_thickness) entry["least_thickness_m"] = rounded(*defect.least_thickness, decimals);
    if (defect.design_m) entry["design_thickness_m"] = *defect.design_m;
    return entry;
}

Scale scale_from(const Json& entry, const Path& path) {
    Scale scale;
    for_each_scale(scale, [&](const char* key, double& value) { value = entry.at(key); });
    std::string marks;
    for (const Json& tie : entry.at("chainage_m_by_trace"))
        marks += std::format("{:f} {:.9f};", tie.at(0).get<double>(), tie.at(1).get<double>());
    scale.ties = marks_in(marks);
    if (scale.ties.size() < 2 || std::min(scale.radar.sample_interval_ns, scale.radar.velocity_m_per_ns) <= 0.0)
        throw Error("{}: the scale of a source is damaged.", path);
    scale.radar.velocity_origin = VelocityOrigin::setting;
    return scale;
}

Outline outline_from(const Json& entry) {
    Outline outline{.label = entry.at("label"), .note = entry.value("note", "")};
    if (outline.label != lining_label) {
        const std::array<double, 4> box = entry.at("box");
        outline.points = {{box[0], box[1]}, {box[2], box[3]}};
        return outline;
    }
    for (const Json& point : entry.at("points"))
        outline.points.emplace_back(point.at(0).get<double>(), point.at(1).get<double>());
    outline.inferred = entry.value("inferred", outline.inferred);
    outline.unreadable = entry.value("unreadable", outline.unreadable);
    return outline;
}

}  // namespace

void write_findings_file(const Path& path, std::span<const Sheet> sheets, bool with_unreviewed) {
    Json file = empty_findings_file("lining");
    for (const Sheet& sheet : sheets) {
        const Design design(sheet);
        file["sources"].push_back(line_entry(sheet, design));
        Json& findings = file["findings"];
        if (const std::optional<Finding> whole = whole_horizon(sheet.findings))
            findings.push_back(curve_entry(*whole, sheet));
        for (const Defect& defect : defects_of(sheet, design)) {
            if (with_unreviewed || defect.finding.status == Status::accepted)
                findings.push_back(defect_entry(defect, sheet));
        }
        for (const Finding& finding : sheet.findings) {
            if (finding.label == arch_label) findings.push_back(box_entry(finding, sheet));
        }
    }
    write_file(path, to_text(file) + '\n');
}

std::vector<Drawing> read_findings(const Json& file, const Path& path) {
    if (file.at("workspace") != "lining") throw Error("{}: these findings are not of a lining.", path);
    std::vector<Drawing> drawings;
    std::map<std::string, std::size_t> by_name;
    for (const Json& entry : file.at("sources")) {
        Drawing& drawing = drawings.emplace_back(entry.at("path").get<std::string>(), entry.value("unit", "m") == "m");
        if (entry.contains("chainage_m_by_trace")) drawing.scale = scale_from(entry, path);
        if (entry.contains("samples")) drawing.picture_size = {entry.at("traces"), entry.at("samples")};
        by_name[drawing.source] = drawings.size() - 1;
    }
    for (const Json& entry : file.at("findings")) {
        const auto found = by_name.find(entry.at("source").get<std::string>());
        if (found == by_name.end()) throw Error("{}: a finding names a source that is not listed.", path);
        Drawing& drawing = drawings[found->second];
        if (entry.value("unit", "") == "px") drawing.is_metric = false;
        drawing.has_unreviewed = drawing.has_unreviewed || entry.value("status", "") == "proposed";
        Outline outline = outline_from(entry);
        if (outline.points.empty()) throw Error("{}: a finding has no points.", path);
        if (entry.value("status", "") != "rejected" || outline.label == lining_label)
            drawing.outlines.push_back(std::move(outline));
    }
    return drawings;
}

}  // namespace sonde::lining
