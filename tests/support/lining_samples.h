#pragma once

#include "core/lining/sheet.h"

#include "core/review/verdicts.h"

namespace sonde::testing {

// A line of 1,001 traces at 2 cm and 0.1 m/ns, without a gap, in which a sample is 5 mm deep. Its one accepted stretch
// has the thickness that the function gives for each trace. `settings` are KEY=VALUE words.
[[nodiscard]] Dossier lining_dossier(
    const std::vector<std::string>& settings, const std::function<double(int)>& thickness_m = [](int) { return 0.4; });

[[nodiscard]] lining::Sheet sheet_from(Dossier dossier);

// Applies the changes, as a project would.
void apply(std::vector<Finding>& findings, std::span<const Change<Finding>> changes);

// How the shipped model does on a full-wave scene of the shared data, given its permittivity, spacing and antenna.
struct LiningSceneMeasure {
    double mean_error_m = 0.0;
    int missed_thin = 0;  // Of the stretches more than 3 cm under design and longer than 0.5 m.
    int false_thin = 0;
    int voids = 0;
    int found_voids = 0;  // With both ends within 0.3 m.
    int false_voids = 0;
    Tally arches;
};

[[nodiscard]] LiningSceneMeasure measure_lining_scene(const std::string& name);

// The score on the twelve real tunnel scans that the shipped model never saw.
[[nodiscard]] Json measure_tunnel_scans();

}  // namespace sonde::testing
