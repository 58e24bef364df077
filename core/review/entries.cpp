#include "core/review/entries.h"

#include "core/base/numbers.h"

namespace sonde {
namespace {

constexpr int decimals = 4;

}  // namespace

Json empty_findings_file(const char* workspace) {
    return {{"sonde", 1}, {"workspace", workspace}, {"sources", Json::array()}, {"findings", Json::array()}};
}

Json source_entry(const Source& source, const char* unit) {
    Json entry{{"path", source.name},
               {"files", Json::array()},
               {"checked", source.is_checked},
               {"score", source.score ? Json(rounded(*source.score, decimals)) : Json()},
               {"unit", unit}};
    for (const SourceFile& file : source.files) entry["files"].push_back(file.path.filename().string());
    return entry;
}

Json finding_entry(const Finding& finding, const Source& source, const char* unit) {
    return {{"id", finding.id},
            {"source", source.name},
            {"label", finding.label},
            {"confidence", rounded(finding.confidence, decimals)},
            {"status", name_of(finding.status)},
            {"unit", unit},
            {"type", finding.type},
            {"note", finding.note},
            {"model", finding.model},
            {"reviewer", finding.reviewer}};
}

Json rates(const Tally& tally) {
    return {{"found", std::llround(tally.hits)},           {"false", std::llround(tally.false_alarms)},
            {"missed", std::llround(tally.misses)},        {"precision", rounded(tally.precision(), decimals)},
            {"recall", rounded(tally.recall(), decimals)}, {"f1", rounded(tally.f1(), decimals)}};
}

}  // namespace sonde
