#pragma once

#include "app/operations/workspace.h"

namespace sonde {

// Drops the findings that an export leaves out. A horizon always goes whole.
void keep_included(std::span<Dossier> dossiers, Include include);

// A UsageError unless the workspace writes this kind of file.
void require_known_format(const Workspace& workspace, const Path& output);

// An Error if the output is one of the source's files.
void require_not_input(const Path& output, const Source& source);

struct Exported {
    std::size_t written = 0;
    std::size_t unreviewed = 0;
    bool has_horizons = false;
    bool is_report = false;
};

Exported export_findings(const Workspace& workspace, std::vector<Dossier> dossiers, Include include, const Path& output,
                         const Progress& progress);

// What to tell the user afterwards. It always counts what is still to review.
[[nodiscard]] Text describe_export(const Exported& exported, Include include, const Path& output);

// A file for each source in a folder, or the named file for a single source.
[[nodiscard]] std::vector<Path> file_per_source(std::span<const Dossier> dossiers, const Path& output,
                                                std::string_view extension);

[[nodiscard]] std::vector<Path> file_per_source(std::span<const Dossier> dossiers, const Path& output,
                                                const std::function<Path(const Source&)>& name_of);

// The radar chain alone, at the recorded sampling. Returns a line on each file written.
[[nodiscard]] std::vector<std::string> process_radar(std::span<const Path> inputs, const Settings& settings,
                                                     const Path& output, Failures& failures, const Progress& progress);

}  // namespace sonde
