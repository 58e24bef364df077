#include "app/gui/library.h"

#include <QFileInfo>
#include <QSettings>
#include <QStandardPaths>
#include <set>

#include "views/paint/wording.h"

namespace sonde {

Path projects_folder() {
    return to_path(QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation)) / "Sonde";
}

Path project_path_for(std::span<const Path> files, const std::string& workspace) {
    std::set<std::string> paths;
    for (const Path& file : files)
        paths.insert(std::filesystem::weakly_canonical(std::filesystem::absolute(file)).string());
    const Path first = *paths.begin();
    const Path name = paths.size() > 1 ? first.parent_path().filename() : first.stem();
    return projects_folder() /
           std::format("{} {} {}.sonde", name.string(), workspace, text_hash(joined(paths, "\n")).substr(0, 6));
}

QStringList recent_projects() {
    QStringList projects = QSettings().value("recent").toStringList();
    projects.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
    return projects;
}

void add_recent_project(const Path& project) {
    constexpr int most = 8;
    QStringList projects = QSettings().value("recent").toStringList();
    projects.prepend(to_qt(project.string()));
    projects.removeDuplicates();
    QSettings().setValue("recent", projects.mid(0, most));
}

}  // namespace sonde
