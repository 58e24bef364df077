#pragma once

#include "core/base/files.h"

namespace sonde {

// The folder that holds bin, lib and share.
[[nodiscard]] Path installation_folder();

[[nodiscard]] Path shipped_model(const std::string& workspace);

// A function of the models library, which is loaded on first use.
[[nodiscard]] void* models_function(const char* name);

}  // namespace sonde
