#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/review/dossier.h"
#include "core/review/edit.h"

namespace SQLite {
class Database;
}

namespace sonde {

// One .sonde file: sources, findings and their history. Every change is one transaction, so there is no Save.
// A call that throws leaves both the file and this object as they were. Use it from one thread at a time.
class Project {
public:
    static constexpr int format_version = 1;

    // An empty path makes a project that lives in memory only.
    [[nodiscard]] static Project create(const Path& path, const std::string& workspace);
    [[nodiscard]] static Project open(const Path& path);

    Project(Project&& other) noexcept;
    Project& operator=(Project&& other) noexcept;
    ~Project();

    [[nodiscard]] const Path& path() const { return path_; }
    [[nodiscard]] const std::string& workspace() const { return workspace_; }
    [[nodiscard]] const std::map<SourceId, Source>& sources() const { return sources_; }
    [[nodiscard]] const std::map<FindingId, Finding>& findings() const { return findings_; }
    [[nodiscard]] std::vector<Finding> findings_of(SourceId source) const;

    // Ids are never used twice, not even after an undo.
    [[nodiscard]] SourceId next_source_id() const { return last_source_id_ + 1; }

    // Applies the edit as one undo step, and returns it with ids and the reviewer filled in.
    // Changes that change nothing are dropped, and an edit left with none is not recorded.
    Edit commit(Edit edit);

    // Each returns the edit that it applied, or nothing at the end of the history.
    std::optional<Edit> undo();
    std::optional<Edit> redo();
    [[nodiscard]] std::optional<std::string> undo_name() const;
    [[nodiscard]] std::optional<std::string> redo_name() const;

    [[nodiscard]] Derived derived(SourceId source) const;
    [[nodiscard]] Dossier dossier(SourceId source) const;
    [[nodiscard]] std::vector<Dossier> dossiers() const;
    void store_derived(SourceId source, const Derived& derived);

    // Takes in what another program has written to the file. True if there was anything.
    bool refresh();

    void save_copy(const Path& destination) const;

private:
    Project(Path path, std::unique_ptr<SQLite::Database> database);

    [[nodiscard]] Path folder() const;
    void load();
    void transact(const Edit& edit, const std::function<void()>& record_history);
    std::optional<Edit> travel(const char* query, bool is_backwards);
    [[nodiscard]] std::optional<std::string> edit_name(const char* query) const;

    Path path_;
    std::unique_ptr<SQLite::Database> database_;
    std::string workspace_;
    std::map<SourceId, Source> sources_;
    std::map<FindingId, Finding> findings_;
    SourceId last_source_id_ = 0;
    FindingId last_finding_id_ = 0;
    int data_version_ = 0;
};

}  // namespace sonde
