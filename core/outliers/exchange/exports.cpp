#include "core/outliers/exchange/exports.h"

#include "core/base/spreadsheet.h"
#include "core/outliers/formats/cleaned_files.h"
#include "core/outliers/formats/cloud_files.h"
#include "core/outliers/outlier_settings.h"
#include "core/outliers/run_record.h"
#include "core/outliers/screen/survey.h"

namespace sonde::outliers {
namespace {

std::vector<std::uint8_t> new_classes(const Dossier& dossier, const Path& input) {
    const Source& source = dossier.source;
    std::vector<std::uint8_t> classes;
    if (source.settings.text(setting::classify) == "all") {
        classes = scene_classes(dossier.derived) | std::views::transform(asprs_code) | std::ranges::to<std::vector>();
        const std::vector<bool> is_marked = already_marked(read_cloud(input, source.settings), source.settings);
        if (classes.size() != is_marked.size() && is_marked.size() >= least_points_to_judge)
            throw Error("{}: classify is 'all', but its points have not been classified. Detect again.", source.name);
        for (std::size_t index = 0; index < classes.size(); ++index) {
            if (is_marked[index]) classes[index] = 0;
        }
    }
    for (const Finding& finding : dossier.findings) {
        for (const Interval& run : region_of(finding).runs) {
            classes.resize(std::max<std::size_t>(classes.size(), run.end));
            std::ranges::fill(std::span(classes).subspan(run.first, run.size()),
                              finding.type == low_side ? asprs::low_noise : asprs::high_noise);
        }
    }
    return classes;
}

}  // namespace

Path cleaned_name(const Source& source) {
    Path name = source.files.front().path.filename();
    return is_las_file(name) || extension_of(name) == ".ply" ? name : name.replace_extension(".laz");
}

std::vector<Path> cleaned_files(const Source& source, const Path& output) {
    if (source.settings.text(setting::noise) != "separated") return {output};
    return {output, output.parent_path() / (output.stem().string() + "-outliers" + output.extension().string())};
}

void write_cleaned_cloud(const Dossier& dossier, const Path& output, const Progress& progress) {
    const Path input = verified_paths(dossier.source).front();
    const std::string treatment = dossier.source.settings.text(setting::noise);
    const bool drops = treatment == "dropped" || treatment == "separated";
    Cleaning cleaning{new_classes(dossier, input), drops ? Cleaning::Keep::inliers : Cleaning::Keep::all,
                      treatment == "withheld"};
    const std::vector<Path> files = cleaned_files(dossier.source, output);
    for (const auto& [index, file] : files | std::views::enumerate) {
        write_cleaned(input, file, cleaning, progress.step(index, files.size()));
        cleaning.keep = Cleaning::Keep::outliers;
    }
}

Eigen::Vector3d middle_of(const Finding& finding) {
    return Eigen::Map<const Eigen::Matrix<double, 3, 2>>(region_of(finding).bounds.data()).rowwise().mean();
}

std::map<std::string, std::array<KindCount, 3>> count_by_kind(std::span<const Finding> findings) {
    std::map<std::string, std::array<KindCount, 3>> counts;
    for (const Finding& finding : findings) {
        KindCount& count = counts[noise_kind(finding)].at(std::to_underlying(finding.status));
        ++count.findings;
        count.points += size_of(region_of(finding));
    }
    return counts;
}

void write_qc_table(const Path& path, std::span<const Dossier> dossiers) {
    using Number = std::optional<double>;
    Spreadsheet table{"Outliers",
                      {{"record"},
                       {"source"},
                       {"kind"},
                       {"status"},
                       {"points", 0},
                       {"id", 0},
                       {"confidence", 3},
                       {"x", 7},
                       {"y", 7},
                       {"z", 3},
                       {"proposed_by"},
                       {"decided_by"},
                       {"note"}}};
    const auto add_total = [&](const std::string& source, const std::string& kind, std::string_view status,
                               double points, const std::string& method) {
        table.rows.push_back({"total", source, kind, std::string(status), Number(points), Number(), Number(), Number(),
                              Number(), Number(), method, "", ""});
    };
    for (const auto& [source, derived, findings] : dossiers) {
        const RunRecord run = run_record(derived);
        if (run.points > 0) add_total(source.name, "all points", "", run.points, run.method);
        if (run.already_marked > 0) add_total(source.name, "already marked", "", run.already_marked, "");
        for (const auto& [kind, counts] : count_by_kind(findings)) {
            for (const auto& [status, count] : counts | std::views::enumerate) {
                if (count.findings > 0)
                    add_total(source.name, kind, name_of(static_cast<Status>(status)),
                              static_cast<double>(count.points), "");
            }
        }
    }
    for (const auto& [source, derived, findings] : dossiers) {
        for (const Finding& finding : findings) {
            const Region& region = region_of(finding);
            const Eigen::Vector3d middle = middle_of(finding);
            table.rows.push_back({"finding", source.name, noise_kind(finding), std::string(name_of(finding.status)),
                                  Number(size_of(region)), Number(finding.id), Number(finding.confidence),
                                  Number(middle.x()), Number(middle.y()), Number(middle.z()), finding.model,
                                  finding.reviewer, finding.note});
        }
    }
    write_csv(path, table);
}

}  // namespace sonde::outliers
