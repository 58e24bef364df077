#pragma once

#include <memory>
#include <mutex>

#include "core/base/batch.h"
#include "core/base/json.h"
#include "core/base/progress.h"

namespace indicators {
class ProgressBar;
}

namespace sonde {

// Results go to standard output. Notes, failures and, on a terminal, a progress bar go to standard error.
// Ctrl+C cancels the job at its next report.
class Terminal {
public:
    Terminal();
    ~Terminal();

    [[nodiscard]] const Progress& progress() const { return progress_; }
    [[nodiscard]] Failures& failures() { return failures_; }

    void print(const std::string& line);
    // As JSON, or as one line for each plain value.
    void print(const Json& result, bool as_json);
    void complain(const std::string& line);

private:
    void advance(double fraction, const Text& stage);
    void clear_bar();

    std::mutex mutex_;
    std::unique_ptr<indicators::ProgressBar> bar_;
    std::string shown_;
    Progress progress_;
    Failures failures_;
};

}  // namespace sonde
