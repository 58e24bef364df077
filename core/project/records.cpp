#include "core/project/records.h"

#include "core/base/error.h"
#include "core/review/regions.h"

namespace sonde {
namespace {

Json box_record(const Box& box) { return {box.left, box.top, box.right, box.bottom}; }

Box box_from(const Json& record) { return {record.at(0), record.at(1), record.at(2), record.at(3)}; }

Json horizon_record(const Horizon& horizon) {
    Json record{{"kind", "horizon"}, {"first_trace", horizon.first_trace}, {"inferred", Json::array()}};
    for (const HorizonPoint& point : horizon.points) record["samples"].push_back(point.sample);
    for (const Interval& run :
         intervals_where(horizon.traces().size(), [&](int index) { return horizon.points[index].is_inferred; }))
        record["inferred"].push_back({run.first, run.end});
    return record;
}

Horizon horizon_from(const Json& record) {
    Horizon horizon{record.at("first_trace")};
    for (const Json& sample : record.at("samples")) horizon.points.push_back({sample});
    if (horizon.points.empty() || horizon.first_trace < 0) throw std::runtime_error("a curve has no points");
    for (const Json& run : record.at("inferred")) {
        for (std::size_t index = run.at(0); index < run.at(1); ++index) horizon.points.at(index).is_inferred = true;
    }
    return horizon;
}

Json shape_record(const Shape& shape) {
    if (const auto* region = std::get_if<Region>(&shape))
        return {{"kind", "region"}, {"runs", runs_record(region->runs)}, {"bounds", region->bounds}};
    if (const auto* horizon = std::get_if<Horizon>(&shape)) return horizon_record(*horizon);
    if (const auto* box = std::get_if<Box>(&shape)) return {{"kind", "box"}, {"box", box_record(*box)}};
    const auto& tube = std::get<Tube>(shape);
    Json record{{"kind", "tube"}, {"top", Json::array()}};
    for (const DataPoint& point : tube.top) record["top"].push_back({point.trace, point.line, point.sample});
    if (tube.diameter_m) record["diameter_m"] = *tube.diameter_m;
    if (tube.box) record["box"] = box_record(*tube.box);
    return record;
}

Shape shape_from(const Json& record) {
    if (record.at("kind") == "region") return Region{runs_from(record.at("runs")), record.at("bounds")};
    if (record.at("kind") == "horizon") return horizon_from(record);
    if (record.at("kind") == "box") return box_from(record.at("box"));
    Tube tube;
    for (const Json& point : record.at("top")) tube.top.push_back({point.at(0), point.at(1), point.at(2)});
    if (tube.top.empty()) throw std::runtime_error("a finding has no points");
    if (record.contains("diameter_m")) tube.diameter_m = record["diameter_m"].get<double>();
    if (record.contains("box")) tube.box = box_from(record["box"]);
    return tube;
}

template <typename Item>
Json changes_record(const std::vector<Change<Item>>& changes, const Path& folder) {
    const auto side = [&](const std::optional<Item>& item) { return item ? to_record(*item, folder) : Json(); };
    Json record = Json::array();
    for (const Change<Item>& change : changes) record.push_back(Json::array({side(change.before), side(change.after)}));
    return record;
}

template <typename Item>
void changes_from(const Json& record, const Path& folder, std::vector<Change<Item>>& changes) {
    for (const Json& pair : record) {
        Change<Item>& change = changes.emplace_back();
        if (!pair.at(0).is_null()) from_record(pair[0], folder, change.before.emplace());
        if (!pair.at(1).is_null()) from_record(pair[1], folder, change.after.emplace());
    }
}

}  // namespace

Json to_record(const Finding& finding, const Path& /*folder*/) {
    Json record{{"id", finding.id},
                {"source", finding.source},
                {"label", finding.label},
                {"type", finding.type},
                {"note", finding.note},
                {"confidence", finding.confidence},
                {"status", name_of(finding.status)},
                {"model", finding.model},
                {"reviewer", finding.reviewer},
                {"shape", shape_record(finding.shape)}};
    if (finding.proposed_shape) record["proposed_shape"] = shape_record(*finding.proposed_shape);
    return record;
}

void from_record(const Json& record, const Path& /*folder*/, Finding& finding) {
    finding = {.id = record.at("id"),
               .source = record.at("source"),
               .label = record.at("label"),
               .type = record.at("type"),
               .note = record.at("note"),
               .confidence = record.at("confidence"),
               .status = status_named(record.at("status").get<std::string>()).value_or(Status::proposed),
               .model = record.at("model"),
               .reviewer = record.at("reviewer"),
               .shape = shape_from(record.at("shape"))};
    if (record.contains("proposed_shape")) finding.proposed_shape = shape_from(record["proposed_shape"]);
}

Json to_record(const Source& source, const Path& folder) {
    Json record{{"id", source.id},
                {"name", source.name},
                {"files", Json::array()},
                {"settings", source.settings.values()},
                {"checked", source.is_checked}};
    for (const SourceFile& file : source.files) {
        record["files"].push_back({{"path", file.path.lexically_proximate(folder).generic_string()},
                                   {"absolute_path", file.path.generic_string()},
                                   {"size", file.size_bytes},
                                   {"hash", file.hash}});
    }
    if (source.channel) record["channel"] = *source.channel;
    if (source.score) record["score"] = *source.score;
    return record;
}

void from_record(const Json& record, const Path& folder, Source& source) {
    source = {.id = record.at("id"),
              .name = record.at("name"),
              .settings = Settings(record.at("settings").get<std::map<std::string, std::string>>()),
              .is_checked = record.at("checked")};
    for (const Json& file : record.at("files")) {
        // The relative path follows a project moved with its data; the absolute one, a project moved alone.
        const Path relative = (folder / file.at("path").get<std::string>()).lexically_normal();
        const Path absolute = file.value("absolute_path", "");
        std::error_code ignored;
        const bool was_moved_alone = !exists(relative, ignored) && exists(absolute, ignored);
        source.files.push_back({was_moved_alone ? absolute : relative, file.at("size"), file.at("hash")});
    }
    if (source.files.empty()) throw std::runtime_error("a source has no files");
    if (record.contains("channel")) source.channel = record["channel"].get<int>();
    if (record.contains("score")) source.score = record["score"].get<double>();
}

Json to_record(const Edit& edit, const Path& folder) {
    return {{"sources", changes_record(edit.sources, folder)}, {"findings", changes_record(edit.findings, folder)}};
}

void from_record(const Json& record, const Path& folder, Edit& edit) {
    changes_from(record.at("sources"), folder, edit.sources);
    changes_from(record.at("findings"), folder, edit.findings);
}

}  // namespace sonde
