#include "core/lining/chainage.h"

#include <regex>

#include "core/base/error.h"
#include "core/base/numbers.h"

namespace sonde::lining {

std::string Chainage::spell(double other_m, int decimals) const {
    // Rounded before it is split, so that 999.96 m becomes the next kilometre.
    const double place_m = rounded(other_m, decimals);
    if (!prefix || place_m < 0.0) return std::format("{:.{}f}", place_m, decimals);
    const double kilometres = std::floor(place_m / 1000.0);
    return std::format("{}{:.0f}+{:0{}.{}f}", *prefix, kilometres, place_m - 1000.0 * kilometres,
                       decimals > 0 ? 4 + decimals : 3, decimals);
}

Chainage parse_chainage(std::string_view text) {
    constexpr std::size_t limit_letters = 40;
    constexpr double limit_m = 1e7;
    static const std::regex stationed(R"(([A-Za-z0-9]*[A-Za-z])??([0-9]+)(?:\+|＋|[kK])([0-9]{1,3}(?:[.,][0-9]*)?)m?)");
    static const std::regex plain(R"((-?[0-9]+(?:[.,][0-9]*)?)m?)");
    std::string word(text.substr(0, limit_letters));
    std::erase(word, ' ');
    if (static const std::regex grouped("[1-9][0-9]{0,2},[0-9]{3}m?"); std::regex_match(word, grouped))
        throw Error("'{}' could be a decimal or thousands. Write it without a thousands mark, or with fewer decimals.",
                    text);
    std::optional<Chainage> result;
    if (std::smatch parts; std::regex_match(word, parts, stationed)) {
        result = {1000.0 * parse_number(parts.str(2)).value_or(limit_m) + parse_number(parts.str(3)).value_or(limit_m),
                  parts.str(1)};
    } else if (std::regex_match(word, parts, plain)) {
        result = {parse_number(parts.str(1)).value_or(limit_m)};
    }
    if (!result || std::abs(result->metres) >= limit_m || text.size() > limit_letters)
        throw Error("'{}' is not a chainage. Write it as DK123+456.7, or as metres.", text);
    return *result;
}

}  // namespace sonde::lining
