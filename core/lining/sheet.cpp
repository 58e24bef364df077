#include "core/lining/sheet.h"

#include <map>
#include <numeric>
#include <set>

#include "core/gpr/radar_source.h"
#include "core/lining/lining_settings.h"

namespace sonde::lining {
namespace {

CoreReading read_core(const Core& core, const Sheet& sheet) {
    constexpr double least_permittivity = 2.0;
    constexpr double most_permittivity = 30.0;
    const Calibration& radar = sheet.scale.radar;
    CoreReading reading{core, core.trace.value_or(sheet.scale.trace_at_chainage(core.chainage.metres))};
    const Pick pick = pick_at(sheet.profile, reading.trace);
    if (!core.trace && sheet.scale.ties.empty()) {
        reading.problem = "the line has no distance scale";
    } else if (core.position != nullptr && sheet.scale.position != nullptr && core.position != sheet.scale.position) {
        reading.problem = "no line passes it at its place on the ring";
    } else if (!sheet.scale.may_hold(core.chainage)) {
        reading.problem = "it lies on another alignment";
    } else if (!sheet.scale.traces().contains(nearest_int(reading.trace))) {
        reading.problem = "it lies outside the line";
    } else if (!radar.is_metric) {
        reading.problem = "the picture has no known points";
    } else if (!pick.is_readable()) {
        reading.problem = "there is no readable curve at it";
    } else {
        reading.time_ns = radar.time_ns(pick.sample);
        reading.velocity_m_per_ns = 2.0 * std::hypot(core.thickness_m, 0.5 * radar.antenna_separation_m) /
                                    (reading.time_ns + radar.antenna_separation_m / light_m_per_ns);
        const double permittivity = squared(light_m_per_ns / reading.velocity_m_per_ns);
        if (reading.time_ns <= 0.0 || permittivity < least_permittivity || permittivity > most_permittivity)
            reading.problem = std::format("it gives a permittivity of {:.1f}, which no concrete has", permittivity);
    }
    return reading;
}

double mean_of(const std::vector<double>& values) { return std::reduce(values.begin(), values.end()) / values.size(); }

}  // namespace

std::optional<double> Sheet::thickness_at(double trace) const {
    const Pick pick = pick_at(profile, trace);
    return pick.is_readable() ? std::optional(scale.depth(pick.sample)) : std::nullopt;
}

std::string Sheet::title() const { return scale.position != nullptr ? scale.position->title : source.name; }

Sheet sheet_of(Dossier& dossier, const Progress& progress) {
    std::optional<SurveyFacts> facts = remembered_facts(dossier.derived);
    if (!facts) remember(facts.emplace(load_survey(dossier, progress).facts), dossier.derived);
    return {dossier.source, scale_of(*facts, dossier.source.settings, dossier.source.name), dossier.findings,
            profile_of(dossier.findings, facts->header.traces)};
}

void calibrate_on_cores(std::span<Sheet> sheets) {
    // One table of cores may be given to every line, and then each core must be found on exactly one.
    const auto key = [](const Core& core) { return std::tuple(core.place, core.thickness_m, core.position); };
    std::map<std::tuple<std::string, double, const Position*>, std::set<const void*>> lines_passing;
    for (Sheet& sheet : sheets) {
        sheet.cores.clear();
        // Files that overlap at one place on the ring are one line.
        const void* line = sheet.scale.position != nullptr ? static_cast<const void*>(sheet.scale.position) : &sheet;
        for (const Core& core : cores_in(sheet.source.settings.text(setting::cores))) {
            if (sheet.cores.emplace_back(read_core(core, sheet)).problem.empty()) lines_passing[key(core)].insert(line);
        }
    }
    std::vector<double> all;
    std::vector<std::vector<double>> own(sheets.size());
    for (std::size_t index = 0; index < sheets.size(); ++index) {
        std::erase_if(sheets[index].cores, [&](const CoreReading& reading) {
            return !reading.problem.empty() && !lines_passing[key(reading.core)].empty();
        });
        for (CoreReading& reading : sheets[index].cores) {
            if (lines_passing[key(reading.core)].size() > 1)
                reading.problem = "several lines pass it; give it and them a place on the ring";
            if (!reading.problem.empty()) continue;
            own[index].push_back(reading.velocity_m_per_ns);
            // A depth axis has a velocity of its own built in, so a core there says nothing of other lines.
            if (sheets[index].scale.has_times) all.push_back(reading.velocity_m_per_ns);
        }
    }
    for (std::size_t index = 0; index < sheets.size(); ++index) {
        Scale& scale = sheets[index].scale;
        if (!own[index].empty() || (!all.empty() && scale.has_times))
            scale.radar.set_velocity(mean_of(own[index].empty() ? all : own[index]), VelocityOrigin::cores);
    }
}

std::vector<Sheet> sheets_of(std::span<Dossier> dossiers, const Progress& progress) {
    std::vector<Sheet> sheets;
    for (Dossier& dossier : dossiers)
        sheets.push_back(sheet_of(dossier, progress.step(sheets.size(), dossiers.size())));
    calibrate_on_cores(sheets);
    return sheets;
}

}  // namespace sonde::lining
