#pragma once

#include "app/operations/workspace.h"

namespace sonde {

[[nodiscard]] const Workspace& pipes_workspace();

}  // namespace sonde
