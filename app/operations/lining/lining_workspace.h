#pragma once

#include "app/operations/workspace.h"

namespace sonde {

[[nodiscard]] const Workspace& lining_workspace();

}  // namespace sonde
