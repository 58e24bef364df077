#include "core/outliers/exchange/findings_file.h"

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/outliers/cloud.h"
#include "core/outliers/noise_kinds.h"
#include "core/outliers/run_record.h"
#include "core/review/entries.h"

namespace sonde::outliers {

void write_findings_file(const Path& path, std::span<const Dossier> dossiers) {
    Json file = empty_findings_file("outliers");
    for (const Dossier& dossier : dossiers) {
        Json& source = file["sources"].emplace_back(source_entry(dossier.source, "file"));
        if (const RunRecord run = run_record(dossier.derived); run.points > 0)
            source.update({{"points", run.points},
                           {"already_marked", run.already_marked},
                           {"method", run.method},
                           {"units", run.units}});
        for (const Finding& finding : dossier.findings) {
            const Region& region = region_of(finding);
            Json& entry = file["findings"].emplace_back(finding_entry(finding, dossier.source, "file"));
            entry.update({{"kind", noise_kind(finding)},
                          {"count", size_of(region)},
                          {"box", region.bounds},
                          {"runs", runs_record(region.runs)}});
        }
    }
    write_file(path, to_text(file) + '\n');
}

std::vector<ListedSource> read_findings_file(const Path& path) {
    std::vector<ListedSource> sources;
    read_json(path, [&](const Json& file) {
        if (file.at("workspace") != "outliers") throw Error("{}: these findings are not outliers.", path);
        std::map<std::string, std::size_t> places;
        const auto named = [&](const std::string& name) -> ListedSource& {
            if (places.emplace(name, sources.size()).second) sources.push_back({name});
            return sources[places[name]];
        };
        for (const Json& source : file.value("sources", Json::array()))
            named(source.at("path")).points = source.value("points", 0);
        for (const Json& entry : file.at("findings")) {
            if (entry.value("status", "") == "rejected") continue;
            if (!entry.contains("runs"))
                throw Error(
                    "{}: a finding has no 'runs', so its points are unknown. Give a classified cloud as the labels.",
                    path);
            const Region region{runs_from(entry["runs"])};
            if (region.runs.empty()) continue;
            if (region.runs.back().end > limit_points)
                throw Error("{}: a finding names points that no cloud has.", path);
            named(entry.at("source"))
                .findings.push_back({.label = outlier_label,
                                     .type = entry.value("type", ""),
                                     .note = entry.value("note", ""),
                                     .status = Status::accepted,
                                     .shape = region});
        }
    });
    for (const ListedSource& source : sources) {
        if (source.points < 0 || source.points > limit_points)
            throw Error("{}: no cloud has {} points.", path, source.points);
    }
    return sources;
}

}  // namespace sonde::outliers
