#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <string_view>

namespace sonde::outliers {

// The paper's seven classes. `light` takes all that is thin: lamps, poles, masts, cranes and wires.
enum class Kind : std::uint8_t { ground, building, vegetation, car, light, fence, outlier };

inline constexpr std::array kind_names{"ground", "building", "vegetation", "car", "light", "fence", "outlier"};
inline constexpr int kind_count = kind_names.size();

// Whose numbering a file's classes follow.
enum class Legend : std::uint8_t { asprs, stpls3d };

namespace asprs {
inline constexpr std::uint8_t unassigned = 1;
inline constexpr std::uint8_t ground = 2;
inline constexpr std::uint8_t low_vegetation = 3;
inline constexpr std::uint8_t building = 6;
inline constexpr std::uint8_t low_noise = 7;
inline constexpr std::uint8_t high_noise = 18;
inline constexpr std::uint8_t first_producers_code = 64;
}  // namespace asprs

[[nodiscard]] std::optional<Kind> kind_of(std::uint8_t code, Legend legend);

// The network's verdict on a real point in one byte: its kind, and for vegetation how high it stands.
struct SceneClass {
    Kind kind : 4;
    std::uint8_t tier : 4;
};

[[nodiscard]] SceneClass scene_class(Kind kind, float height_m);
// ASPRS has no code for cars, lights or fences, which are unassigned.
[[nodiscard]] std::uint8_t asprs_code(SceneClass scene);

// From numbers parted by blanks, commas or semicolons. Anything else is an Error.
[[nodiscard]] std::bitset<256> class_codes(std::string_view text);

}  // namespace sonde::outliers
