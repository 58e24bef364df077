#include "core/lining/ring.h"

#include "core/base/text.h"

namespace sonde::lining {
namespace {

std::string letters_of(std::string_view text) {
    std::string letters = lower_case(text);
    std::erase_if(letters, [](char letter) { return letter == ' ' || letter == '-' || letter == '_'; });
    return letters;
}

}  // namespace

const Position* position_in(std::string_view text) {
    const std::string letters = letters_of(text);
    const Position* found = nullptr;
    for (const Position& position : positions) {
        if (!letters.contains(letters_of(position.name)) && !letters.contains(position.chinese)) continue;
        if (found != nullptr) return nullptr;
        found = &position;
    }
    return found;
}

}  // namespace sonde::lining
