#include "app/operations/outliers/simulation.h"

#include "core/outliers/exchange/findings_file.h"
#include "core/outliers/exchange/labels.h"
#include "core/outliers/formats/column_writers.h"
#include "core/outliers/run_record.h"
#include "core/outliers/simulation/town.h"
#include "core/review/regions.h"

namespace sonde {
namespace {

using namespace outliers;

const Setting pulses{.name = "pulses",
                     .minimum = 1000,
                     .maximum = 2e7,
                     .fallback = "400000",
                     .help = "About how many pulses are fired. Trees return several points for each."};
const Setting density{
    .name = "pulses_per_m2", .minimum = 0.5, .maximum = 2500, .fallback = "14", .help = "The density of pulses."};

}  // namespace

SettingList outliers_simulation_settings() { return {&pulses, &density}; }

std::vector<Path> simulate_town(const Path& folder, std::uint64_t seed, const Settings& settings,
                                const Progress& progress) {
    LabelledCloud town = simulated_town(seed, settings.number(pulses), settings.number(density));
    std::vector<int> noise;
    for (const auto& [index, kinds] : town.kinds | std::views::enumerate) {
        const auto kind = static_cast<Kind>(std::countr_zero(kinds));
        town.cloud.classes.push_back(asprs_code(SceneClass{kind, 2}));
        if (kind == Kind::outlier) noise.push_back(static_cast<int>(index));
    }
    const Path data = folder / std::format("simulated-town-{}.laz", seed);
    write_columns(data, columns_of(town.cloud), progress.part(0.5, 0.7));

    Dossier truth{{.name = data.filename().string(), .files = {fingerprint(data)}, .is_checked = true}};
    truth.findings = findings_from({.listed = {{Finding{.shape = Region{runs_of(noise)}}}}},
                                   OpenCloud(truth.source, progress.part(0.7, 1.0)));
    for (FindingId id = 1; Finding& finding : truth.findings) finding.id = id++;
    remember({.points = town.cloud.size()}, {}, {}, truth.derived);
    const Path list = Path(data).replace_extension(".truth.json");
    write_findings_file(list, std::array{truth});
    return {data, list};
}

}  // namespace sonde
