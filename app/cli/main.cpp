#include <unistd.h>

#include <CLI/CLI.hpp>
#include <cstring>

#include "app/cli/commands.h"
#include "app/operations/installation.h"
#include "app/operations/workspace.h"
#include "core/gpr/radar_settings.h"

namespace sonde {
namespace {

enum ExitCode : std::uint8_t { success = 0, failure = 1, wrong_usage = 2 };

using Command = std::function<void(const Arguments&, Terminal&)>;
using SettingsOf = std::function<SettingList(const Workspace::Description&)>;

std::string help_for(const std::string& heading, const SettingList& settings) {
    std::string text = "\n\n" + heading + ":";
    for (const Setting* setting : settings) text += "\n  " + setting->describe();
    return text;
}

std::string help_for(std::initializer_list<SettingsOf> lists) {
    std::string text;
    for (const Workspace* workspace : workspaces()) {
        SettingList settings;
        for (const SettingsOf& list : lists) settings.append_range(list(workspace->about()));
        if (!settings.empty()) text += help_for("Settings for " + workspace->about().name, settings);
    }
    return text;
}

void declare_commands(CLI::App& app, Arguments& given, Command& chosen) {
    using About = Workspace::Description;
    const auto add = [&](const char* name, const char* purpose, const char* example, const Command& run,
                         const std::string& settings = "") {
        CLI::App* command = app.add_subcommand(name, purpose);
        command->footer(std::format("Example:\n  sonde {} {}{}", name, example, settings));
        command->callback([&chosen, run] { chosen = run; });
        if (!settings.empty())
            command->add_option("--set", given.settings, "A setting from the list below")
                ->type_name("KEY=VALUE")
                ->allow_extra_args(false);
        return command;
    };
    const auto take_workspace = [&](CLI::App* command) {
        const auto names = workspaces() | std::views::transform([](const Workspace* one) { return one->about().name; });
        command->add_option("WORKSPACE", given.workspace, joined(names))->required();
    };
    const auto take_project = [&](CLI::App* command) {
        command->add_option("PROJECT", given.file, "A .sonde file")->required();
    };
    const auto take_outputs = [&](CLI::App* command) {
        command->add_option("-o,--output", given.outputs, "Its ending picks the format; may be repeated")
            ->required()
            ->allow_extra_args(false);
    };

    CLI::App* info = add("info", "Say what a data file or project holds", "line1.dzt --json", run_info);
    info->add_option("FILE", given.file)->required();
    info->add_flag("--json", given.as_json, "Print one JSON object");

    CLI::App* detect =
        add("detect", "Propose findings", "pipes survey/ --set line_spacing_m=0.2 -o site.sonde -o site.json",
            run_detect, help_for({&About::data_settings, &About::detect_settings}));
    take_workspace(detect);
    detect->add_option("INPUT", given.inputs, "Files or folders")->required();
    take_outputs(detect);
    detect->add_option("--model", given.model, "A model folder, in place of the shipped one");
    detect->add_option("--method", given.method, "One of the workspace's methods");

    CLI::App* import =
        add("import", "Add labels to a project as accepted findings", "site.sonde as-built.csv", run_import);
    take_project(import);
    import->add_option("LABELS", given.inputs, "Label files or folders")->required();

    CLI::App* review = add("review", "Accept or reject findings, or with no option list them",
                           "site.sonde --accept-above 0.8 --reject 4", run_review);
    take_project(review);
    review->add_option("--accept", given.accept, "Ids of findings");
    review->add_option("--reject", given.reject, "Ids of findings");
    review
        ->add_option("--accept-above", given.accept_above, "Accept the unreviewed findings of at least this confidence")
        ->check(CLI::Range(0.0, 1.0));

    CLI::App* exporting = add("export", "Write a project's findings", "site.sonde -o site.dxf", run_export,
                              help_for({&About::export_settings}));
    take_project(exporting);
    take_outputs(exporting);
    exporting->add_option("--include", given.include)
        ->check(CLI::IsMember({"accepted", "unrejected"}))
        ->capture_default_str();

    CLI::App* process = add("process", "Filter and migrate radar data", "line1.dzt --set permittivity=9 -o line1.tif",
                            run_process, help_for("Settings", setting::radar));
    process->add_option("INPUT", given.inputs, "Files or folders")->required();
    process->add_option("-o,--output", given.output, "A .tif file, or a folder ending in /")->required();

    CLI::App* train =
        add("train", "Train a model", "pipes site.sonde -o my-model", run_train, help_for({&About::train_settings}));
    take_workspace(train);
    train->add_option("INPUT", given.inputs, "Projects, or data with labels beside it; with none, the simulator");
    train->add_option("-o,--output", given.output, "The model folder to write")->required();
    train->add_option("--model", given.model, "The model to start from, in place of the shipped one");
    train->add_option("--seed", given.seed)->capture_default_str();
    train->add_option("--credit", given.credit, "Who made the input, and its licence; kept in the model");

    CLI::App* score = add("score", "Compare findings with the truth", "site.json --truth as-built.csv", run_score,
                          help_for({&About::score_settings}));
    score->add_option("PREDICTED", given.file, "A findings file or a project")->required();
    score->add_option("--truth", given.inputs, "Label files or folders")->required();
    score->add_flag("--json", given.as_json, "Print one JSON object");

    CLI::App* simulate = add("simulate", "Write simulated data with its truth", "pipes -o demo --seed 7", run_simulate,
                             help_for({&About::simulate_settings}));
    take_workspace(simulate);
    simulate->add_option("-o,--output", given.output, "The folder to write to")->required();
    simulate->add_option("--seed", given.seed)->capture_default_str();
}

// A mistyped command must not open a window.
bool asks_for_window(std::span<char*> words, const CLI::App& app) {
    if (words.size() == 1) return true;
    const std::string first = words[1];
    const bool is_command = app.get_subcommand_no_throw(first) != nullptr || first.starts_with('-');
    return !is_command && (std::filesystem::exists(first) || first.find_first_of("./") != std::string::npos);
}

void open_window(std::span<char*> words) {
    for (const char* file : words.subspan(1)) {
        if (!std::filesystem::exists(file)) throw Error("{}: there is no such file or folder.", file);
    }
    const auto is_set = [](const char* variable) { return std::getenv(variable) != nullptr; };
    if (std::ranges::none_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}, is_set)) {
        throw Error("There is no display to open the window on. 'sonde --help' lists what works without one.");
    }
    const Path program = installation_folder() / "bin/sonde-gui";
    execv(program.c_str(), words.data());
    throw Error("{}: cannot be started: {}.", program, std::strerror(errno));
}

int run(std::span<char*> words) {
    Terminal terminal;
    try {
        CLI::App app("Sonde: review, correct and export what models find.", "sonde");
        app.get_formatter()->enable_footer_formatting(false);
        app.set_version_flag("--version", SONDE_VERSION);
        app.footer("Without a subcommand, 'sonde [FILE...]' opens the window.\n\nExample:\n  sonde site.sonde");
        Arguments arguments;
        Command command;
        declare_commands(app, arguments, command);
        if (asks_for_window(words, app)) open_window(words);
        try {
            app.require_subcommand(0, 1)->parse(static_cast<int>(words.size()), words.data());
        } catch (const CLI::ParseError& error) {
            return app.exit(error) == 0 ? success : wrong_usage;
        }
        if (!command) throw UsageError("Give a subcommand. 'sonde --help' lists them.");
        command(arguments, terminal);
    } catch (const UsageError& error) {
        terminal.complain(error.what());
        return wrong_usage;
    } catch (const Cancelled&) {
        terminal.complain("Cancelled.");
        return failure;
    } catch (const std::exception& error) {
        for (const Text& text : terminal.failures().texts()) terminal.complain(text.str());
        terminal.complain(error.what());
        return failure;
    }
    for (const Text& text : terminal.failures().texts()) terminal.complain(text.str());
    return terminal.failures().texts().empty() ? success : failure;
}

}  // namespace
}  // namespace sonde

int main(int argc, char** argv) {
    const int code = sonde::run({argv, static_cast<std::size_t>(argc)});
    // Every file is closed by now, and LibTorch would take a quarter of a second to put its operators away.
    std::fflush(nullptr);
    std::quick_exit(code);
}
