#pragma once

#include <functional>
#include <stop_token>
#include <utility>

#include "core/base/error.h"

namespace sonde {

// A job's line to whoever started it: progress and notes go out, cancelling comes in. Safe to use from any thread.
class Progress {
public:
    struct Listener {
        std::function<void(double fraction, const Text& stage)> advanced;
        std::function<void(const Text& note)> noted;
    };

    Progress() = default;
    Progress(Listener listener, std::stop_token stop) : listener_(std::move(listener)), stop_(std::move(stop)) {}

    // The stretch [from, to] of this job, as a job of its own.
    [[nodiscard]] Progress part(double from, double to) const { return part(from, to, stage_); }
    [[nodiscard]] Progress part(double from, double to, const Text& stage) const {
        Progress result = *this;
        result.start_ = start_ + from * width_;
        result.width_ = (to - from) * width_;
        result.stage_ = stage;
        return result;
    }
    [[nodiscard]] Progress step(double index, double count) const { return part(index / count, (index + 1) / count); }

    // Throws Cancelled once the user has asked to stop.
    void report(double fraction) const {
        if (stop_.stop_requested()) throw Cancelled{};
        if (listener_.advanced) listener_.advanced(start_ + fraction * width_, stage_);
    }
    void note(const Text& text) const {
        if (listener_.noted) listener_.noted(text);
    }

private:
    Listener listener_;
    std::stop_token stop_;
    Text stage_;
    double start_ = 0.0;
    double width_ = 1.0;
};

}  // namespace sonde
