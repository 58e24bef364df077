#pragma once

#include "app/operations/workspace.h"
#include "core/project/project.h"

namespace sonde {

// The sources in the given files and folders. A file of a known source keeps the settings that are not given again.
[[nodiscard]] std::vector<Source> find_sources(const Workspace& workspace, std::span<const Path> inputs,
                                               const Settings& settings, Failures& failures,
                                               const std::map<SourceId, Source>& known = {});

// The project's dossier on the same data, with the source's settings laid over it, or else a new one with id 0.
[[nodiscard]] Dossier dossier_for(const Source& source, const Project& project);

// `others` are sources that are not detected in, but may adjoin those that are.
[[nodiscard]] std::vector<Outcome> detect_all(const Workspace& workspace, std::vector<Dossier> dossiers,
                                              const Path& model, Failures& failures, const Progress& progress,
                                              const std::map<SourceId, Source>& others = {});

// Each is one undo step, adds the sources that are new, and returns the ids of all that it was given.
std::vector<SourceId> record_sources(Project& project, std::span<const Source> sources);
std::vector<SourceId> record_proposals(Project& project, std::vector<Outcome> outcomes);
std::vector<SourceId> record_labels(Project& project, std::vector<Outcome> outcomes);

// For training: the sources of projects, and data files with the labels that lie beside them.
[[nodiscard]] std::vector<Dossier> reviewed_data(const Workspace& workspace, std::span<const Path> inputs,
                                                 const Settings& settings, const Progress& progress);

}  // namespace sonde
