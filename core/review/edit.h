#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "core/review/finding.h"
#include "core/review/source.h"

namespace sonde {

// No `before` adds the item; no `after` deletes it.
template <typename Item>
struct Change {
    std::optional<Item> before;
    std::optional<Item> after;
};

// One gesture. Undo, redo, the audit trail and crash safety all come from it.
struct Edit {
    std::string name;
    std::vector<Change<Source>> sources;
    std::vector<Change<Finding>> findings;  // An added finding with id 0 gets the next free id.

    [[nodiscard]] Edit inverse() const {
        Edit result = *this;
        std::ranges::reverse(result.sources);
        std::ranges::reverse(result.findings);
        for (auto& change : result.sources) std::swap(change.before, change.after);
        for (auto& change : result.findings) std::swap(change.before, change.after);
        return result;
    }
};

}  // namespace sonde
