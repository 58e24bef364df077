#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sonde::lining {

// A place along the tunnel, as in DK123+456.7, or a plain distance.
struct Chainage {
    double metres = 0.0;
    std::optional<std::string> prefix;  // The alignment's name as typed, perhaps empty. None for a plain distance.

    // Another place, written in the same way.
    [[nodiscard]] std::string spell(double other_m, int decimals = 1) const;
};

// Reads DK123+456.7, 12k345m or a number of metres, with a decimal point or comma. Anything else is an Error.
[[nodiscard]] Chainage parse_chainage(std::string_view text);

}  // namespace sonde::lining
