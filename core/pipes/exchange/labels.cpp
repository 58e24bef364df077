#include "core/pipes/exchange/labels.h"

#include "core/base/error.h"
#include "core/gpr/label_pairing.h"
#include "core/pipes/exchange/findings_file.h"
#include "core/pipes/exchange/label_files.h"

namespace sonde::pipes {
namespace {

std::vector<LabelledPipe> read_found(const Path& path, std::vector<std::string>& sources) {
    std::vector<LabelledPipe> labels;
    for (const Sheet& sheet : read_findings_file(path)) {
        sources.push_back(sheet.source.name);
        const bool has_velocity = sheet.calibration.velocity_origin != VelocityOrigin::unknown;
        for (const Finding& finding : sheet.findings) {
            labels.push_back({placed(finding, sheet.calibration), sheet.source.name, finding.type, finding.note,
                              sheet.calibration.unit(),
                              has_velocity ? std::optional(sheet.calibration.velocity_m_per_ns) : std::nullopt});
        }
    }
    return labels;
}

Finding accepted(LabelledPipe label, const Sheet& sheet, const Path& path) {
    const Calibration& calibration = sheet.calibration;
    if (!label.unit.empty() && label.unit != calibration.unit()) {
        throw Error("{}: its labels are in {}, but {} is in {}.", path, label.unit, sheet.source.name,
                    calibration.unit());
    }
    if (calibration.is_volume() && !label.has_across)
        throw Error("{}: {} is a volume, so its labels need an 'across' column.", path, sheet.source.name);
    if (label.velocity_m_per_ns && calibration.velocity_origin != VelocityOrigin::unknown) {
        for (Point3& point : label.pipe.top) point.z() *= calibration.velocity_m_per_ns / *label.velocity_m_per_ns;
    }
    const Grid& grid = calibration.grid;
    const Point3 extent = calibration.to_world({grid.trace.last(), grid.line.last(), grid.sample.last()});
    // A pipe from the records may run on far beyond the survey, but it must pass near it.
    const auto is_absurd = [&](const Point3& point) {
        return point.z() > 2.0 * extent.z() || point.norm() > 1000.0 * extent.norm();
    };
    if (grid.size() > 1 && (nearest_on(label.pipe.top, extent / 2.0).distance > extent.norm() ||
                            std::ranges::any_of(label.pipe.top, is_absurd))) {
        throw Error("{}: a label lies far outside {}. Positions count from its first trace and line, in {}.", path,
                    sheet.source.name, calibration.unit());
    }
    Finding finding = finding_from(label.pipe, calibration);
    finding.source = sheet.source.id;
    finding.status = Status::accepted;
    finding.confidence = 1.0;
    finding.type = label.type;
    finding.note = label.note;
    return finding;
}

// False if the file is about none of the sheets. `fallback` is the sheet for labels whose name fits none.
bool add_labels(const Path& path, std::span<const Sheet> sheets, const SourceIndex& index,
                std::optional<std::size_t> fallback, Labels& result, const Progress& progress) {
    const std::optional<std::size_t> own = index.find(path.filename().string()).or_else([&] { return fallback; });
    std::vector<std::string> sources;
    std::vector<LabelledPipe> labels;
    if (extension_of(path) == ".json") {
        labels = read_found(path, sources);
    } else if (extension_of(path) == ".txt" && !own) {
        return false;
    } else if (own && is_yolo_file(path)) {
        labels = read_yolo_boxes(path, sheets[*own].calibration);
        sources.emplace_back();
    } else {
        labels = read_top_points(path, progress);
        for (const LabelledPipe& label : labels) {
            if (!std::ranges::contains(sources, label.source)) sources.push_back(label.source);
        }
        if (labels.empty()) sources.emplace_back();
    }

    // An empty file says that its source holds nothing, which is too much to believe of a file with another name.
    if (labels.empty() && sources == std::vector<std::string>(1) && !index.find(path.filename().string())) return false;

    Labels own_labels;
    std::map<std::string, std::size_t> paired;
    for (const std::string& name : sources) {
        if (const std::optional<std::size_t> sheet = name.empty() ? own : index.find(name)) {
            own_labels.try_emplace(paired[name] = *sheet);
        } else if (!name.empty() || sources.size() > 1) {
            progress.note({"{}: no source is named '{}', so its labels are left out.", path, name});
        }
    }
    for (const LabelledPipe& label : labels) {
        if (const auto sheet = paired.find(label.source); sheet != paired.end()) {
            own_labels[sheet->second].push_back(accepted(label, sheets[sheet->second], path));
        }
    }
    for (const auto& [sheet, findings] : own_labels) result[sheet].append_range(findings);
    return !paired.empty();
}

}  // namespace

Labels read_labels(std::span<const Path> paths, std::span<const Sheet> sheets, Failures& failures,
                   const Progress& progress) {
    const SourceIndex index =
        radar_source_index(sheets | std::views::transform([](const Sheet& sheet) { return sheet.source.name; }) |
                           std::ranges::to<std::vector>());
    Labels result;
    index.read_each(paths, failures, [&](const Path& file, std::optional<std::size_t> fallback) {
        return add_labels(file, sheets, index, fallback, result, progress);
    });
    return result;
}

Labels read_labels(std::span<const Path> paths, std::span<const Sheet> sheets, const Progress& progress) {
    Failures failures;
    Labels result = read_labels(paths, sheets, failures, progress);
    failures.throw_first();
    return result;
}

}  // namespace sonde::pipes
