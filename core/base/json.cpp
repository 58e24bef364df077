#include "core/base/json.h"

#include "core/base/error.h"

namespace sonde {

std::string to_text(const Json& json, int indent) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

void read_json(const Path& path, const std::function<void(const Json&)>& read) {
    constexpr std::uint64_t limit_bytes = 1ULL << 30U;
    constexpr int limit_nesting = 64;
    require_content(path);
    const auto check_nesting = [&](int depth, Json::parse_event_t, Json&) {
        if (depth > limit_nesting) throw Error("{}: nested deeper than the limit of {} levels.", path, limit_nesting);
        return true;
    };
    try {
        read(Json::parse(read_file(path, limit_bytes), check_nesting));
    } catch (const Json::exception& error) {
        throw Error("{}: not the JSON expected here: {}", path, error.what());
    }
}

}  // namespace sonde
