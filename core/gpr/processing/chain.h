#pragma once

#include <cstdint>

#include "core/base/progress.h"
#include "core/gpr/calibration.h"

namespace sonde {

enum class Sampling : std::uint8_t {
    native,   // As recorded.
    compact,  // Thinned to about eight samples a period and twelve traces a wavelength, which loses no echo.
};

// A survey after the chain. The three volumes share one grid, which starts at time zero.
struct Processed {
    Calibration calibration;
    Volume cleaned;
    Volume migrated;  // Empty when migration is off or the data has no scale.
    Volume envelope;  // Of the migrated volume, else of the cleaned one.

    [[nodiscard]] const Volume& best() const { return migrated.empty() ? cleaned : migrated; }
};

// Dewow, time zero, band-pass, background removal, gain, migration and envelope.
// Adds the focusing velocity to `facts` when it is first needed. `name` is for messages.
[[nodiscard]] Processed process(const Volume& raw, SurveyFacts& facts, const Settings& settings, Sampling sampling,
                                const std::string& name, const Progress& progress = {});

// For data without a scale. A picture has been processed by whoever saved it, so it only loses its mean.
[[nodiscard]] Processed process_unscaled(const Volume& raw, const SurveyFacts& facts);

// Whether `process` would have to look at the samples before the source can be calibrated.
[[nodiscard]] bool needs_focusing(const SurveyFacts& facts, const Settings& settings, const std::string& name);

}  // namespace sonde
