#include "core/gpr/radar_source.h"

#include "core/gpr/formats/radar_files.h"
#include "core/gpr/measure.h"
#include "core/gpr/radar_settings.h"

namespace sonde {
namespace {

constexpr const char* facts_key = "facts";

Json or_null(std::optional<double> value) { return value ? Json(*value) : Json(); }

}  // namespace

std::vector<Source> radar_sources(std::span<const Path> files, const Settings& settings, Failures& failures) {
    const bool has_spacing = settings.find_number(setting::line_spacing_m).has_value();
    const std::size_t earlier_failures = failures.texts().size();
    std::vector<Source> sources;
    Source grid{.settings = settings};
    for (const Path& path : files) {
        failures.attempt([&] {
            const RadarFile file = open_radar_file(path);
            const Source whole{.name = path.filename().string(), .files = {fingerprint(path)}, .settings = settings};
            if (has_spacing && file.header.lines == 1) {
                if (!std::ranges::contains(grid.files, whole.files.front())) grid.files.push_back(whole.files.front());
            } else if (has_spacing || file.channels.size() < 2) {
                sources.push_back(whole);
            } else {
                for (int channel = 0; channel < std::ssize(file.channels); ++channel) {
                    Source& part = sources.emplace_back(whole);
                    part.name += std::format(" channel {}", channel + 1);
                    part.channel = channel;
                }
            }
        });
    }
    if (grid.files.empty()) return sources;

    std::ranges::stable_sort(grid.files, natural_less, [](const SourceFile& file) { return file.path.string(); });
    const Path& first = grid.files.front().path;
    grid.name = (grid.files.size() > 1 ? first.parent_path() : first).filename().string();
    failures.attempt([&] {
        if (grid.files.size() > 1 && failures.texts().size() > earlier_failures) {
            throw Error("{}: the grid is left out, because without every line the others would be misplaced.",
                        grid.name);
        }
        sources.push_back(grid);
    });
    return sources;
}

LoadedSurvey load_survey(const Dossier& dossier, const Progress& progress) {
    const Source& source = dossier.source;
    Radargram radargram = read_radargram(verified_paths(source), source.channel, progress.part(0.0, 1.0, "Reading"));
    std::optional<SurveyFacts> known = remembered_facts(dossier.derived);
    SurveyFacts facts = known ? std::move(*known) : measure(radargram);
    return {std::move(radargram.samples), std::move(facts)};
}

std::optional<SurveyFacts> remembered_facts(const Derived& derived) {
    const auto found = derived.find(facts_key);
    return found == derived.end() ? std::nullopt : std::optional(facts_from(Json::parse(found->second)));
}

void remember(const SurveyFacts& facts, Derived& derived) { derived[facts_key] = to_text(to_json(facts)); }

Processed process_source(Dossier& dossier, const Settings& settings, Sampling sampling, const Progress& progress) {
    LoadedSurvey survey = load_survey(dossier, progress.part(0.0, 0.2));
    Processed result =
        process(survey.raw, survey.facts, settings, sampling, dossier.source.name, progress.part(0.2, 1.0));
    remember(survey.facts, dossier.derived);
    return result;
}

Calibration calibration_of(Dossier& dossier, const Progress& progress) {
    const Source& source = dossier.source;
    const std::optional<SurveyFacts> facts = remembered_facts(dossier.derived);
    if (facts && !needs_focusing(*facts, source.settings, source.name)) {
        return calibrate(*facts, source.settings, source.name);
    }
    Settings unmigrated = source.settings;
    return process_source(dossier, unmigrated.set(setting::migration, "off"), Sampling::compact, progress).calibration;
}

Json describe_radar_file(const Path& path) {
    const RadarFile file = open_radar_file(path);
    const RadarHeader& header = file.header;
    if (header.is_picture) {
        static_cast<void>(file.read_samples());  // A picture's header cannot tell that it is cut off.
        return {{"format", header.format},
                {"width", header.traces},
                {"height", header.samples},
                {"bands", file.picture_bands},
                {"bits", file.picture_bits}};
    }
    return {{"format", header.format},
            {"channels", header.lines},
            {"traces", header.traces},
            {"samples", header.samples},
            {"time_window_ns", or_null(header.time_window_ns)},
            {"trace_spacing_m", or_null(header.trace_spacing_m)},
            {"line_spacing_m", or_null(header.line_spacing_m)},
            {"antenna_mhz", or_null(header.antenna_mhz)},
            {"permittivity", or_null(header.permittivity)},
            {"ends_inside_a_trace", file.is_cut_short}};
}

}  // namespace sonde
