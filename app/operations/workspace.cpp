#include "app/operations/workspace.h"

#include <set>
#include "app/operations/lining/lining_workspace.h"
#include "app/operations/pipes/pipes_workspace.h"

namespace sonde {

std::span<const Workspace* const> workspaces() {
    static const std::array all{&pipes_workspace(), &lining_workspace()};
    return all;
}

const Workspace& workspace_named(std::string_view name) {
    std::vector<std::string> names;
    for (const Workspace* workspace : workspaces()) {
        if (workspace->about().name == lower_case(name)) return *workspace;
        names.push_back(workspace->about().name);
    }
    throw UsageError("There is no workspace '{}'. Choose from: {}.", name, joined(names));
}

std::vector<const Workspace*> workspaces_for(const Path& path) {
    const auto is_read = [](const Path& file) {
        return std::ranges::any_of(workspaces(), [&](const Workspace* workspace) { return workspace->accepts(file); });
    };
    const Path first = expand_folders(std::array{path}, is_read).front();
    require_content(first);
    std::vector<const Workspace*> readers;
    std::set<std::string_view> extensions;
    for (const Workspace* workspace : workspaces()) {
        if (workspace->accepts(first)) readers.push_back(workspace);
        extensions.insert_range(workspace->about().extensions);
    }
    if (!readers.empty()) return readers;
    throw Error("{}: not a kind of file that Sonde reads ({}).", path, joined(extensions));
}

}  // namespace sonde
