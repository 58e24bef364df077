#include "views/paint/lining/report_tables.h"

#include "core/lining/labels.h"
#include "core/lining/lining_settings.h"
#include "views/paint/wording.h"

namespace sonde::lining {
namespace {

using Rows = std::vector<Pages::Row>;

QString tr(const char* text) { return QCoreApplication::translate("report", text); }

QString number(std::optional<double> value, int decimals) { return value ? to_qt(fixed(value, decimals)) : "–"; }

QString centimetres(std::optional<double> metres) {
    return number(metres.transform([](double value) { return 100.0 * value; }), 1);
}

QString place(const Scale& scale, double chainage_m) { return to_qt(scale.spell(chainage_m)); }

std::vector<Pages::Column> section_columns() {
    return {{tr("From"), 1.5},
            {tr("To"), 1.5},
            {tr("Points"), 0.8, true},
            {tr("Least (cm)"), 0.8, true},
            {tr("Mean (cm)"), 0.8, true},
            {tr("Most (cm)"), 0.8, true},
            {tr("Pass rate (%)"), 1.0, true},
            {tr("Verdict"), 1.2}};
}

Pages::Row section_row(const Section& section, const Scale& scale) {
    return {{place(scale, section.from_m), place(scale, section.to_m), QString::number(section.points),
             centimetres(section.least_m), centimetres(section.mean_m), centimetres(section.most_m),
             number(section.pass_percent(), 1), translated(name_of(section.verdict))},
            tint_of(section.verdict)};
}

void add_defects(Pages& pages, const Scale& scale, std::span<const Defect> defects) {
    pages.heading(tr("Defects"), 12);
    if (defects.empty()) return pages.paragraph(tr("None is marked."));
    const auto length = [&](double value) { return scale.is_metric() ? centimetres(value) : number(value, 0); };
    const QString unit = scale.is_metric() ? "cm" : "px";
    Rows rows;
    for (const Defect& defect : defects) {
        const Finding& finding = defect.finding;
        const bool is_open = finding.status == Status::proposed;
        QStringList remarks;
        if (is_open) remarks << tr("to review");
        if (defect.is_inferred) remarks << tr("inferred");
        if (!finding.note.empty()) remarks << to_qt(finding.note);
        rows.push_back(
            {{QString::number(rows.size() + 1), finding.label == thin_label ? tr("thin") : to_qt(finding.label),
              place(scale, defect.from_m), place(scale, defect.to_m), number(defect.to_m - defect.from_m, 1),
              defect.least_thickness ? length(*defect.least_thickness) : "–", centimetres(defect.design_m),
              number(defect.grade, 0), remarks.join("; ")},
             is_open ? tint_of(Verdict::to_review) : Qt::transparent});
    }
    pages.table({{tr("No."), 0.5, true},
                 {tr("Kind"), 0.7},
                 {tr("From"), 1.4},
                 {tr("To"), 1.4},
                 {tr("Length (%1)").arg(scale.unit()), 0.8, true},
                 {tr("Least lining (%1)").arg(unit), 1.1, true},
                 {tr("Design (cm)"), 0.8, true},
                 {tr("Grade"), 0.7, true},
                 {tr("Remarks"), 2.0}},
                rows);
}

void add_arches(Pages& pages, const Sheet& sheet, std::span<const ArchBay> bays) {
    const Scale& scale = sheet.scale;
    pages.heading(tr("Steel arches"), 12);
    if (bays.empty())
        return pages.paragraph(
            tr("Fewer than two are marked, so there is no spacing to check. Dense rebar can hide arches."));
    Rows rows;
    std::vector<double> spacings_m;
    double designed = 0.0;
    for (const ArchBay& bay : bays) {
        if (bay.design_m) designed += (bay.to_m - bay.from_m) / *bay.design_m;
        spacings_m.push_back(bay.to_m - bay.from_m);
        if (bay.is_too_wide)
            rows.push_back({{place(scale, bay.from_m), place(scale, bay.to_m), number(spacings_m.back(), 2),
                             number(bay.design_m, 2), bay.is_reviewed ? tr("too wide") : tr("too wide; to review")},
                            tint_of(bay.is_reviewed ? Verdict::fail : Verdict::to_review)});
    }
    const auto marked = std::ranges::count_if(
        sheet.findings, [](const Finding& one) { return one.label == arch_label && one.status != Status::rejected; });
    pages.paragraph(tr("Arches marked: %1. The median bay is %2 m. ").arg(marked).arg(number(median(spacings_m), 2)) +
                    (designed > 0.0
                         ? tr("The design has about %1. Bays wider than it allows: %2. Dense rebar can hide arches.")
                               .arg(nearest_int(designed))
                               .arg(rows.size())
                         : tr("No design spacing is given.")));
    pages.table(
        {{tr("From")}, {tr("To")}, {tr("Spacing (m)"), 1.0, true}, {tr("Design (m)"), 1.0, true}, {tr("Verdict"), 1.5}},
        rows);
}

void add_conditions(Pages& pages, const Sheet& sheet) {
    const Scale& scale = sheet.scale;
    pages.heading(tr("Stretches that are not fully measured"), 12);
    for (const auto& [condition, name] :
         {std::pair(Condition::unreadable, tr("Unreadable")), std::pair(Condition::unreviewed, tr("Unreviewed")),
          std::pair(Condition::inferred, tr("Inferred, with no visible echo"))}) {
        std::vector<std::pair<double, double>> runs;
        for (const Interval& run : runs_of(sheet, condition))
            runs.emplace_back(std::minmax({scale.chainage_m(run.first), scale.chainage_m(run.end - 1)}));
        std::ranges::sort(runs);
        if (runs.empty()) pages.paragraph(tr("%1: none.").arg(name));
        for (const auto some : runs | std::views::chunk(60)) {
            QStringList spans;
            for (const auto& [from_m, to_m] : some)
                spans << tr("%1 to %2").arg(place(scale, from_m), place(scale, to_m));
            pages.paragraph(QString("%1: %2.").arg(name, spans.join("; ")));
        }
    }
}

}  // namespace

QColor tint_of(Verdict verdict) {
    constexpr std::array<QRgb, 5> tints{0xE6F6EC, 0xFDE4E1, 0xFFF3D6, 0xFFF3D6, 0xF1F3F6};
    return {tints.at(std::to_underlying(verdict))};
}

void add_overview_table(Pages& pages, std::span<const Sheet> sheets, std::span<const Assessment> assessments) {
    Rows rows;
    for (const auto& [sheet, assessment] : std::views::zip(sheets, assessments)) {
        Pages::Row& row = rows.emplace_back(section_row(assessment.whole, sheet.scale));
        if (!sheet.scale.is_metric()) row.cells = QStringList(7, "–") << tr("no scale");
        row.cells.prepend(to_qt(sheet.title()));
        row.cells.append(QString::number(assessment.defects.size()));
    }
    std::vector<Pages::Column> columns = section_columns();
    columns.insert(columns.begin(), {tr("Line"), 1.6});
    columns.push_back({tr("Defects"), 0.9, true});
    pages.table(columns, rows);
}

void add_calibration_tables(Pages& pages, std::span<const Sheet> sheets) {
    Rows lines;
    Rows cores;
    for (const Sheet& sheet : sheets) {
        const Scale& scale = sheet.scale;
        const Calibration& radar = scale.radar;
        const auto if_raw = [&](double value) { return scale.is_picture ? std::nullopt : std::optional(value); };
        const QString distance = scale.ties.empty()  ? "–"
                                 : scale.is_by_marks ? tr("%1 marks").arg(scale.ties.size())
                                 : scale.is_picture  ? tr("picture")
                                                     : tr("%1 m a trace").arg(radar.trace_spacing_m, 0, 'g', 4);
        lines.push_back({{to_qt(sheet.source.name), number(if_raw(1000.0 / radar.period_ns()), 0),
                          number(if_raw(radar.sample_interval_ns * radar.grid.sample.count), 1),
                          number(if_raw(-radar.time_ns(0.0)), 2), number(if_raw(radar.antenna_separation_m), 2),
                          distance, to_qt(scale.describe())}});
        for (const CoreReading& reading : sheet.cores) {
            const auto if_used = [&](double value) {
                return reading.problem.empty() ? std::optional(value) : std::nullopt;
            };
            cores.push_back(
                {{to_qt(sheet.title()),
                  if_used(0.0) ? place(scale, scale.chainage_m(reading.trace)) : to_qt(reading.core.place),
                  centimetres(reading.core.thickness_m), number(if_used(reading.time_ns), 2),
                  number(if_used(reading.velocity_m_per_ns), 4),
                  reading.problem.empty() ? centimetres(sheet.thickness_at(reading.trace)) : tr("not used")}});
        }
    }
    pages.table({{tr("File"), 2.2},
                 {tr("Antenna (MHz)"), 0.9, true},
                 {tr("Window (ns)"), 0.9, true},
                 {tr("Time zero (ns)"), 0.9, true},
                 {tr("Gap (m)"), 0.6, true},
                 {tr("Distance"), 1.2},
                 {tr("Depth"), 3.2}},
                lines);
    if (cores.empty()) return pages.paragraph(tr("No core calibrates the velocity."));
    pages.table({{tr("Core on"), 1.6},
                 {tr("At"), 1.3},
                 {tr("Drilled (cm)"), 1.0, true},
                 {tr("Time (ns)"), 1.0, true},
                 {tr("Velocity (m/ns)"), 1.2, true},
                 {tr("Radar (cm)"), 1.0, true}},
                cores);
}

void add_limits(Pages& pages, const Sheet& sheet) {
    const Settings& settings = sheet.source.settings;
    const auto given = [&](const Setting& which) { return to_qt(settings.text(which)); };
    Rows design;
    for (const DesignRange& range : design_in(settings.text(setting::design)))
        design.push_back(
            {{to_qt(range.from.spell(range.from.metres)), to_qt(range.from.spell(range.to_m)),
              centimetres(range.thickness_m), centimetres(range.invert_m), number(range.arch_spacing_m, 2)}});
    design.push_back({{design.empty() ? tr("Throughout") : tr("Elsewhere"), "",
                       centimetres(settings.find_number(setting::design_thickness_m)), "–",
                       number(settings.find_number(setting::arch_spacing_m), 2)}});
    pages.table({{tr("Design from")},
                 {tr("To")},
                 {tr("Thickness (cm)"), 1.0, true},
                 {tr("Invert (cm)"), 1.0, true},
                 {tr("Arch spacing (m)"), 1.0, true}},
                design);
    pages.paragraph(tr("Check points lie every %1 m. A section of %2 m passes if at least %3% of them reach design and "
                       "no trace is under %4% of design. "
                       "It fails on a void or loose zone of grade %7 or more. It is incomplete if part of it is "
                       "unreadable or has no design. A thin stretch is listed once "
                       "it is %5 m under design. "
                       "Arches may be %6 m further apart than design. A defect has the highest grade whose row it "
                       "meets, or else grade 1.")
                        .arg(given(setting::interval_m), given(setting::section_m), given(setting::pass_rate_percent),
                             given(setting::least_percent), given(setting::least_deficit_m),
                             given(setting::arch_tolerance_m), given(setting::failing_grade)));
    Rows grades;
    for (const GradeRule& rule : grade_rules_in(settings.text(setting::grades)))
        grades.push_back({{rule.label == thin_label ? tr("thin") : to_qt(rule.label), QString::number(rule.grade),
                           QString::number(rule.over_length_m), number(rule.under_percent, 0)}});
    pages.table({{tr("Defect")},
                 {tr("Grade"), 1.0, true},
                 {tr("Longer than (m)"), 1.0, true},
                 {tr("Under % of design"), 1.0, true}},
                grades);
}

void add_results(Pages& pages, const Sheet& sheet, const Assessment& assessment) {
    for (const std::string& remark : assessment.remarks) pages.paragraph(to_qt(remark), tint_of(Verdict::incomplete));
    Rows rows;
    for (const Section& section : assessment.sections) rows.push_back(section_row(section, sheet.scale));
    pages.table(section_columns(), rows);
    add_defects(pages, sheet.scale, assessment.defects);
    if (sheet.scale.is_metric()) add_arches(pages, sheet, assessment.bays);
    add_conditions(pages, sheet);
}

}  // namespace sonde::lining
