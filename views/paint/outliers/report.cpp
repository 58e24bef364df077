#include "views/paint/outliers/report.h"

#include <QDate>
#include <QLocale>

#include "core/base/numbers.h"
#include "core/outliers/exchange/exports.h"
#include "core/outliers/outlier_settings.h"
#include "views/paint/outliers/cloud_picture.h"
#include "views/paint/outliers/markers.h"
#include "views/paint/pages.h"
#include "views/paint/wording.h"

namespace sonde::outliers {
namespace {

constexpr double print_ratio = 2.5;
constexpr std::size_t most_listed = 40;
const QColor draft_tint(0xFFF3D6);

QString tr(const char* text) { return QCoreApplication::translate("report", text); }
QString count_text(std::int64_t count) { return QLocale(QLocale::English).toString(count); }
QString status_text(Status status) {
    return tr(std::array{"To review", "Accepted", "Rejected"}.at(std::to_underlying(status)));
}

std::int64_t points_with(std::span<const Finding> findings, Status status) {
    std::int64_t points = 0;
    for (const Finding& finding : findings) points += finding.status == status ? size_of(region_of(finding)) : 0;
    return points;
}

std::vector<Pages::Column> by_status(const QString& first) {
    return {{first, 2.4},
            {status_text(Status::accepted), 1.0, true},
            {status_text(Status::rejected), 1.0, true},
            {status_text(Status::proposed), 1.0, true}};
}

Pages::Row status_row(const QString& name, std::span<const Finding> findings) {
    const std::int64_t open = points_with(findings, Status::proposed);
    return {{name, count_text(points_with(findings, Status::accepted)),
             count_text(points_with(findings, Status::rejected)), count_text(open)},
            open > 0 ? draft_tint : Qt::transparent};
}

void add_groups(Pages& pages, const QString& title, std::span<const Finding> findings,
                const std::function<QString(const Finding&)>& group_of) {
    std::map<QString, std::vector<Finding>> groups;
    for (const Finding& finding : findings) groups[group_of(finding)].push_back(finding);
    std::vector<Pages::Row> rows;
    rows.reserve(groups.size());
    for (const auto& [name, members] : groups) rows.push_back(status_row(name, members));
    if (!rows.empty()) pages.table(by_status(title), rows);
}

void add_summary(Pages& pages, std::span<const Dossier> dossiers) {
    const auto all =
        dossiers | std::views::transform(&Dossier::findings) | std::views::join | std::ranges::to<std::vector>();
    pages.paragraph(tr("Made on %1 with Sonde %2. All counts are of points.")
                        .arg(QDate::currentDate().toString(Qt::ISODate), SONDE_VERSION));
    const auto is_unseen = [](const Dossier& dossier) { return !dossier.source.score && !dossier.source.is_checked; };
    if (const std::int64_t open = points_with(all, Status::proposed); open > 0)
        pages.paragraph(tr("Draft. Points still to review: %1.").arg(count_text(open)), draft_tint);
    if (const auto unseen = std::ranges::count_if(dossiers, is_unseen); unseen > 0)
        pages.paragraph(tr("Draft. Files that have not been searched for outliers: %1.").arg(unseen), draft_tint);
    pages.heading(tr("Outliers"));
    std::vector<Pages::Row> rows;
    for (const Dossier& dossier : dossiers)
        rows.push_back(is_unseen(dossier) && dossier.findings.empty()
                           ? Pages::Row{{to_qt(dossier.source.name), "", "", tr("not searched")}, draft_tint}
                           : status_row(to_qt(dossier.source.name), dossier.findings));
    pages.table(by_status(tr("File")), rows);
    add_groups(pages, tr("Kind"), all,
               [](const Finding& finding) { return capitalised(translated(noise_kind(finding))); });
    if (all.empty()) return;
    pages.heading(tr("Who decided what"));
    add_groups(pages, tr("Person, and who found the points"), all, [](const Finding& finding) {
        const QString person = finding.status == Status::proposed ? tr("Nobody yet") : to_qt(finding.reviewer);
        return finding.model.empty() ? tr("%1: marked or imported").arg(person)
                                     : tr("%1: proposed by %2").arg(person, to_qt(finding.model));
    });
}

void paint_density(QPainter& painter, const OpenCloud& open, const Projection& projection, const Plot& plot) {
    const double cell_m = std::max(plot.x.span() / 150.0, 5.0 * open.survey.spacing.typical);
    QImage image(ceil_int(plot.x.span() / cell_m), ceil_int(-plot.y.span() / cell_m), QImage::Format_RGB32);
    std::vector<int> counts(static_cast<std::size_t>(image.width()) * image.height());
    for (const Place& place : open.cloud.places) {
        const Place seen = projection.to_view * place;
        const QPointF cell((seen.x() - plot.x.from) / cell_m, (plot.y.from - seen.y()) / cell_m);
        if (cell.x() >= 0.0 && cell.y() >= 0.0 && cell.x() < image.width() && cell.y() < image.height())
            ++counts[floor_int(cell.y()) * image.width() + floor_int(cell.x())];
    }
    std::vector<int> filled = counts;
    std::erase(filled, 0);
    const int most = std::max(1, quantile(filled, 0.98));
    const ColourMap& ramp = colour_map(ColourScheme::ember);
    for (int cell = 0; const int count : counts) {
        image.setPixel(cell % image.width(), cell / image.width(),
                       count == 0 ? cloud_ground : ramp[nearest_int(255.0 * std::min(count, most) / most)]);
        ++cell;
    }
    painter.save();
    painter.setClipRect(plot.area);
    painter.drawImage(QRectF(plot.area.topLeft(), QSizeF(image.size()) * cell_m * plot.area.width() / plot.x.span()),
                      image.scaled(image.size() * 6));
    painter.restore();
    paint_key(painter, plot.area, &ramp,
              std::array{Colouring::Key{"0"},
                         Colouring::Key{tr("%1 points/m²")
                                            .arg(QString::number(most / squared(cell_m), 'f',
                                                                 most < 10.0 * squared(cell_m) ? 1 : 0))}});
}

void add_maps(Pages& pages, const OpenCloud& open, std::span<const Finding> findings) {
    const QPalette paper = theme_palette(false);
    const Colouring colouring(open, ColourBy::height);
    const Markers markers = markers_of(open.cloud, findings);
    const auto draw_cloud = [&](QPainter& painter, const Projection& projection, const Plot& plot, Grain grain) {
        painter.drawImage(plot.area, render_cloud(open.survey, colouring, projection, plot, grain, print_ratio));
        paint_markers(painter, plot, projection, markers);
    };
    pages.figure(350.0, [&](QPainter& painter, const QRectF& frame) {
        const Projection plan = Projection::plan(plan_corner(open));
        const QRectF half(frame.topLeft(), QSizeF(frame.width() / 2.0, frame.height()));
        Plot plot = with_equal_scales(plot_of(plot_area(half), plan.of(open.solid)));
        draw_cloud(painter, plan, plot, Grain::surface);
        paint_key(painter, plot.area, colouring.ramp(), colouring.keys());
        paint_axes(painter, plot, plan_captions(open, tr("Outliers and height")), paper);
        plot.area.translate(half.width(), 0.0);
        paint_density(painter, open, plan, plot);
        paint_axes(painter, plot, plan_captions(open, tr("Density")), paper);
    });
    pages.figure(220.0, [&](QPainter& painter, const QRectF& frame) {
        const Projection side = side_view(open);
        const Plot plot = plot_of(plot_area(frame), side.shown(open.survey.tree));
        draw_cloud(painter, side, plot, Grain::dots);
        paint_axes(painter, plot, {tr("All points, from the south"), plan_captions(open, {}).x, tr("Height (m)")},
                   paper);
    });
    pages.paragraph(tr("A green disc is accepted, a grey cross rejected, and a blue diamond still to review."));
}

void add_largest(Pages& pages, std::vector<Finding> findings, const Frame& frame) {
    if (findings.empty()) return;
    std::ranges::stable_sort(findings, std::greater(),
                             [](const Finding& finding) { return size_of(region_of(finding)); });
    pages.heading(findings.size() > most_listed
                      ? tr("The %1 largest of %2 findings; the CSV table has all").arg(most_listed).arg(findings.size())
                      : tr("Findings"));
    std::vector<Pages::Row> rows;
    for (const Finding& finding : findings | std::views::take(most_listed)) {
        const auto middle = [&](int axis) {
            return to_qt(fixed(middle_of(finding)[axis], frame.is_in_degrees && axis < 2 ? 6 : 1));
        };
        rows.push_back({{QString::number(finding.id), capitalised(translated(noise_kind(finding))),
                         count_text(size_of(region_of(finding))), middle(0), middle(1), middle(2),
                         status_text(finding.status), to_qt(finding.reviewer), to_qt(finding.note)}});
    }
    pages.table({{tr("No."), 0.6, true},
                 {tr("Kind"), 1.2},
                 {tr("Points"), 0.8, true},
                 {"x", 1.25, true},
                 {"y", 1.25, true},
                 {"z", 0.85, true},
                 {tr("Verdict"), 1.1},
                 {tr("By"), 1.1},
                 {tr("Note"), 1.8}},
                rows);
}

void add_source(Pages& pages, const Dossier& dossier, const Progress& progress) {
    const OpenCloud open(dossier.source, progress);
    const std::int64_t accepted = points_with(dossier.findings, Status::accepted);
    const std::string method = run_record(dossier.derived).method;
    pages.new_page();
    pages.heading(to_qt(dossier.source.name), 16);
    pages.paragraph(tr("%1, %2 points about %3 m apart. %4.")
                        .arg(to_qt(open.cloud.format), count_text(open.cloud.size()),
                             QString::number(open.survey.spacing.typical, 'g', 2),
                             to_qt(open.cloud.frame.description)));
    pages.paragraph(
        tr("Method: %1. Accepted outliers: %2, or %3% of the points. Already marked as noise in the file: %4.")
            .arg(method.empty() ? tr("none") : to_qt(method), count_text(accepted),
                 to_qt(fixed(100.0 * accepted / std::max(1, open.cloud.size()), 4)),
                 count_text(std::ssize(open.marked))));
    if (open.cloud.size() > 0) add_maps(pages, open, dossier.findings);
    add_largest(pages, dossier.findings, open.cloud.frame);
}

}  // namespace

void write_report(const Path& path, std::span<const Dossier> dossiers, const Progress& progress) {
    if (dossiers.empty()) throw Error("{}: there is no cloud to report on.", path);
    const QString survey = to_qt(dossiers.front().source.settings.text(setting::title));
    write_document(path, survey.isEmpty() ? tr("LiDAR noise report") : tr("%1: LiDAR noise report").arg(survey),
                   [&](Pages& pages) {
                       add_summary(pages, dossiers);
                       for (const auto& [index, dossier] : dossiers | std::views::enumerate)
                           add_source(pages, dossier, progress.step(index, dossiers.size()));
                   });
}

}  // namespace sonde::outliers
