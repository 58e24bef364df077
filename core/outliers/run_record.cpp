#include "core/outliers/run_record.h"

#include <cstring>

#include "core/base/json.h"

namespace sonde::outliers {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(RunRecord, points, already_marked, spacing_m, units, method)

namespace {

template <typename Item>
std::string bytes_of(std::span<const Item> items) {
    return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
}

template <typename Item>
std::vector<Item> items_in(const Derived& derived, const char* name) {
    const auto found = derived.find(name);
    std::vector<Item> items(found == derived.end() ? 0 : found->second.size() / sizeof(Item));
    if (!items.empty()) found->second.copy(reinterpret_cast<char*>(items.data()), items.size() * sizeof(Item));
    return items;
}

}  // namespace

void remember(const RunRecord& record, std::span<const PointScore> scores, std::span<const SceneClass> classes,
              Derived& derived) {
    derived["run"] = to_text(record);
    derived["scores"] = bytes_of(scores);
    derived["classes"] = bytes_of(classes);
}

RunRecord run_record(const Derived& derived) {
    return derived.contains("run") ? Json::parse(derived.at("run")).get<RunRecord>() : RunRecord();
}

std::vector<PointScore> point_scores(const Derived& derived) { return items_in<PointScore>(derived, "scores"); }

std::vector<SceneClass> scene_classes(const Derived& derived) { return items_in<SceneClass>(derived, "classes"); }

}  // namespace sonde::outliers
