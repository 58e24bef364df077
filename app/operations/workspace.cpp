#include "app/operations/workspace.h"

#include <set>
#include "app/operations/lining/lining_workspace.h"
#include "app/operations/outliers/outliers_workspace.h"
#include "app/operations/pipes/pipes_workspace.h"

namespace sonde {

namespace {

// Text in a folder is notes or labels, unless there is no other data.
std::vector<Path> data_in(const Path& path, const std::function<bool(const Path&)>& is_read) {
    const auto is_text = [](const Path& file) { return extension_of(file) == ".txt" || extension_of(file) == ".csv"; };
    std::vector<Path> files;
    Failures().attempt([&] {
        files = expand_folders(std::array{path}, [&](const Path& file) { return is_read(file) && !is_text(file); });
    });
    return files.empty() ? expand_folders(std::array{path}, is_read) : files;
}

}  // namespace

std::vector<Path> Workspace::files_in(std::span<const Path> paths) const {
    std::vector<Path> files;
    for (const Path& path : paths) files.append_range(data_in(path, std::bind_front(&Workspace::accepts, this)));
    return files;
}

std::span<const Workspace* const> workspaces() {
    static const std::array all{&pipes_workspace(), &lining_workspace(), &outliers_workspace()};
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
    const Path first = data_in(path, is_read).front();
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
