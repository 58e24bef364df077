#include "core/base/text.h"

#include <algorithm>
#include <cctype>

namespace sonde {
namespace {

// Prefixes each run of digits with its length, so that plain comparison orders numbers by value.
std::string natural_key(std::string_view text) {
    constexpr std::string_view digits = "0123456789";
    std::string key;
    while (!text.empty()) {
        const std::size_t length = std::min(text.find_first_not_of(digits), text.size());
        std::string_view number = text.substr(0, length);
        number.remove_prefix(std::min(number.find_first_not_of('0'), length));
        key += length == 0 ? lower_case(text.substr(0, 1)) : std::format("{:03}{}", number.size(), number);
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return key;
}

}  // namespace

std::string Text::fill(std::string_view pattern) const {
    std::string result;
    for (const std::string& argument : arguments_) {
        const std::size_t slot = pattern.find("{}");
        if (slot == std::string_view::npos) break;
        result.append(pattern.substr(0, slot)).append(argument);
        pattern.remove_prefix(slot + 2);
    }
    return result.append(pattern);
}

std::string lower_case(std::string_view text) {
    std::string result(text);
    for (char& letter : result) letter = letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
    return result;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

bool natural_less(std::string_view left, std::string_view right) {
    return std::pair(natural_key(left), left) < std::pair(natural_key(right), right);
}

}  // namespace sonde
