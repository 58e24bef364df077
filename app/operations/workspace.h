#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "core/base/batch.h"
#include "core/base/json.h"
#include "core/base/progress.h"
#include "core/review/dossier.h"
#include "core/review/verdicts.h"

namespace sonde {

// New findings for one source, proposed or imported, and how to tell them from the ones that it has.
struct Outcome {
    Dossier dossier;
    Covers covers;
};

struct OutputFormat {
    std::string_view extension;  // "/" stands for a folder.
    const char* title = "";      // Empty if the window does not offer it.
    bool is_report = false;      // It lists every finding with its status.
};

enum class Include : std::uint8_t { accepted, unrejected };

struct SettingGroup {
    const char* title = "";
    SettingList settings;
    bool is_for_all = false;  // The window sets these on every source at once.
};

struct Training {
    std::vector<Dossier> reviewed;
    Path base_model;  // Empty for the shipped one.
    Path output;
    Settings settings;
    std::uint64_t seed = 1;
    std::string credit;
};

// What the front ends need of a workspace. No call touches a project, so any may run off the interface thread.
class Workspace {
public:
    struct Description {
        std::string name;
        const char* title = "";
        const char* purpose = "";
        std::vector<std::string_view> extensions;
        std::vector<std::string_view> methods;
        std::vector<OutputFormat> outputs;
        std::vector<std::string_view> single_source_outputs;
        const char* folder_output = "Labels";  // What an export to a folder holds.
        std::vector<std::string_view> label_extensions{".csv", ".tsv", ".txt", ".xlsx", ".json"};
        std::vector<SettingGroup> setting_groups;  // What a source keeps.
        SettingList detect_settings;
        SettingList export_settings;  // What may be changed for one export.
        SettingList train_settings;
        SettingList score_settings;
        SettingList simulate_settings;
        Settings demo_settings;

        // Null where there is only one method.
        [[nodiscard]] const Setting* method_setting() const {
            const auto found = std::ranges::find(detect_settings, std::string_view("method"), &Setting::name);
            return found == detect_settings.end() ? nullptr : *found;
        }
        [[nodiscard]] SettingList data_settings() const {
            return setting_groups | std::views::transform(&SettingGroup::settings) | std::views::join |
                   std::ranges::to<std::vector>();
        }
    };
    using Detector = std::function<Outcome(Dossier, const Progress&)>;

    virtual ~Workspace() = default;

    [[nodiscard]] virtual const Description& about() const = 0;
    [[nodiscard]] bool accepts(const Path& path) const {
        return std::ranges::contains(about().extensions, extension_of(path));
    }

    // With each folder replaced by the data in it.
    [[nodiscard]] std::vector<Path> files_in(std::span<const Path> paths) const;

    [[nodiscard]] virtual Json describe(const Path& path) const = 0;
    // False for files that it reads but has no use for.
    [[nodiscard]] virtual bool suits(std::span<const Path> /*files*/) const { return true; }
    // The setting that would make these files one source, if there is one. The window asks for it.
    [[nodiscard]] virtual const Setting* grouping(std::span<const Path> /*files*/) const { return nullptr; }
    [[nodiscard]] virtual std::vector<Source> sources(std::span<const Path> files, const Settings& settings,
                                                      Failures& failures) const = 0;
    // A line on how each detected source was scaled.
    [[nodiscard]] virtual std::vector<std::string> describe_scales(std::vector<Dossier> dossiers) const = 0;
    // Findings that follow from a horizon and are never stored. A verdict on one is a verdict on its traces.
    [[nodiscard]] virtual std::vector<Finding> implied_findings(std::span<Dossier> /*dossiers*/) const { return {}; }

    // An empty path is the shipped model. `company` is every source given or open, for context across their edges.
    [[nodiscard]] virtual Detector detector(const Path& model, std::span<const Source> company) const = 0;
    [[nodiscard]] virtual std::vector<Outcome> read_labels(std::vector<Dossier> dossiers, std::span<const Path> labels,
                                                           Failures& failures, const Progress& progress) const = 0;
    [[nodiscard]] virtual std::optional<Path> labels_beside(const Source& source) const = 0;
    // The files that `write` would make.
    [[nodiscard]] virtual std::vector<Path> written_files(std::span<const Dossier> dossiers,
                                                          const Path& output) const = 0;
    virtual void write(std::vector<Dossier> dossiers, Include include, const Path& output,
                       const Progress& progress) const = 0;

    // `predicted` is a findings file or labelled data, or else the project that `dossiers` came from.
    [[nodiscard]] virtual Json score(const Path& predicted, std::vector<Dossier> dossiers, std::span<const Path> truth,
                                     const Settings& settings, const Progress& progress) const = 0;
    // Returns the old model's scores against the new one's.
    [[nodiscard]] virtual Json train(Training training, const Progress& progress) const = 0;
    // Returns the files that it wrote, the data first.
    [[nodiscard]] virtual std::vector<Path> simulate(const Path& folder, std::uint64_t seed, const Settings& settings,
                                                     const Progress& progress) const = 0;
};

[[nodiscard]] std::span<const Workspace* const> workspaces();
[[nodiscard]] const Workspace& workspace_named(std::string_view name);
// The workspaces that read the file, or something in the folder. None is an Error.
[[nodiscard]] std::vector<const Workspace*> workspaces_for(const Path& path);

[[nodiscard]] inline bool is_project(const Path& path) { return extension_of(path) == ".sonde"; }
// The extension in lower case, or "/" for a name that ends in one.
[[nodiscard]] inline std::string format_of(const Path& output) {
    return output.has_filename() ? extension_of(output) : "/";
}

}  // namespace sonde
