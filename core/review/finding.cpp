#include "core/review/finding.h"

#include <algorithm>
#include <array>
#include <utility>
#include "core/base/numbers.h"

namespace sonde {

Interval traces_of(const Shape& shape) {
    if (const auto* horizon = std::get_if<Horizon>(&shape)) return horizon->traces();
    if (const auto* box = std::get_if<Box>(&shape)) return {nearest_int(box->left), nearest_int(box->right) + 1};
    const auto [first, last] = std::ranges::minmax(std::get<Tube>(shape).top, {}, &DataPoint::trace);
    return {nearest_int(first.trace), nearest_int(last.trace) + 1};
}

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
