#include "core/outliers/exchange/labels.h"

#include "core/outliers/detection/clusters.h"
#include "core/outliers/exchange/findings_file.h"
#include "core/outliers/formats/cloud_files.h"
#include "core/outliers/noise_kinds.h"
#include "core/outliers/outlier_settings.h"
#include "core/review/source_index.h"

namespace sonde::outliers {
namespace {

bool is_cloud_file(const Path& path) { return std::ranges::contains(cloud_extensions(), extension_of(path)); }
bool is_label_file(const Path& path) { return is_cloud_file(path) || extension_of(path) == ".json"; }

}  // namespace

std::vector<int> Labels::outliers(int cloud_points) const {
    if (points != 0 && points != cloud_points)
        throw Error("{}: it labels {} points, but the cloud has {}. Labels need the same points in the same order.",
                    origin, points, cloud_points);
    std::vector<bool> is_outlier(cloud_points);
    for (std::size_t index = 0; !listed && index < kinds.size(); ++index)
        is_outlier[index] = kinds[index] == Kind::outlier;
    for (const Finding& finding : listed.value_or(std::vector<Finding>())) {
        if (region_of(finding).runs.back().end > cloud_points)
            throw Error("{}: it names points beyond the cloud's {}.", origin, cloud_points);
        for (const Interval& run : region_of(finding).runs)
            std::fill(is_outlier.begin() + run.first, is_outlier.begin() + run.end, true);
    }
    return std::views::iota(0, cloud_points) | std::views::filter([&](int index) { return is_outlier[index]; }) |
           std::ranges::to<std::vector>();
}

Labels labels_in(const Path& path, const Settings& settings) {
    // Positions play no part here, so their unit need not be known.
    const Cloud cloud = read_cloud(path, Settings().set(setting::unit, "metre"));
    if (cloud.classes.empty()) throw Error("{}: its points have no classes, so it labels nothing.", path);
    Labels labels{path, cloud.size(), {}, cloud.legend != Legend::asprs};
    labels.kinds.reserve(cloud.size());
    for (const auto& [code, is_marked] : std::views::zip(cloud.classes, already_marked(cloud, settings))) {
        const std::optional<Kind> kind = kind_of(code, cloud.legend);
        labels.kinds.push_back(is_marked ? Kind::outlier : kind == Kind::outlier ? std::nullopt : kind);
    }
    return labels;
}

std::map<std::size_t, Labels> read_labels(std::span<const Path> paths, std::span<const std::string> names,
                                          const Settings& settings, Failures& failures) {
    std::map<std::size_t, Labels> found;
    const SourceIndex index(names, is_cloud_file, is_label_file);
    index.read_each(paths, failures, [&](const Path& file, std::optional<std::size_t> fallback) {
        if (is_cloud_file(file)) {
            const std::optional<std::size_t> source =
                index.find(file.filename().string()).or_else([&] { return fallback; });
            if (!source) return false;
            Labels labels = labels_in(file, settings);
            labels.listed = std::move(found[*source].listed);
            found[*source] = std::move(labels);
            return true;
        }
        bool fits = false;
        const std::vector<ListedSource> lists = read_findings_file(file);
        for (const ListedSource& list : lists) {
            const std::optional<std::size_t> source =
                index.find(list.name).or_else([&] { return lists.size() == 1 ? fallback : std::nullopt; });
            if (!source) continue;
            Labels& labels = found[*source];
            if (labels.kinds.empty()) std::tie(labels.origin, labels.points) = std::pair(file, list.points);
            labels.listed = list.findings;
            fits = true;
        }
        return fits;
    });
    return found;
}

std::vector<Finding> findings_from(const Labels& labels, const OpenCloud& open) {
    const std::vector<int> indices = labels.outliers(open.cloud.size());
    std::vector<Finding> findings = labels.listed.value_or(std::vector<Finding>());
    const auto has_side = [](const Finding& finding) { return finding.type == low_side || finding.type == high_side; };
    if (labels.listed && std::ranges::all_of(findings, has_side)) {
        for (Finding& finding : findings) finding.shape = open.cloud.region(indices_of(region_of(finding)));
        return findings;
    }
    const auto points = open.slots_of(indices) | std::views::transform([](int slot) { return Scored{slot, 1.0F}; }) |
                        std::ranges::to<std::vector>();
    findings = clustered(open.cloud, open.survey, points);
    for (Finding& finding : findings) finding.status = Status::accepted;
    return findings;
}

std::optional<Path> labels_beside(const Source& source) {
    const Path& path = source.files.front().path;
    for (const std::string_view suffix : label_suffixes) {
        if (Path list = path.parent_path() / path.stem().string().append(suffix).append(".json");
            std::filesystem::is_regular_file(list))
            return list;
    }
    const Cloud cloud = read_cloud(path, source.settings);
    const bool is_classified =
        std::ranges::any_of(cloud.classes, [&](std::uint8_t code) { return kind_of(code, cloud.legend).has_value(); });
    return is_classified ? std::optional(path) : std::nullopt;
}

}  // namespace sonde::outliers
