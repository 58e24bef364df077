#pragma once

#include <Qt>

namespace sonde {

// A mouse tool, and the hint that is shown while it is in use.
struct ToolEntry {
    const char* name;
    const char* title;
    Qt::Key key;
    const char* hint;
};

}  // namespace sonde
