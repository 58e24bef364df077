#include "core/base/settings.h"

#include <algorithm>
#include <ranges>

#include "core/base/error.h"
#include "core/base/numbers.h"

namespace sonde {

std::string Setting::describe() const {
    const std::string range =
        choices.empty() ? std::format("{:g} to {:g} {}", minimum, maximum, unit) : joined(choices, "|");
    return std::format("{:<21} {} [{}{}{}]", name, help, trimmed(range), fallback.empty() ? "" : "; default ",
                       fallback);
}

Settings Settings::parse(std::span<const std::string> assignments, const SettingList& known) {
    Settings settings;
    for (const std::string_view assignment : assignments) {
        const std::size_t equals = assignment.find('=');
        if (equals == std::string_view::npos) throw UsageError("'{}' should have the form KEY=VALUE.", assignment);
        const std::string key = lower_case(trimmed(assignment.substr(0, equals)));
        const auto found = std::ranges::find(known, key, &Setting::name);
        if (found == known.end()) {
            throw UsageError("There is no setting '{}' here. Choose from: {}.", key,
                             joined(known | std::views::transform(&Setting::name)));
        }
        settings.set(**found, assignment.substr(equals + 1));
    }
    return settings;
}

Settings& Settings::set(const Setting& setting, std::string_view text) {
    std::string value = lower_case(trimmed(text));
    if (value.empty()) {
        values_.erase(setting.name);
        return *this;
    }
    if (setting.choices.empty()) {
        const std::optional<double> parsed = parse_number(value);
        if (!parsed || *parsed < setting.minimum || *parsed > setting.maximum) {
            throw UsageError("{} must be a number from {} to {}, not '{}'.", setting.name, setting.minimum,
                             setting.maximum, text);
        }
        value = std::format("{}", *parsed);
    } else if (!std::ranges::contains(setting.choices, value)) {
        throw UsageError("{} must be one of {}, not '{}'.", setting.name, joined(setting.choices), text);
    }
    values_[setting.name] = value;
    return *this;
}

Settings& Settings::set(const Setting& setting, double value) { return set(setting, std::format("{}", value)); }

Settings Settings::overridden_by(const Settings& other) const {
    Settings result = other;
    result.values_.insert(values_.begin(), values_.end());
    return result;
}

std::string Settings::text(const Setting& setting) const {
    const auto found = values_.find(setting.name);
    return found == values_.end() ? std::string(setting.fallback) : found->second;
}

std::optional<double> Settings::find_number(const Setting& setting) const { return parse_number(text(setting)); }

}  // namespace sonde
