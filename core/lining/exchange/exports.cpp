#include "core/lining/exchange/exports.h"

#include "core/base/cad.h"
#include "core/base/spreadsheet.h"
#include "core/lining/assessment.h"
#include "core/lining/labels.h"

namespace sonde::lining {
namespace {

const char* review_of(Status status) { return status == Status::proposed ? "to review" : "reviewed"; }

std::string position_of(const Scale& scale) {
    return std::string(scale.position != nullptr ? scale.position->name : "");
}

void add_points(Spreadsheet& table, const Sheet& sheet, const Assessment& assessment) {
    const Scale& scale = sheet.scale;
    const auto when = [](bool condition, double value) { return condition ? std::optional(value) : std::nullopt; };
    for (const CheckPoint& point : assessment.points) {
        const std::optional<bool> passes = point.passes();
        const Status status = point.pick.status.value_or(Status::proposed);
        const char* basis = !point.pick.status       ? "none"
                            : !point.thickness       ? "unreadable"
                            : point.pick.is_inferred ? "inferred"
                                                     : "measured";
        const char* verdict = !passes ? ""
                                      : name_of(status == Status::proposed ? Verdict::to_review
                                                : *passes                  ? Verdict::pass
                                                                           : Verdict::fail);
        table.rows.push_back(
            {sheet.source.name, position_of(scale), scale.is_metric() ? scale.spell(point.chainage_m, 2) : "",
             when(scale.is_metric(), point.chainage_m), scale.along(point.trace), point.thickness, scale.unit(),
             point.design_m, when(passes.has_value(), point.thickness.value_or(0.0) - point.design_m.value_or(0.0)),
             verdict, basis, review_of(status),
             when(scale.has_times && point.thickness, scale.radar.time_ns(point.pick.sample)),
             when(scale.has_times, scale.radar.velocity_m_per_ns),
             scale.is_metric() ? scale.radar.velocity_origin_name() : ""});
    }
}

void draw_curve(Cad& cad, const Sheet& sheet, const std::string& prefix,
                const std::function<Point3(double, double)>& place) {
    const auto layer_at = [&](int trace) {
        const Pick& pick = sheet.profile[trace];
        return std::pair(pick.status, pick.is_inferred);
    };
    const Interval traces = sheet.scale.traces();
    for (const auto run : std::views::iota(traces.first, traces.end) | std::views::chunk_by([&](int one, int next) {
                              return layer_at(one) == layer_at(next);
                          })) {
        const Pick& pick = sheet.profile[run.front()];
        if (!pick.status) continue;
        std::vector<Point3> points;
        for (const int trace : run)
            points.push_back(place(trace, pick.is_readable() ? sheet.scale.depth(sheet.profile[trace].sample) : 0.0));
        if (const auto next = sheet.thickness_at(run.back() + 1); next && pick.is_readable())
            points.push_back(place(run.back() + 1, *next));
        const bool is_open = pick.status == Status::proposed;
        if (pick.is_readable()) {
            cad.draw(
                points,
                std::format("{}lining{}{}", prefix, pick.is_inferred ? " inferred" : "", is_open ? " to review" : ""),
                is_open ? Cad::orange : Cad::green);
        } else {
            cad.draw(points, prefix + "unreadable", Cad::red);
        }
    }
}

// Returns the height that it took.
double draw_profile(Cad& cad, const Sheet& sheet, const std::string& prefix, double top) {
    const Scale& scale = sheet.scale;
    const double enlargement = scale.is_metric() ? 10.0 : 1.0;
    const double letters = scale.is_metric() ? 0.3 : 4.0;
    double deepest = 0.0;
    const auto place = [&](double trace, double depth) {
        deepest = std::max(deepest, depth);
        return Point3(scale.is_metric() ? scale.chainage_m(trace) : trace, top - enlargement * depth, 0.0);
    };
    cad.draw(std::array{place(scale.area.left, 0.0), place(scale.area.right, 0.0)}, prefix + "surface", Cad::grey);
    draw_curve(cad, sheet, prefix, place);

    const Design design(sheet);
    const auto design_at = [&](int trace) { return design.at(scale.chainage_m(trace)).thickness_m; };
    for (const auto run :
         std::views::iota(scale.traces().first, scale.traces().end) |
             std::views::chunk_by([&](int one, int next) { return design_at(one) == design_at(next); })) {
        if (const std::optional<double> design_m = design_at(run.front()))
            cad.draw(std::array{place(run.front(), *design_m), place(run.back(), *design_m)}, prefix + "design",
                     Cad::blue);
    }
    std::vector<Finding> boxes = thin_stretches(sheet, design);
    boxes.append_range(sheet.findings);
    for (const Finding& finding : boxes) {
        const Box* box = std::get_if<Box>(&finding.shape);
        if (box == nullptr) continue;
        const double upper = scale.depth(box->top);
        const double lower = scale.depth(box->bottom);
        const bool is_open = finding.status == Status::proposed;
        cad.draw(std::array{place(box->left, upper), place(box->right, upper), place(box->right, lower),
                            place(box->left, lower), place(box->left, upper)},
                 prefix + finding.label + (is_open ? " to review" : ""),
                 is_open                       ? Cad::orange
                 : finding.label == arch_label ? Cad::grey
                                               : Cad::red);
    }

    const Point3 start(std::min(place(scale.area.left, 0.0).x(), place(scale.area.right, 0.0).x()), top, 0.0);
    for (const Section& section : assess(sheet).sections)
        cad.write({section.from_m, top + letters, 0.0}, prefix + "chainage", letters, scale.spell(section.from_m));
    cad.write(start + Point3(0.0, 3.0 * letters, 0.0), prefix + "notes", letters,
              std::format("{}. {}. Thickness is drawn {:g} to 1.", sheet.source.name, scale.describe(), enlargement));
    return enlargement * deepest + 10.0 * letters;
}

}  // namespace

void write_thickness_table(const Path& path, std::span<const Sheet> sheets) {
    std::array<Spreadsheet, 5> tables{
        {{"Thickness",
          {{"source"},
           {"position"},
           {"chainage"},
           {"chainage_m", 3},
           {"along", 3},
           {"thickness", 3},
           {"unit"},
           {"design_m", 3},
           {"difference_m", 3},
           {"verdict"},
           {"basis"},
           {"review"},
           {"time_ns", 3},
           {"velocity_m_per_ns", 5},
           {"velocity_from"}}},
         {"Sections",
          {{"source"},
           {"position"},
           {"from"},
           {"to"},
           {"points", 0},
           {"least_m", 3},
           {"mean_m", 3},
           {"most_m", 3},
           {"pass_percent", 1},
           {"verdict"}}},
         {"Defects",
          {{"source"},
           {"position"},
           {"label"},
           {"from"},
           {"to"},
           {"length", 2},
           {"top", 3},
           {"least_thickness", 3},
           {"unit"},
           {"design_m", 3},
           {"grade", 0},
           {"basis"},
           {"review"},
           {"note"}}},
         {"Arches", {{"source"}, {"position"}, {"from"}, {"to"}, {"spacing_m", 2}, {"design_m", 2}, {"verdict"}}},
         {"Remarks", {{"source"}, {"remark"}}}}};
    auto& [points, sections, defects, arches, remarks] = tables;
    for (const Sheet& sheet : sheets) {
        const Scale& scale = sheet.scale;
        const std::string& name = sheet.source.name;
        const Assessment assessment = assess(sheet);
        add_points(points, sheet, assessment);
        for (const Section& section : assessment.sections) {
            sections.rows.push_back({name, position_of(scale), scale.spell(section.from_m), scale.spell(section.to_m),
                                     section.points, section.least_m, section.mean_m, section.most_m,
                                     section.pass_percent(), name_of(section.verdict)});
        }
        for (const Defect& defect : assessment.defects) {
            defects.rows.push_back(
                {name, position_of(scale), defect.finding.label, scale.spell(defect.from_m, 2),
                 scale.spell(defect.to_m, 2), scale.along(defect.box().right) - scale.along(defect.box().left),
                 scale.depth(defect.box().top), defect.least_thickness, scale.unit(), defect.design_m, defect.grade,
                 defect.is_inferred ? "inferred" : "measured", review_of(defect.finding.status), defect.finding.note});
        }
        for (const ArchBay& bay : assessment.bays) {
            const Verdict verdict = !bay.design_m      ? Verdict::no_design
                                    : !bay.is_reviewed ? Verdict::to_review
                                    : bay.is_too_wide  ? Verdict::fail
                                                       : Verdict::pass;
            arches.rows.push_back({name, position_of(scale), scale.spell(bay.from_m, 2), scale.spell(bay.to_m, 2),
                                   bay.to_m - bay.from_m, bay.design_m, name_of(verdict)});
        }
        remarks.rows.push_back({name, scale.describe()});
        for (const std::string& remark : assessment.remarks) remarks.rows.push_back({name, remark});
    }
    extension_of(path) == ".xlsx" ? write_xlsx(path, tables) : write_csv(path, points);
}

void write_profile_dxf(const Path& path, std::span<const Sheet> sheets) {
    write_cad(path, std::ranges::all_of(sheets, &Scale::is_metric, &Sheet::scale), [&](Cad& cad) {
        double top = 0.0;
        for (const Sheet& sheet : sheets)
            top -= draw_profile(cad, sheet, sheets.size() > 1 ? sheet.source.name + " " : "", top);
    });
}

}  // namespace sonde::lining
