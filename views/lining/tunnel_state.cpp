#include "views/lining/tunnel_state.h"

#include "core/lining/labels.h"
#include "core/lining/lining_settings.h"
#include "core/review/horizons.h"

namespace sonde::lining {
namespace {

constexpr double usual_window_columns = 420.0;
constexpr double doubtful_confidence = 0.6;

std::shared_ptr<const ShownLine> prepare(Dossier& dossier, std::shared_ptr<const LoadedSurvey> loaded,
                                         const Progress& progress) {
    if (!loaded) loaded = std::make_shared<LoadedSurvey>(load_survey(dossier, progress.part(0.0, 0.4)));
    remember(loaded->facts, dossier.derived);
    auto shown = std::make_shared<ShownLine>(dossier.source, loaded);
    try {
        const Scale scale = sheets_of({&dossier, 1}).front().scale;
        Line line = line_of(loaded->raw, scale, Depth::whole, progress.part(0.4, 0.9, "Filtering"));
        prepare_for_display(line, scale, dossier.source.settings, progress.part(0.9, 1.0));
        shown->echogram = std::make_unique<Echogram>(std::move(line));
    } catch (const Error& error) {
        shown->problem = translated(error.text());
    }
    return shown;
}

// The thinnest trace of a stretch, among those of the thin runs.
std::optional<int> thinnest_on(const Interval& traces, const Gauge& gauge) {
    std::optional<int> worst;
    const auto share = [&](int trace) { return gauge.thicknesses[trace] / gauge.designs_m[trace]; };
    const auto end_of = [](const Finding& thin) { return traces_of(thin.shape).end; };
    for (auto thin = std::ranges::upper_bound(gauge.thin, traces.first, {}, end_of); thin != gauge.thin.end(); ++thin) {
        const Interval run = traces_of(thin->shape);
        if (run.first >= traces.end) break;
        for (int trace = std::max(run.first, traces.first); trace < std::min(run.end, traces.end); ++trace) {
            if (gauge.designs_m[trace] > 0.0F && (!worst || share(trace) < share(*worst))) worst = trace;
        }
    }
    return worst;
}

// Without the summary, which is too slow to spell for every finding.
Standing rank(const Finding& finding, const Gauge& gauge) {
    const Interval traces = traces_of(finding.shape);
    const double earliness = 1.0 - 1.0 * traces.first / gauge.profile.size();
    Standing standing{capitalised(to_qt(finding.label)), {}, earliness, 1.0 * traces.middle()};
    const Horizon* horizon = horizon_of(finding);
    if (horizon == nullptr) {
        if (finding.label != arch_label)
            standing.urgency = (finding.label == void_label ? 4.0 : 3.0) + finding.confidence;
    } else if (finding.status == Status::rejected) {
        standing.title = TunnelState::tr("Unreadable");
    } else if (const std::optional<int> trace = thinnest_on(traces, gauge)) {
        standing = {
            TunnelState::tr("Too thin"), {}, 6.0 - gauge.thicknesses[*trace] / gauge.designs_m[*trace], 1.0 * *trace};
    } else if (finding.confidence < doubtful_confidence) {
        standing.title =
            horizon->points.front().is_inferred ? TunnelState::tr("Inferred") : TunnelState::tr("Doubtful");
        standing.urgency = 3.0 - finding.confidence;
    } else {
        standing.urgency += 1.0;
    }
    return standing;
}

}  // namespace

TunnelState::TunnelState(Document& document)
    : document_(document),
      follower_(document, all_in({setting::processing, {&setting::marks, &setting::mark_spacing_m, &setting::cores}}),
                prepare, std::bind_front(&TunnelState::adopt, this)) {
    connect(&document, &Document::project_changed, this, &TunnelState::read_project);
    connect(&document, &Document::changed, this, [this] {
        follower_.follow();
        emit changed();
    });
    connect(&document, &Document::selection_changed, this, [this](bool brings_into_view) {
        if (brings_into_view) reveal_selected();
    });
    read_project();
    document.rank_by(
        [this](const Finding& finding) { return urgencies_.contains(finding.id) ? urgencies_.at(finding.id) : 0.0; });
}

void TunnelState::read_project() {
    std::vector<Sheet> sheets;
    // A line that has never been read, or cannot be scaled, is left out. Showing it says why.
    Failures().attempt([&] {
        for (Dossier& dossier : document_.project().dossiers()) {
            if (remembered_facts(dossier.derived)) Failures().attempt([&] { sheets.push_back(sheet_of(dossier)); });
        }
    });
    calibrate_on_cores(sheets);
    std::vector<std::shared_ptr<const Gauge>> gauges;
    urgencies_.clear();
    for (const Sheet& sheet : sheets) {
        const auto old = std::ranges::find(sheets_, sheet.source, &Sheet::source);
        const bool is_same = old != sheets_.end() && old->findings == sheet.findings &&
                             old->scale.radar.velocity_m_per_ns == sheet.scale.radar.velocity_m_per_ns;
        gauges.push_back(is_same ? gauges_[old - sheets_.begin()] : std::make_shared<const Gauge>(sheet));
        for (const Finding& finding : sheet.findings) urgencies_[finding.id] = rank(finding, *gauges.back()).urgency;
    }
    sheets_ = std::move(sheets);
    gauges_ = std::move(gauges);
}

void TunnelState::adopt(const std::shared_ptr<const ShownLine>& before) {
    if (shown()) read_project();
    if (const Current now = current(); now && (!before || !before->echogram)) {
        const double first = now.echogram->whole({}).x.from;
        const double usual = usual_window_columns * now.echogram->line().working.trace.step;
        set_window({first, first + (now.sheet->scale.traces().size() < 2.0 * usual ? 2.0 * usual : usual)});
        destination_ ? centre_on(*destination_) : reveal_selected();
        destination_.reset();
    }
    emit changed();
}

TunnelState::Current TunnelState::current() const {
    if (!shown() || !shown()->echogram) return {};
    const auto found =
        std::ranges::find(sheets_, shown()->source.id, [](const Sheet& sheet) { return sheet.source.id; });
    if (found == sheets_.end()) return {};
    return {&*found, gauges_[found - sheets_.begin()].get(), shown()->echogram.get()};
}

std::vector<GaugedLine> TunnelState::lines() const {
    std::vector<GaugedLine> all;
    for (const auto& [sheet, gauge] : std::views::zip(sheets_, gauges_)) all.push_back({&sheet, gauge.get()});
    return all;
}

Standing TunnelState::standing(const Finding& finding) const {
    const Current now = current();
    if (!now || finding.source != now.sheet->source.id) return {capitalised(to_qt(finding.label))};
    Standing result = rank(finding, *now.gauge);
    const Scale& scale = now.sheet->scale;
    const Interval traces = traces_of(finding.shape);
    const bool is_plain_distance = !scale.ties.empty() && !scale.ties.front().chainage.prefix;
    const QString place = to_qt(scale.spell(scale.chainage_m(result.trace))) + (is_plain_distance ? " m" : "");
    const std::optional<float> least = now.gauge->over(traces.first, traces.end - 1).least;
    if (!scale.is_metric() || finding.label == arch_label) {
        result.summary = tr("At %1").arg(place);
    } else if (horizon_of(finding) != nullptr && least) {
        result.summary = tr("%1, least %2 cm").arg(place).arg(100.0 * *least, 0, 'f', 0);
    } else {
        result.summary =
            tr("%1, %2 m long").arg(place).arg(scale.along(traces.end - 1) - scale.along(traces.first), 0, 'f', 1);
    }
    return result;
}

const std::vector<Finding>* TunnelState::truth() const {
    const auto found = shown() ? truth_.find(shown()->source.id) : truth_.end();
    return found == truth_.end() ? nullptr : &found->second;
}

void TunnelState::reveal_selected() {
    const Finding* finding = document_.selected();
    if (finding == nullptr || !current()) return;
    // A verdict covers the whole stretch, so all of it is brought into view.
    const Interval traces = traces_of(finding->shape);
    if (traces.first >= window_.from && traces.end - 1 <= window_.to) return;
    const double reach = std::max(window_.span(), 1.05 * traces.size()) / 2.0;
    set_window({traces.middle() - reach, traces.middle() + reach});
}

void TunnelState::set_window(Range traces) {
    constexpr double least_traces = 12.0;
    if (!current() || (traces.span() < least_traces && traces.span() < window_.span())) return;
    const Range before = std::exchange(window_, kept_within(traces, current().echogram->whole({}).x));
    if (before != window_) emit window_moved();
}

void TunnelState::go_to(SourceId source, double trace) {
    if (current() && current().sheet->source.id == source) return centre_on(trace);
    destination_ = trace;
    document_.show_source(source);
}

void TunnelState::set_look(const Look& look) {
    look_ = look;
    emit look_changed();
}

void TunnelState::set_truth(std::map<SourceId, std::vector<Finding>> truth) {
    truth_ = std::move(truth);
    emit look_changed();
}

}  // namespace sonde::lining
