#include "core/base/settings.h"

#include <algorithm>
#include <ranges>

#include "core/base/error.h"
#include "core/base/numbers.h"

namespace sonde {

namespace {

std::string checked_text(const Setting& setting, std::string_view typed) {
    const bool is_file = !setting.columns.empty() && is_table_path(typed);
    std::string text(typed);
    if (is_file) text = normal_list(typed, setting.columns, setting.name);
    try {
        if (!is_file && !setting.columns.empty()) text = normal_list(typed, setting.columns, setting.name);
    } catch (const Error& error) {
        throw UsageError(error.text());
    }
    try {
        setting.check(text);
    } catch (const Error& error) {
        if (is_file) throw Error("{}: {}", typed, error.what());
        throw UsageError("{}: {}", setting.name, error.what());
    }
    return text;
}

}  // namespace

Setting Setting::reworded(std::string_view new_fallback, const char* new_help) const {
    Setting result = *this;
    result.fallback = new_fallback;
    result.help = new_help;
    return result;
}

std::string Setting::describe() const {
    std::string range = choices.empty() ? std::format("{:g} to {:g} {}", minimum, maximum, unit) : joined(choices, "|");
    if (check != nullptr) range = "text";
    if (!columns.empty())
        range =
            "a CSV or XLSX file, or rows parted by ; of " + joined(columns | std::views::transform(&ListColumn::title));
    return std::format("{:<21} {} [{}{}{}]", name, help, trimmed(range), fallback.empty() ? "" : "; default ",
                       fallback);
}

SettingList all_in(std::initializer_list<SettingList> lists) {
    return lists | std::views::join | std::ranges::to<std::vector>();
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
    if (setting.check != nullptr) {
        value = checked_text(setting, trimmed(text));
    } else if (setting.choices.empty()) {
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

Settings Settings::only(const SettingList& wanted) const {
    Settings result = *this;
    std::erase_if(result.values_,
                  [&](const auto& item) { return !std::ranges::contains(wanted, item.first, &Setting::name); });
    return result;
}

std::string Settings::text(const Setting& setting) const {
    const auto found = values_.find(setting.name);
    return found == values_.end() ? std::string(setting.fallback) : found->second;
}

std::optional<double> Settings::find_number(const Setting& setting) const { return parse_number(text(setting)); }

}  // namespace sonde
