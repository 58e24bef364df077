#pragma once

#include <span>
#include <vector>

#include "core/base/batch.h"
#include "core/gpr/processing/chain.h"
#include "core/review/dossier.h"

namespace sonde {

// With line_spacing_m, single lines given together are one grid. Without it, each file or channel is its own section.
[[nodiscard]] std::vector<Source> radar_sources(std::span<const Path> files, const Settings& settings,
                                                Failures& failures);

// A source's samples as recorded, and what is known about them.
struct LoadedSurvey {
    Volume raw;
    SurveyFacts facts;
};

[[nodiscard]] LoadedSurvey load_survey(const Dossier& dossier, const Progress& progress = {});

[[nodiscard]] std::optional<SurveyFacts> remembered_facts(const Derived& derived);
void remember(const SurveyFacts& facts, Derived& derived);

// Loads and processes with the given settings, and adds what was measured to the dossier.
[[nodiscard]] Processed process_source(Dossier& dossier, const Settings& settings, Sampling sampling,
                                       const Progress& progress = {});

// From what the dossier remembers. The data is read only if that is not enough.
[[nodiscard]] Calibration calibration_of(Dossier& dossier, const Progress& progress = {});

// What `sonde info` says of a radar file.
[[nodiscard]] Json describe_radar_file(const Path& path);

}  // namespace sonde
