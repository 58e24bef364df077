#include "core/project/project.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/Savepoint.h>

#include <cstdlib>
#include <ranges>

#include "core/base/error.h"
#include "core/project/records.h"

namespace sonde {
namespace fs = std::filesystem;
namespace {

constexpr int application_id = 0x534F4E44;  // "SOND"
constexpr int busy_timeout_ms = 5000;

// An undone edit that a new edit makes unreachable is 'abandoned': it stays in the audit trail.
constexpr const char* schema = R"(
    CREATE TABLE project (workspace TEXT NOT NULL);
    CREATE TABLE sources (id INTEGER PRIMARY KEY AUTOINCREMENT, record TEXT NOT NULL);
    CREATE TABLE findings (id INTEGER PRIMARY KEY AUTOINCREMENT, record TEXT NOT NULL);
    CREATE TABLE edits (id INTEGER PRIMARY KEY, name TEXT NOT NULL, person TEXT NOT NULL,
                        time_utc TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP, state TEXT NOT NULL DEFAULT 'done',
                        record TEXT NOT NULL);
    CREATE INDEX edits_by_state ON edits (state, id);
    CREATE TABLE derived (source INTEGER, name TEXT, content BLOB NOT NULL, PRIMARY KEY (source, name));)";
constexpr const char* last_done = "SELECT id, name, record FROM edits WHERE state = 'done' ORDER BY id DESC LIMIT 1";
constexpr const char* first_undone = "SELECT id, name, record FROM edits WHERE state = 'undone' ORDER BY id LIMIT 1";

std::string current_person() {
    for (const char* variable : {"SONDE_REVIEWER", "USER", "USERNAME"}) {
        if (const char* name = std::getenv(variable); name != nullptr && *name != '\0') return name;
    }
    return "unnamed";
}

// Runs a database call, and words whatever SQLite or a damaged record throws as an Error naming the project.
template <typename Call>
auto naming(const Path& path, const Call& call) {
    try {
        return call();
    } catch (const Error&) {
        throw;
    } catch (const std::exception& error) {
        throw Error("{}: the project cannot be used: {}.", path, error.what());
    }
}

void initialise(SQLite::Database& database, const std::string& workspace) {
    SQLite::Transaction transaction(database);
    database.exec(
        std::format("PRAGMA application_id = {}; PRAGMA user_version = {}", application_id, Project::format_version));
    database.exec(schema);
    SQLite::Statement insert(database, "INSERT INTO project VALUES (?)");
    insert.bind(1, workspace);
    insert.exec();
    transaction.commit();
}

template <typename Item>
std::map<std::int64_t, Item> read_items(SQLite::Database& database, std::string_view table, const Path& folder) {
    std::map<std::int64_t, Item> items;
    SQLite::Statement query(database, std::format("SELECT id, record FROM {}", table));
    while (query.executeStep()) {
        from_record(Json::parse(query.getColumn(1).getText()), folder, items[query.getColumn(0).getInt64()]);
    }
    return items;
}

template <typename Item>
void write_changes(SQLite::Database& database, std::string_view table, const std::vector<Change<Item>>& changes,
                   const Path& folder) {
    SQLite::Statement store(database, std::format("INSERT OR REPLACE INTO {} VALUES (?, ?)", table));
    SQLite::Statement erase(database, std::format("DELETE FROM {} WHERE id = ?", table));
    for (const Change<Item>& change : changes) {
        SQLite::Statement& statement = change.after ? store : erase;
        if (change.after) {
            statement.bind(1, change.after->id);
            statement.bind(2, to_text(to_record(*change.after, folder)));
        } else if (change.before) {
            statement.bind(1, change.before->id);
        }
        statement.exec();
        statement.reset();
    }
}

template <typename Item>
void apply_changes(const std::vector<Change<Item>>& changes, std::map<std::int64_t, Item>& items,
                   std::int64_t& last_id) {
    for (const Change<Item>& change : changes) {
        if (change.after) {
            items[change.after->id] = *change.after;
            last_id = std::max(last_id, change.after->id);
        } else if (change.before) {
            items.erase(change.before->id);
        }
    }
}

}  // namespace

Project::Project(Path path, std::unique_ptr<SQLite::Database> database)
    : path_(std::move(path)), database_(std::move(database)) {
    load();
}

Project::Project(Project&& other) noexcept = default;
Project& Project::operator=(Project&& other) noexcept = default;
Project::~Project() = default;

Project Project::create(const Path& path, const std::string& workspace) {
    const int flags = SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE;
    return naming(path, [&] {
        if (path.empty()) {
            auto database = std::make_unique<SQLite::Database>(":memory:", flags);
            initialise(*database, workspace);
            return Project(path, std::move(database));
        }
        if (fs::exists(path)) throw Error("{}: a file of that name exists already.", path);
        write_atomically(path, [&](const Path& temporary) {
            SQLite::Database database(temporary.string(), flags);
            initialise(database, workspace);
        });
        return open(path);
    });
}

Project Project::open(const Path& path) {
    require_content(path);
    return naming(path, [&] {
        const Path absolute = fs::canonical(path);
        auto database = std::make_unique<SQLite::Database>(absolute.string(), SQLite::OPEN_READWRITE, busy_timeout_ms);
        database->exec("PRAGMA trusted_schema = OFF; PRAGMA synchronous = FULL");
        if (database->execAndGet("PRAGMA application_id").getInt() != application_id) {
            throw Error("{}: not a Sonde project.", path);
        }
        if (const int version = database->execAndGet("PRAGMA user_version").getInt(); version > format_version) {
            throw Error("{}: written by a newer Sonde (project format {}; this one reads up to {}). Update Sonde.",
                        path, version, format_version);
        }
        return Project(absolute, std::move(database));
    });
}

Path Project::folder() const { return path_.parent_path(); }

void Project::load() {
    SQLite::Savepoint snapshot(*database_, "load");
    const auto last_id = [&](std::string_view table) {
        return database_->execAndGet(std::format("SELECT max(seq) FROM sqlite_sequence WHERE name = '{}'", table))
            .getInt64();
    };
    auto sources = read_items<Source>(*database_, "sources", folder());
    auto findings = read_items<Finding>(*database_, "findings", folder());
    for (const Finding& finding : findings | std::views::values) {
        if (!sources.contains(finding.source)) throw std::runtime_error("a finding has lost its source");
    }
    workspace_ = database_->execAndGet("SELECT workspace FROM project").getString();
    last_source_id_ = last_id("sources");
    last_finding_id_ = last_id("findings");
    data_version_ = database_->execAndGet("PRAGMA data_version").getInt();
    sources_ = std::move(sources);
    findings_ = std::move(findings);
    snapshot.release();
    for (Source& source : sources_ | std::views::values) {
        if (has_missing_files(source)) source = relocated(source, folder());
    }
}

bool Project::refresh() {
    return naming(path_, [&] {
        const bool has_changed = database_->execAndGet("PRAGMA data_version").getInt() != data_version_;
        if (has_changed) load();
        return has_changed;
    });
}

std::vector<Finding> Project::findings_of(SourceId source) const {
    return findings_ | std::views::values |
           std::views::filter([&](const Finding& finding) { return finding.source == source; }) |
           std::ranges::to<std::vector>();
}

void Project::transact(const Edit& edit, const std::function<void()>& record_history) {
    naming(path_, [&] {
        SQLite::Transaction transaction(*database_, SQLite::TransactionBehavior::IMMEDIATE);
        if (database_->execAndGet("PRAGMA data_version").getInt() != data_version_) {
            throw Error("{}: another program has just changed this project. Look again, then repeat the step.", path_);
        }
        write_changes(*database_, "sources", edit.sources, folder());
        write_changes(*database_, "findings", edit.findings, folder());
        record_history();
        transaction.commit();
    });
    apply_changes(edit.sources, sources_, last_source_id_);
    apply_changes(edit.findings, findings_, last_finding_id_);
}

Edit Project::commit(Edit edit) {
    const auto is_idle = [](const auto& change) { return change.before == change.after; };
    std::erase_if(edit.sources, is_idle);
    std::erase_if(edit.findings, is_idle);
    if (edit.sources.empty() && edit.findings.empty()) return edit;

    const std::string person = current_person();
    FindingId last_id = last_finding_id_;
    for (Change<Finding>& change : edit.findings) {
        if (!change.after) continue;
        if (change.after->id == 0) change.after->id = ++last_id;
        if (change.after->status != Status::proposed) change.after->reviewer = person;
    }
    transact(edit, [&] {
        database_->exec("UPDATE edits SET state = 'abandoned' WHERE state = 'undone'");
        SQLite::Statement insert(*database_, "INSERT INTO edits (name, person, record) VALUES (?, ?, ?)");
        insert.bind(1, edit.name);
        insert.bind(2, person);
        insert.bind(3, to_text(to_record(edit, folder())));
        insert.exec();
    });
    return edit;
}

std::optional<Edit> Project::travel(const char* query, bool is_backwards) {
    return naming(path_, [&]() -> std::optional<Edit> {
        SQLite::Statement next(*database_, query);
        if (!next.executeStep()) return std::nullopt;
        const std::int64_t id = next.getColumn(0).getInt64();
        Edit edit{.name = next.getColumn(1).getString()};
        from_record(Json::parse(next.getColumn(2).getText()), folder(), edit);
        next.reset();
        if (is_backwards) edit = edit.inverse();
        for (Change<Source>& change : edit.sources) {
            // Going back in history must not forget where the data has been found since.
            const auto now = change.after ? sources_.find(change.after->id) : sources_.end();
            if (change.after && now != sources_.end()) change.after->files = now->second.files;
        }
        transact(edit, [&] {
            database_->exec(
                std::format("UPDATE edits SET state = '{}' WHERE id = {}", is_backwards ? "undone" : "done", id));
        });
        return edit;
    });
}

std::optional<Edit> Project::undo() { return travel(last_done, true); }
std::optional<Edit> Project::redo() { return travel(first_undone, false); }

std::optional<std::string> Project::edit_name(const char* query) const {
    return naming(path_, [&] {
        SQLite::Statement next(*database_, query);
        return next.executeStep() ? std::optional(next.getColumn(1).getString()) : std::nullopt;
    });
}

std::optional<std::string> Project::undo_name() const { return edit_name(last_done); }
std::optional<std::string> Project::redo_name() const { return edit_name(first_undone); }

Derived Project::derived(SourceId source) const {
    return naming(path_, [&] {
        Derived result;
        SQLite::Statement query(*database_, "SELECT name, content FROM derived WHERE source = ?");
        query.bind(1, source);
        while (query.executeStep()) result[query.getColumn(0).getString()] = query.getColumn(1).getString();
        return result;
    });
}

Dossier Project::dossier(SourceId source) const { return {sources_.at(source), derived(source), findings_of(source)}; }

std::vector<Dossier> Project::dossiers() const {
    std::map<SourceId, Dossier> all;
    for (const auto& [id, source] : sources_) all[id] = {source, derived(id)};
    for (const Finding& finding : findings_ | std::views::values) all[finding.source].findings.push_back(finding);
    return all | std::views::values | std::views::as_rvalue | std::ranges::to<std::vector>();
}

void Project::store_derived(SourceId source, const Derived& derived) {
    const Derived stored = this->derived(source);
    if (std::ranges::includes(stored, derived)) return;
    naming(path_, [&] {
        SQLite::Transaction transaction(*database_);
        SQLite::Statement store(*database_, "INSERT OR REPLACE INTO derived VALUES (?, ?, ?)");
        for (const auto& [name, content] : derived) {
            store.bind(1, source);
            store.bind(2, name);
            store.bindNoCopy(3, content.data(), static_cast<int>(content.size()));
            store.exec();
            store.reset();
        }
        transaction.commit();
    });
}

void Project::save_copy(const Path& destination) const {
    if (fs::exists(destination))
        throw Error("{}: exists already, and may hold corrections. Choose another name.", destination);
    naming(destination, [&] {
        write_atomically(destination, [&](const Path& temporary) {
            database_->backup(temporary.string().c_str(), SQLite::Database::Save);
            std::vector<Change<Source>> moved;
            for (const Source& source : sources_ | std::views::values) moved.push_back({source, source});
            SQLite::Database copy(temporary.string(), SQLite::OPEN_READWRITE);
            SQLite::Transaction transaction(copy);
            write_changes(copy, "sources", moved, fs::canonical(temporary).parent_path());
            transaction.commit();
        });
    });
}

}  // namespace sonde
