#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/cli/terminal.h"
#include "core/base/files.h"
#include "core/review/finding.h"

namespace sonde {

// Everything that a command line can say. Each command uses its own part.
struct Arguments {
    std::string workspace;
    Path file;
    std::vector<Path> inputs;
    std::vector<Path> outputs;
    Path output;
    Path model;
    std::string method;
    std::vector<std::string> settings;
    std::vector<FindingId> accept;
    std::vector<FindingId> reject;
    std::optional<double> accept_above;
    std::string include = "accepted";
    std::string credit;
    std::uint64_t seed = 1;
    bool as_json = false;
};

void run_info(const Arguments& arguments, Terminal& terminal);
void run_detect(const Arguments& arguments, Terminal& terminal);
void run_import(const Arguments& arguments, Terminal& terminal);
void run_review(const Arguments& arguments, Terminal& terminal);
void run_export(const Arguments& arguments, Terminal& terminal);
void run_process(const Arguments& arguments, Terminal& terminal);
void run_train(const Arguments& arguments, Terminal& terminal);
void run_score(const Arguments& arguments, Terminal& terminal);
void run_simulate(const Arguments& arguments, Terminal& terminal);

}  // namespace sonde
