#include "core/outliers/classes.h"

#include <ranges>

#include "core/base/error.h"
#include "core/base/numbers.h"

namespace sonde::outliers {

std::optional<Kind> kind_of(std::uint8_t code, Legend legend) {
    using Codes = std::array<std::vector<int>, kind_count>;
    using Lookup = std::array<std::optional<Kind>, 256>;
    const auto inverted = [](const Codes& codes) {
        Lookup lookup;
        for (const auto& [kind, own] : codes | std::views::enumerate) {
            for (const int one : own) lookup.at(one) = static_cast<Kind>(kind);
        }
        return lookup;
    };
    static const std::array lookups{
        inverted({{{2, 9, 11}, {6}, {3, 4, 5}, {}, {13, 14, 15, 16}, {}, {7, 18}}}),
        inverted({{{0, 15, 16, 18, 19}, {1, 7, 9, 10, 13, 17}, {2, 3, 4}, {5, 6, 8}, {11, 12}, {14}, {20}}})};
    return lookups[std::to_underlying(legend)][code];
}

SceneClass scene_class(Kind kind, float height_m) {
    if (height_m < 0.5F) return SceneClass{kind, 0};
    return height_m < 2.0F ? SceneClass{kind, 1} : SceneClass{kind, 2};
}

std::uint8_t asprs_code(SceneClass scene) {
    if (scene.kind == Kind::ground) return asprs::ground;
    if (scene.kind == Kind::building) return asprs::building;
    return scene.kind == Kind::vegetation ? asprs::low_vegetation + scene.tier : asprs::unassigned;
}

std::bitset<256> class_codes(std::string_view text) {
    std::string words(text);
    std::ranges::replace_if(words, [](char letter) { return letter == ',' || letter == ';'; }, ' ');
    std::bitset<256> codes;
    for (const auto word : words | std::views::split(' ')) {
        if (word.empty()) continue;
        const double code = parse_number(std::string_view(word)).value_or(-1.0);
        if (code < 0.0 || code > 255.0 || code != std::floor(code))
            throw Error("'{}' is not a class from 0 to 255.", std::string_view(word));
        codes.set(nearest_int(code));
    }
    return codes;
}

}  // namespace sonde::outliers
