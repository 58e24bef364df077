#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sonde {

// A finite number written with a decimal point or a decimal comma, whatever the locale.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

[[nodiscard]] inline int nearest_int(double value) { return static_cast<int>(std::lround(value)); }
[[nodiscard]] inline int floor_int(double value) { return static_cast<int>(std::floor(value)); }
[[nodiscard]] inline int ceil_int(double value) { return static_cast<int>(std::ceil(value)); }
[[nodiscard]] constexpr int round_up(int value, int multiple) { return (value + multiple - 1) / multiple * multiple; }
[[nodiscard]] constexpr double squared(double value) { return value * value; }

// Rounds for export. Adding zero turns -0 into 0.
[[nodiscard]] inline double rounded(double value, int decimals) {
    const double scale = std::pow(10.0, decimals);
    return std::round(value * scale) / scale + 0.0;
}

// With so many decimals, or empty.
[[nodiscard]] std::string fixed(std::optional<double> value, int decimals);

// Zero for no values.
template <typename T>
[[nodiscard]] T quantile(std::vector<T> values, double fraction) {
    if (values.empty()) return T{};
    const auto position = values.begin() + nearest_int(fraction * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, position);
    return *position;
}

template <typename T>
[[nodiscard]] T median(std::vector<T> values) {
    return quantile(std::move(values), 0.5);
}

// Where the parabola through three evenly spaced values peaks, in steps from the middle one.
[[nodiscard]] inline double peak_offset(double before, double middle, double after) {
    const double curvature = before - 2.0 * middle + after;
    return curvature < 0.0 ? std::clamp(0.5 * (before - after) / curvature, -0.5, 0.5) : 0.0;
}

}  // namespace sonde
