#include "core/base/numbers.h"

#include <charconv>
#include <string>

#include <format>
#include "core/base/text.h"

namespace sonde {

std::optional<double> parse_number(std::string_view text) {
    std::string plain(trimmed(text));
    std::ranges::replace(plain, ',', '.');
    if (plain.starts_with('+')) plain.erase(0, 1);
    if (constexpr std::string_view minus = "\u2212"; plain.starts_with(minus)) plain.replace(0, minus.size(), "-");
    double value = 0.0;
    const auto [end, error] = std::from_chars(plain.data(), plain.data() + plain.size(), value);
    if (error != std::errc{} || end != plain.data() + plain.size() || !std::isfinite(value)) return std::nullopt;
    return value;
}

std::string fixed(std::optional<double> value, int decimals) {
    return value ? std::format("{:.{}f}", rounded(*value, decimals), decimals) : "";
}

}  // namespace sonde
