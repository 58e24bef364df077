#include "views/paint/lining/report.h"

#include <QDate>
#include <set>

#include "core/gpr/radar_source.h"
#include "core/lining/labels.h"
#include "core/lining/lining_settings.h"
#include "views/paint/lining/charts.h"
#include "views/paint/lining/echogram.h"
#include "views/paint/lining/overlay.h"
#include "views/paint/lining/report_tables.h"
#include "views/paint/wording.h"

namespace sonde::lining {
namespace {

QString tr(const char* text) { return QCoreApplication::translate("report", text); }

// Chainage rises to the right, whichever way the line was run.
Range rising(const Scale& scale, double one_trace, double other_trace) {
    return scale.chainage_m(one_trace) <= scale.chainage_m(other_trace) ? Range{one_trace, other_trace}
                                                                        : Range{other_trace, one_trace};
}

void add_summary(Pages& pages, std::span<const Sheet> sheets, std::span<const Assessment> assessments,
                 std::span<const Gauge> gauges) {
    std::ptrdiff_t unreviewed = 0;
    std::set<std::string> reviewers;
    std::set<std::string> models;
    std::vector<GaugedLine> lines;
    for (const auto& [sheet, gauge] : std::views::zip(sheets, gauges)) {
        lines.push_back({&sheet, &gauge});
        unreviewed +=
            sheet.findings.empty() ? 1 : std::ranges::count(sheet.findings, Status::proposed, &Finding::status);
        for (const Finding& finding : sheet.findings) {
            if (!finding.reviewer.empty()) reviewers.insert(finding.reviewer);
            if (!finding.model.empty()) models.insert(finding.model);
        }
    }
    if (const std::string client = sheets.front().source.settings.text(setting::client); !client.empty())
        pages.paragraph(tr("For %1").arg(to_qt(client)));
    pages.paragraph(tr("Made on %1 with Sonde %2. Proposed by model: %3. Reviewed by: %4.")
                        .arg(QDate::currentDate().toString(Qt::ISODate), SONDE_VERSION,
                             models.empty() ? tr("none") : to_qt(joined(models)),
                             reviewers.empty() ? tr("nobody") : to_qt(joined(reviewers))));
    if (unreviewed > 0)
        pages.paragraph(tr("Draft. Stretches and findings still to review: %1. Their sections have no verdict yet, and "
                           "pass rates are provisional.")
                            .arg(unreviewed),
                        tint_of(Verdict::to_review));
    pages.heading(tr("Thickness against design"));
    add_overview_table(pages, sheets, assessments);
    if (const RingPlan plan(lines); !plan.rows().empty()) {
        pages.figure(std::min(50.0 + 24.0 * plan.rows().size(), 400.0), [&](QPainter& painter, const QRectF& frame) {
            plan.paint(painter, plan.whole(plot_area(frame)), theme_palette(false));
        });
    }
    pages.heading(tr("Signatures"));
    pages.table({{tr("Role")}, {tr("Name"), 2.0}, {tr("Signature"), 2.0}, {tr("Date")}},
                {{{tr("Tester")}}, {{tr("Project lead")}}, {{tr("Reviewer")}}, {{tr("Approver")}}}, 36.0);
}

void add_method(Pages& pages, std::span<const Sheet> sheets) {
    pages.heading(tr("Radar settings and calibration"));
    add_calibration_tables(pages, sheets);
    // Lines nearly always share their limits, which are then printed once.
    std::map<std::string, std::vector<const Sheet*>> by_limits;
    for (const Sheet& sheet : sheets) {
        const auto value_of = [&](const Setting* which) { return "|" + sheet.source.settings.text(*which); };
        by_limits[joined(all_in({setting::designed, setting::reporting}) | std::views::transform(value_of))].push_back(
            &sheet);
    }
    for (const std::vector<const Sheet*>& alike : by_limits | std::views::values) {
        pages.heading(tr("Design, limits and grades"));
        if (by_limits.size() > 1)
            pages.paragraph(
                to_qt(joined(alike | std::views::transform([](const Sheet* sheet) { return sheet->source.name; }))));
        add_limits(pages, *alike.front());
    }
}

void add_charts(Pages& pages, const Sheet& sheet, const Gauge& gauge) {
    constexpr double longest_m = 250.0;
    const Scale& scale = sheet.scale;
    const Range whole = rising(scale, scale.area.left - 0.5, scale.area.right + 0.5);
    const int parts = scale.is_metric() ? std::clamp(ceil_int(scale.along(scale.area.right) / longest_m), 1, 100) : 1;
    for (int part = 0; part < parts; ++part) {
        pages.figure(175.0, [&](QPainter& painter, const QRectF& frame) {
            const Plot plot{plot_area(frame),
                            {whole.at(1.0 * part / parts), whole.at((part + 1.0) / parts)},
                            thickness_range(gauge)};
            paint_thickness(painter, scale, gauge, plot,
                            tr("Thickness; design is blue, and inferred stretches are dotted"), theme_palette(false));
        });
    }
}

// Neighbouring defects share a picture.
void add_radargrams(Pages& pages, const Sheet& sheet, const Gauge& gauge, std::span<const Defect> defects,
                    const Progress& progress) {
    if (defects.empty()) return;
    const Scale& scale = sheet.scale;
    Line line = line_of(load_survey({sheet.source}, progress.part(0.0, 0.2)).raw, scale, Depth::working);
    prepare_for_display(line, scale, sheet.source.settings);
    const Echogram echogram(std::move(line));
    const Range all = echogram.whole({}).x;
    const double usual_traces = std::min(all.span(), 400.0 * echogram.line().working.trace.step);
    pages.heading(tr("Marked radargrams"), 12);
    for (std::size_t first = 0, end = 0; first < defects.size(); first = end) {
        progress.part(0.2, 1.0, "Writing the report").report(1.0 * first / defects.size());
        Box span = defects[first].box();
        for (end = first + 1; end < defects.size(); ++end) {
            const Box wider{std::min(span.left, defects[end].box().left), 0.0,
                            std::max(span.right, defects[end].box().right)};
            if (wider.right - wider.left > std::max(usual_traces, span.right - span.left)) break;
            span = wider;
        }
        const double width = std::min(all.span(), std::max(usual_traces, 1.1 * (span.right - span.left)));
        const double from =
            std::max(all.from, std::min(std::midpoint(span.left, span.right) - width / 2.0, all.to - width));
        pages.figure(240.0, [&](QPainter& painter, const QRectF& frame) {
            const Plot plot{plot_area(frame), rising(scale, from, from + width), echogram.whole({}).y};
            painter.drawImage(plot.area,
                              echogram.render(plot, echogram.tone(), 2.0).convertToFormat(QImage::Format_RGB32));
            Captions captions = radargram_captions(scale, plot);
            captions.title =
                end - first > 1 ? tr("Defects %1 to %2").arg(first + 1).arg(end) : tr("Defect %1").arg(end);
            paint_axes(painter, plot, captions, theme_palette(false));
            paint_key(painter, plot, theme_palette(false));
            painter.setClipRect(plot.area);
            paint_curve(painter, scale, gauge, plot);
            for (const Finding& finding : sheet.findings) {
                if (std::holds_alternative<Box>(finding.shape) && finding.status != Status::rejected)
                    paint_box(painter, finding, false, plot);
            }
            paint_calibration(painter, sheet, plot);
            for (std::size_t index = first; index < end; ++index) {
                const QRectF box = on_screen(defects[index].box(), plot);
                // A void often lies on a thin stretch, so their numbers go on opposite sides.
                const bool is_thin = defects[index].finding.label == thin_label;
                paint_tag(painter, {box.center().x() - 7.0, is_thin ? box.top() - 6.0 : box.bottom() + 15.0},
                          QString::number(index + 1), Qt::white);
            }
        });
    }
}

}  // namespace

void write_report(const Path& path, std::span<const Sheet> sheets, const Progress& progress) {
    if (sheets.empty()) throw Error("{}: there is no line to report on.", path);

    const auto assessments = sheets | std::views::transform(assess) | std::ranges::to<std::vector>();
    const std::vector<Gauge> gauges(sheets.begin(), sheets.end());
    const QString tunnel = to_qt(sheets.front().source.settings.text(setting::title));
    const QString title =
        tunnel.isEmpty() ? tr("Lining thickness report") : tr("%1: lining thickness report").arg(tunnel);
    write_document(path, title, [&](Pages& pages) {
        add_summary(pages, sheets, assessments, gauges);
        add_method(pages, sheets);
        for (std::size_t index = 0; index < sheets.size(); ++index) {
            const Sheet& sheet = sheets[index];
            pages.new_page();
            pages.heading(
                to_qt(sheet.scale.position != nullptr ? sheet.title() + ": " + sheet.source.name : sheet.source.name),
                16);
            add_charts(pages, sheet, gauges[index]);
            add_results(pages, sheet, assessments[index]);
            add_radargrams(pages, sheet, gauges[index], assessments[index].defects,
                           progress.step(index, sheets.size()));
        }
    });
}

}  // namespace sonde::lining
