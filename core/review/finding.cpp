#include "core/review/finding.h"

#include <array>
#include <utility>

namespace sonde {

std::string_view name_of(Status status) {
    constexpr std::array<std::string_view, 3> names{"proposed", "accepted", "rejected"};
    return names.at(std::to_underlying(status));
}

std::optional<Status> status_named(std::string_view name) {
    for (const Status status : {Status::proposed, Status::accepted, Status::rejected}) {
        if (name_of(status) == name) return status;
    }
    return std::nullopt;
}

}  // namespace sonde
