#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>
#include "core/base/lists.h"

namespace sonde {

// The one declaration of a setting. The panel, --set, --help, the project file and validation all come from it.
struct Setting {
    const char* name = "";
    const char* title = "";
    const char* unit = "";
    double minimum = 0.0;
    double maximum = 0.0;
    std::vector<std::string_view> choices;  // Empty for a number or text.
    std::string_view fallback;              // Empty when the value comes from the data unless it is set.
    const char* help = "";
    void (*check)(std::string_view text) = nullptr;  // Makes it text rather than a number. Throws an Error.
    std::vector<ListColumn> columns;                 // Makes that text a list.
    bool is_shared = true;                           // False for what differs from source to source by nature.

    [[nodiscard]] Setting reworded(std::string_view new_fallback, const char* new_help) const;

    // One line for --help.
    [[nodiscard]] std::string describe() const;
};

using SettingList = std::vector<const Setting*>;

[[nodiscard]] SettingList all_in(std::initializer_list<SettingList> lists);

// The values that a user has set, as checked text.
class Settings {
public:
    Settings() = default;
    explicit Settings(std::map<std::string, std::string> values) : values_(std::move(values)) {}

    // From "KEY=VALUE" words. An unknown key or a bad value is a UsageError.
    [[nodiscard]] static Settings parse(std::span<const std::string> assignments, const SettingList& known);

    // Empty text clears the setting. A bad value is a UsageError and changes nothing.
    Settings& set(const Setting& setting, std::string_view text);
    Settings& set(const Setting& setting, double value);

    // These values, replaced by the other's where it has one.
    [[nodiscard]] Settings overridden_by(const Settings& other) const;

    [[nodiscard]] Settings only(const SettingList& wanted) const;

    [[nodiscard]] std::string text(const Setting& setting) const;
    [[nodiscard]] std::optional<double> find_number(const Setting& setting) const;
    [[nodiscard]] double number(const Setting& setting) const { return find_number(setting).value_or(0.0); }
    [[nodiscard]] bool is_on(const Setting& setting) const { return text(setting) == "on"; }
    [[nodiscard]] const std::map<std::string, std::string>& values() const { return values_; }

    bool operator==(const Settings&) const = default;

private:
    std::map<std::string, std::string> values_;
};

}  // namespace sonde
