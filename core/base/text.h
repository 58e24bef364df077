#pragma once

#include <filesystem>
#include <format>
#include <string>
#include <string_view>
#include <vector>

namespace sonde {

// A message kept as a pattern plus arguments, so that a front end can translate the pattern before filling it.
// Each "{}" takes the next argument.
class Text {
public:
    Text() = default;
    template <typename... Arguments>
    Text(const char* pattern, const Arguments&... arguments) : pattern_(pattern), arguments_{spell(arguments)...} {}

    [[nodiscard]] const char* pattern() const { return pattern_; }
    [[nodiscard]] std::string fill(std::string_view pattern) const;
    [[nodiscard]] std::string str() const { return fill(pattern_); }

private:
    static std::string spell(const std::filesystem::path& path) { return path.string(); }
    static std::string spell(double value) { return std::format("{:g}", value); }
    static std::string spell(const auto& value) { return std::format("{}", value); }

    const char* pattern_ = "";
    std::vector<std::string> arguments_;
};

[[nodiscard]] std::string lower_case(std::string_view text);
[[nodiscard]] std::string_view trimmed(std::string_view text);

// Orders "line2" before "line10", ignoring case.
[[nodiscard]] bool natural_less(std::string_view left, std::string_view right);

template <typename Words>
[[nodiscard]] std::string joined(const Words& words, std::string_view separator = ", ") {
    std::string result;
    for (const auto& word : words) result.append(result.empty() ? "" : separator).append(word);
    return result;
}

}  // namespace sonde
