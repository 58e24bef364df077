#pragma once

#include "app/operations/workspace.h"

namespace sonde {

[[nodiscard]] const Workspace& outliers_workspace();

}  // namespace sonde
