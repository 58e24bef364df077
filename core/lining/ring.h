#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace sonde::lining {

// Where on the ring a line runs. Left and right are as seen facing rising chainage.
struct Position {
    std::string_view name;
    const char* title = "";
    std::string_view chinese;
    double degrees = 0.0;  // From the crown, to the right.
};

inline constexpr std::array positions{Position{"left-wall", "Left wall", "左边墙", -90.0},
                                      Position{"left-haunch", "Left haunch", "左拱腰", -45.0},
                                      Position{"crown", "Crown", "拱顶", 0.0},
                                      Position{"right-haunch", "Right haunch", "右拱腰", 45.0},
                                      Position{"right-wall", "Right wall", "右边墙", 90.0},
                                      Position{"invert", "Invert", "仰拱", 180.0}};

// The one position that the text, such as a file's name, spells out in English or Chinese. Null if there is none.
[[nodiscard]] const Position* position_in(std::string_view text);

}  // namespace sonde::lining
