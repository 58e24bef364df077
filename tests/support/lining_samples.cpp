#include "tests/support/lining_samples.h"

#include <QTemporaryDir>

#include "app/operations/workspace.h"
#include "core/gpr/radar_source.h"
#include "core/lining/exchange/label_files.h"
#include "core/lining/labels.h"
#include "tests/support/samples.h"

namespace sonde::testing {
namespace {

bool overlaps(const Box& box, const Json& truth) {
    return box.left <= truth["x_end_m"] && box.right >= truth["x_start_m"];
}

int count_false(const std::vector<Box>& boxes, const Json& truths) {
    return std::ranges::count_if(
        boxes, [&](const Box& box) { return std::ranges::none_of(truths, std::bind_front(overlaps, box)); });
}

}  // namespace

Dossier lining_dossier(const std::vector<std::string>& settings, const std::function<double(int)>& thickness_m) {
    constexpr int traces = 1001;
    const Settings given = Settings::parse(settings, workspace_named("lining").about().data_settings());
    Dossier dossier{{.id = 1,
                     .name = "line.dzt",
                     .files = {{"/data/line.dzt"}},
                     .settings = Settings({{"antenna_separation_m", "0"}}).overridden_by(given)}};
    remember({.header = {.traces = traces,
                         .samples = 256,
                         .time_window_ns = 25.6,
                         .trace_spacing_m = 0.02,
                         .permittivity = squared(light_m_per_ns / 0.1)},
              .mark_traces = {100, 300, 500, 900}},
             dossier.derived);
    Horizon curve;
    for (int trace = 0; trace < traces; ++trace) curve.points.push_back({thickness_m(trace) / 0.005});
    dossier.findings = {
        {.id = 1, .source = 1, .label = lining::lining_label, .status = Status::accepted, .shape = curve}};
    return dossier;
}

lining::Sheet sheet_from(Dossier dossier) { return lining::sheets_of({&dossier, 1}).front(); }

void apply(std::vector<Finding>& findings, std::span<const Change<Finding>> changes) {
    static FindingId last_id = 1000;
    for (const auto& [before, after] : changes) {
        if (before) std::erase(findings, *before);
        if (after && findings.emplace_back(*after).id == 0) findings.back().id = ++last_id;
    }
}

LiningSceneMeasure measure_lining_scene(const std::string& name) {
    const QTemporaryDir scratch;
    const Path found = scratch.filePath("found.json").toStdString();
    const Json truth = Json::parse(content_of(shared_data() / "fdtd" / (name + ".truth.json")));
    std::vector<std::string> command{"detect", "lining", shared_data() / "fdtd" / (name + ".out"), "-o", found};
    for (const char* key : {"permittivity", "trace_spacing_m", "antenna_mhz", "design_thickness_m"})
        command.insert(command.end(), {"--set", std::format("{}={}", key, truth[key].dump())});
    output_of(command);

    const std::vector<lining::Outline> outlines = lining::read_drawings(found).at(0).outlines;
    std::map<std::string, std::vector<Box>> boxes;
    for (const lining::Outline& outline : outlines) boxes[outline.label].push_back(outline.box());
    LiningSceneMeasure measure{.false_thin = count_false(boxes[lining::thin_label], truth["under_thick"]),
                               .false_voids = count_false(boxes[lining::void_label], truth["voids"])};
    const std::vector<double> thicknesses_m = truth["thickness_m"];
    for (std::size_t trace = 0; trace < thicknesses_m.size(); ++trace)
        measure.mean_error_m +=
            std::abs(outlines.at(0).points.at(trace).y() - thicknesses_m[trace]) / thicknesses_m.size();
    const auto gap = [](const Json& one, const Json& other) {
        return std::abs(one.get<double>() - other.get<double>());
    };
    for (const Json& thin : truth["under_thick"]) {
        const bool counts = gap(thin["min_thickness_m"], truth["design_thickness_m"]) > 0.03 &&
                            gap(thin["x_start_m"], thin["x_end_m"]) > 0.5;
        if (counts && std::ranges::none_of(boxes[lining::thin_label], std::bind_back(overlaps, thin)))
            ++measure.missed_thin;
    }
    for (const Json& hollow : truth["voids"]) {
        ++measure.voids;
        const auto fits = [&](const Box& box) {
            return std::max(gap(box.left, hollow["x_start_m"]), gap(box.right, hollow["x_end_m"])) <= 0.3;
        };
        if (std::ranges::any_of(boxes[lining::void_label], fits)) ++measure.found_voids;
    }
    for (const Json& arch : truth["arches"]) {
        const auto fits = [&](const Box& box) { return gap(std::midpoint(box.left, box.right), arch["x_m"]) <= 0.15; };
        ++(std::ranges::any_of(boxes[lining::arch_label], fits) ? measure.arches.hits : measure.arches.misses);
    }
    measure.arches.false_alarms = static_cast<double>(boxes[lining::arch_label].size()) - measure.arches.hits;
    return measure;
}

Json measure_tunnel_scans() {
    const QTemporaryDir scratch;
    const Path found = scratch.filePath("found.json").toStdString();
    const Path folder = shared_data() / "lining/tunnel_bae2025";
    std::vector<std::string> command{"detect", "lining", "-o", found};
    for (const Path& file :
         expand_folders(std::array{folder}, [](const Path& path) { return extension_of(path) == ".jpg"; })) {
        const auto is_of = [&](const char* block) { return file.filename().string().starts_with(block); };
        if (std::ranges::any_of(std::array{"S048", "S049", "S065", "S066", "F_LC_S10", "6_"}, is_of))
            command.push_back(file);
    }
    output_of(command);
    return Json::parse(output_of({"score", found, "--truth", folder, "--json"}));
}

}  // namespace sonde::testing
