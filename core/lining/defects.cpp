#include "core/lining/defects.h"

#include "core/lining/labels.h"
#include "core/lining/lining_settings.h"
#include "core/review/horizons.h"

namespace sonde::lining {
namespace {

constexpr FindingId ids_per_source = 1'000'000'000;
// Shorter runs and breaks are below what an antenna's footprint resolves.
constexpr double shortest_run_m = 0.2;
constexpr double bridged_m = 0.1;

Defect measured(const Finding& finding, const Sheet& sheet, const Design& design) {
    Defect defect{finding};
    const Scale& scale = sheet.scale;
    std::tie(defect.from_m, defect.to_m) =
        std::minmax({scale.chainage_m(defect.box().left), scale.chainage_m(defect.box().right)});
    const Interval traces = traces_of(finding.shape);
    std::optional<double> least_share;
    for (int trace = traces.first; trace < traces.end; ++trace) {
        const std::optional<double> thickness = sheet.thickness_at(trace);
        const std::optional<double> design_m = design.at(scale.chainage_m(trace)).thickness_m;
        if (!thickness || (least_share && *thickness / design_m.value_or(1.0) >= *least_share)) continue;
        least_share = *thickness / design_m.value_or(1.0);
        defect.least_thickness = thickness;
        defect.design_m = design_m;
        defect.is_inferred = sheet.profile[trace].is_inferred;
    }
    return defect;
}

int grade_of(const Defect& defect, std::span<const GradeRule> rules) {
    int grade = 1;
    for (const GradeRule& rule : rules) {
        const bool is_thin_enough =
            !rule.under_percent || (defect.least_thickness && defect.design_m &&
                                    100.0 * *defect.least_thickness < *rule.under_percent * *defect.design_m);
        if (rule.label == defect.finding.label && defect.to_m - defect.from_m > rule.over_length_m && is_thin_enough)
            grade = std::max(grade, rule.grade);
    }
    return grade;
}

}  // namespace

std::vector<Finding> thin_stretches(const Sheet& sheet, const Design& design) {
    const Scale& scale = sheet.scale;
    if (!scale.is_metric()) return {};
    const int count = static_cast<int>(sheet.profile.size());
    std::vector<float> designs_m(count);
    std::vector<float> deficits_m(count);
    std::vector<float> confidences(count);
    for (const Finding& finding : sheet.findings) {
        if (horizon_of(finding) == nullptr) continue;
        const Interval traces = traces_of(finding.shape);
        for (int trace = traces.first; trace < std::min(count, traces.end); ++trace) {
            designs_m[trace] = design.at(scale.chainage_m(trace)).thickness_m.value_or(0.0);
            deficits_m[trace] = designs_m[trace] - sheet.thickness_at(trace).value_or(designs_m[trace]);
            confidences[trace] = finding.confidence;
        }
    }
    const double least_deficit_m = sheet.source.settings.number(setting::least_deficit_m);
    std::vector<Finding> stretches;
    for (const Interval& run : intervals_where(
             count, [&](int trace) { return deficits_m[trace] > 0.0F && designs_m[trace] > 0.0F; },
             floor_int(bridged_m / scale.radar.trace_spacing_m))) {
        const auto within = [&](const auto& values) { return std::span(values).subspan(run.first, run.size()); };
        const auto worst = std::ranges::max_element(within(deficits_m)) - within(deficits_m).begin() + run.first;
        if (deficits_m[worst] < least_deficit_m || scale.along(run.end) - scale.along(run.first) < shortest_run_m)
            continue;
        const bool is_open =
            std::ranges::contains(within(sheet.profile), std::optional(Status::proposed), &Pick::status);
        stretches.push_back({.id = ids_per_source * sheet.source.id + run.first,
                             .source = sheet.source.id,
                             .label = thin_label,
                             .confidence = confidences[worst],
                             .status = is_open ? Status::proposed : Status::accepted,
                             .shape = Box{1.0 * run.first, sheet.profile[worst].sample, run.end - 1.0,
                                          scale.sample_at(designs_m[worst])}});
    }
    return stretches;
}

std::vector<Defect> defects_of(const Sheet& sheet, const Design& design) {
    std::vector<Defect> defects;
    for (const Finding& finding : thin_stretches(sheet, design)) defects.push_back(measured(finding, sheet, design));
    for (const Finding& finding : sheet.findings) {
        if (finding.status != Status::rejected && (finding.label == void_label || finding.label == loose_label))
            defects.push_back(measured(finding, sheet, design));
    }
    const std::vector<GradeRule> rules = grade_rules_in(sheet.source.settings.text(setting::grades));
    for (Defect& defect : defects) {
        if (sheet.scale.is_metric()) defect.grade = grade_of(defect, rules);
    }
    std::ranges::stable_sort(defects, {}, &Defect::from_m);
    return defects;
}

std::vector<ArchBay> arch_bays(const Sheet& sheet, const Design& design) {
    std::vector<std::pair<double, Status>> arches;
    for (const Finding& finding : sheet.findings) {
        if (finding.label != arch_label || finding.status == Status::rejected) continue;
        const Box& box = std::get<Box>(finding.shape);
        arches.emplace_back(sheet.scale.chainage_m(std::midpoint(box.left, box.right)), finding.status);
    }
    if (!sheet.scale.is_metric()) return {};
    const auto [first_m, last_m] = sheet.scale.extent_m();
    std::ranges::sort(arches);
    arches.emplace(arches.begin(), first_m, Status::accepted);
    arches.emplace_back(last_m, Status::accepted);
    const double tolerance_m = sheet.source.settings.number(setting::arch_tolerance_m);
    const bool is_detected = !sheet.findings.empty();
    std::vector<ArchBay> bays;
    for (const auto& [one, next] : arches | std::views::pairwise) {
        // A bay that reaches into a stretch without arches has no design.
        std::optional<double> design_m = design.at(std::midpoint(one.first, next.first)).arch_spacing_m;
        if (!design.at(one.first).arch_spacing_m || !design.at(next.first).arch_spacing_m) design_m.reset();
        const bool is_too_wide = design_m && next.first - one.first > *design_m + tolerance_m;
        const bool is_open_ended = &one == &arches.front() || &next == &arches.back();
        if (is_too_wide || !is_open_ended)
            bays.push_back({one.first, next.first, design_m, is_too_wide,
                            is_detected && one.second == Status::accepted && next.second == Status::accepted});
    }
    return bays;
}

}  // namespace sonde::lining
