#pragma once

#include <span>
#include <vector>

#include "core/review/finding.h"

namespace sonde::lining {

// The back face at one trace.
struct Pick {
    float sample = 0.0F;
    std::optional<Status> status;  // None where there is no curve. Rejected means unreadable.
    bool is_inferred = false;

    [[nodiscard]] bool is_readable() const { return status && status != Status::rejected; }
};

// A pick for each trace of the file.
using Profile = std::vector<Pick>;

[[nodiscard]] Profile profile_of(std::span<const Finding> findings, int traces);

// The pick between two traces, which takes its status from the nearer one. Outside the line there is none.
[[nodiscard]] Pick pick_at(const Profile& profile, double trace);

}  // namespace sonde::lining
