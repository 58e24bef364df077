#include "app/operations/lining/simulation.h"

#include "core/gpr/formats/tiff.h"
#include "core/gpr/measure.h"
#include "core/lining/exchange/findings_file.h"
#include "core/lining/lining_settings.h"
#include "core/lining/simulation/survey.h"

namespace sonde {
namespace {

using namespace lining;

const Setting lines{.name = "lines",
                    .minimum = 1,
                    .maximum = 5,
                    .fallback = "5",
                    .help = "Lines on the ring, from the crown outwards."};
const Setting traces{.name = "traces", .minimum = 64, .maximum = 100'000, .fallback = "800", .help = "Traces a line."};
const Setting antenna_mhz{.name = "antenna_mhz",
                          .unit = "MHz",
                          .minimum = 400,
                          .maximum = 1200,
                          .fallback = "700",
                          .help = "Centre frequency."};
const Setting design_thickness_m{.name = "design_thickness_m",
                                 .unit = "m",
                                 .minimum = 0.25,
                                 .maximum = 0.6,
                                 .fallback = "0.4",
                                 .help = "What the lining was meant to be."};
const Setting roughness{.name = "roughness",
                        .minimum = 0,
                        .maximum = 1,
                        .fallback = "0.2",
                        .help = "The instrument's ringing, noise and uneven coupling. At 0 there is no instrument."};

}  // namespace

SettingList lining_simulation_settings() { return {&lines, &traces, &antenna_mhz, &design_thickness_m, &roughness}; }

std::vector<Path> simulate_tunnel(const Path& folder, std::uint64_t seed, const Settings& settings,
                                  const Progress& progress) {
    constexpr std::array ring_order{2, 1, 3, 0, 4};
    Random random(seed);
    const double permittivity = rounded(random.uniform(6.0, 9.0), 1);
    std::vector<Path> files;
    std::vector<Sheet> sheets;
    for (const int place : std::span(ring_order).first(nearest_int(settings.number(lines)))) {
        const SimulatedLine line = simulate_line({.seed = random.seed(),
                                                  .traces = nearest_int(settings.number(traces)),
                                                  .antenna_mhz = settings.number(antenna_mhz),
                                                  .design_m = settings.number(design_thickness_m),
                                                  .permittivity = permittivity},
                                                 progress.step(files.size(), settings.number(lines)));
        const Radargram radargram =
            settings.number(roughness) > 0.0 ? as_recorded(line, settings.number(roughness), random) : line.radargram;
        const Source source{.id = std::ssize(sheets) + 1,
                            .name = std::format("simulated-{}-{}.tif", positions.at(place).name, seed),
                            .settings = Settings().set(lining::setting::design_thickness_m, line.design_m)};
        const Scale scale = scale_of(measure(radargram), source.settings, source.name);
        Json description = tiff_description(scale.radar.grid, scale.radar);
        description["simulated"] = true;
        write_tiff(files.emplace_back(folder / source.name), radargram.samples, description);

        std::vector<Finding> truth = truth_of(line, scale.radar);
        for (FindingId id = source.id * 100'000; Finding& finding : truth) finding.id = ++id;
        sheets.push_back({source, scale, truth, profile_of(truth, radargram.header.traces)});
    }
    write_findings_file(files.emplace_back(folder / std::format("simulated-tunnel-{}.truth.json", seed)), sheets, true);
    return files;
}

}  // namespace sonde
