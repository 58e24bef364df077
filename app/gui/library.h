#pragma once

#include <QStringList>
#include <span>

#include "core/base/files.h"

namespace sonde {

// Where the window keeps the projects that it makes, in the user's documents.
[[nodiscard]] Path projects_folder();

// The same files always get the same project, so opening them again finds the corrections.
[[nodiscard]] Path project_path_for(std::span<const Path> files, const std::string& workspace);

[[nodiscard]] QStringList recent_projects();
void add_recent_project(const Path& project);

}  // namespace sonde
