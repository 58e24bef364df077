#include "app/cli/terminal.h"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <indicators/progress_bar.hpp>
#include <iostream>

namespace sonde {
namespace {

std::atomic<bool> is_interrupted = false;

void interrupt(int signal) {
    is_interrupted = true;
    std::signal(signal, SIG_DFL);
}

void flatten(const Json& value, const std::string& prefix, std::vector<std::pair<std::string, std::string>>& lines) {
    for (const auto& [key, item] : value.items()) {
        if (item.is_object()) {
            flatten(item, prefix + key + " ", lines);
        } else if (!item.is_array()) {
            lines.emplace_back(prefix + key, item.is_null()     ? "not given"
                                             : item.is_string() ? item.get<std::string>()
                                                                : item.dump());
        }
    }
}

}  // namespace

Terminal::Terminal()
    : progress_({.advanced = std::bind_front(&Terminal::advance, this),
                 .noted = [this](const Text& note) { complain(note.str()); }},
                {}) {
    std::signal(SIGINT, interrupt);
    if (isatty(STDERR_FILENO) == 0) return;
    namespace option = indicators::option;
    bar_ = std::make_unique<indicators::ProgressBar>(option::BarWidth(30), option::ShowPercentage(true),
                                                     option::Stream(std::cerr));
}

Terminal::~Terminal() { clear_bar(); }

void Terminal::advance(double fraction, const Text& stage) {
    if (is_interrupted) throw Cancelled{};
    if (!bar_) return;
    const std::scoped_lock lock(mutex_);
    const auto percent = static_cast<std::size_t>(std::clamp(100.0 * fraction, 0.0, 99.0));
    const std::string state = std::format("{} {}", percent, stage.str());
    if (std::exchange(shown_, state) == state) return;
    bar_->set_option(indicators::option::PostfixText(std::format("{:<28}", stage.str())));
    bar_->set_progress(percent);
}

void Terminal::clear_bar() {
    if (!std::exchange(shown_, {}).empty()) std::cerr << "\r\033[K";
}

void Terminal::print(const std::string& line) {
    const std::scoped_lock lock(mutex_);
    clear_bar();
    std::cout << line << '\n' << std::flush;
}

void Terminal::print(const Json& result, bool as_json) {
    if (as_json) return print(to_text(result, 1));
    std::vector<std::pair<std::string, std::string>> lines;
    flatten(result, "", lines);
    std::size_t width = 0;
    for (const auto& [name, value] : lines) width = std::max(width, name.size());
    for (const auto& [name, value] : lines) print(std::format("{:<{}}  {}", name, width, value));
}

void Terminal::complain(const std::string& line) {
    const std::scoped_lock lock(mutex_);
    clear_bar();
    std::cerr << "sonde: " << line << '\n';
}

}  // namespace sonde
