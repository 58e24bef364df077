#include "views/paint/lining/echogram.h"

#include "views/paint/wording.h"

namespace sonde::lining {
namespace {

constexpr int thinning = 3;
constexpr double chainage_spacing_px = 90.0;

QString tr(const char* text) { return QCoreApplication::translate("lining", text); }

}  // namespace

Echogram::Echogram(Line line) : line_(std::move(line)), tone_(natural_tone(line_.echoes, false)) {
    constexpr int coarsest_traces = 1000;
    for (const Volume* finer = &line_.echoes; finer->traces() > coarsest_traces; finer = &coarser_.back()) {
        const Grid grid = finer->grid;
        coarser_.push_back(
            resampled(*finer, {grid.line, grid.trace.with_step(thinning * grid.trace.step), grid.sample}));
    }
    // A picture has been given its contrast already.
    if (line_.is_picture)
        std::tie(tone_.low, tone_.high) =
            std::pair(std::ranges::min(line_.echoes.values), std::ranges::max(line_.echoes.values));
}

Plot Echogram::whole(const QRectF& area) const {
    const Grid& grid = line_.echoes.grid;
    return {area, {grid.trace.origin - 0.5, grid.trace.last() + 0.5}, {grid.sample.origin, grid.sample.last()}};
}

QImage Echogram::render(const Plot& plot, const Tone& tone, double pixel_ratio) const {
    const Volume* volume = &line_.echoes;
    for (const Volume& level : coarser_) {
        if (std::abs(plot.x.span()) / level.grid.trace.step >= plot.area.width()) volume = &level;
    }
    return render_slice(*volume, {}, {}, plot, tone, pixel_ratio);
}

std::vector<Tick> chainage_ticks(const Scale& scale, const Range& traces, double length_px) {
    const Range metres{scale.chainage_m(traces.from), scale.chainage_m(traces.to)};
    std::vector<Tick> ticks = round_ticks(metres, length_px, chainage_spacing_px);
    const double step_m = ticks.size() > 1 ? ticks[1].at - ticks[0].at : 0.1;
    for (Tick& tick : ticks)
        tick = {scale.trace_at_chainage(tick.at), to_qt(scale.spell(tick.at, step_m > 0.99    ? 0
                                                                             : step_m > 0.099 ? 1
                                                                                              : 2))};
    return ticks;
}

Captions radargram_captions(const Scale& scale, const Plot& plot) {
    Captions captions{{}, scale.is_picture ? tr("Column") : tr("Trace"), scale.is_picture ? tr("Row") : tr("Sample")};
    if (!scale.ties.empty()) {
        captions.x = scale.ties.front().chainage.prefix ? tr("Chainage") : tr("Distance (m)");
        captions.x_ticks = chainage_ticks(scale, plot.x, plot.area.width());
    }
    const Calibration& radar = scale.radar;
    if (!radar.is_metric) return captions;
    const bool has_depth = scale.has_depth();
    const auto down = [&](double sample) {
        return has_depth ? std::max(0.0, radar.depth(sample)) : radar.time_ns(sample);
    };
    captions.y = has_depth ? tr("Depth (m)") : tr("Time (ns)");
    captions.y_ticks = round_ticks({down(plot.y.from), down(plot.y.to)}, plot.area.height(), 28.0);
    for (Tick& tick : *captions.y_ticks)
        tick.at = std::max(plot.y.from, has_depth ? radar.sample_at_depth(tick.at) : radar.sample_at_time(tick.at));
    return captions;
}

}  // namespace sonde::lining
