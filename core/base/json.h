#pragma once

#include <nlohmann/json.hpp>

#include "core/base/files.h"

namespace sonde {

using Json = nlohmann::json;

// Bytes that are not UTF-8, as old file names can hold, become the replacement character.
[[nodiscard]] std::string to_text(const Json& json, int indent = -1);

// Parses the file and hands it to `read`. Bad syntax, a missing key or a wrong type is an Error naming the file.
void read_json(const Path& path, const std::function<void(const Json&)>& read);

}  // namespace sonde
