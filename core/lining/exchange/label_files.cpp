#include "core/lining/exchange/label_files.h"

#include "core/gpr/label_pairing.h"
#include "core/lining/exchange/findings_file.h"
#include "core/lining/exchange/labelme.h"

namespace sonde::lining {

std::vector<Drawing> read_drawings(const Path& path, const Progress& progress) {
    std::vector<Drawing> drawings;
    if (extension_of(path) != ".json")
        throw Error("{}: lining labels are Labelme files or findings files, ending in .json.", path);
    read_json(path, [&](const Json& file) {
        if (!file.contains("shapes") && !file.contains("findings"))
            throw Error("{}: neither a Labelme file nor a findings file.", path);
        drawings =
            file.contains("shapes") ? std::vector{read_labelme(file, path, progress)} : read_findings(file, path);
    });
    return drawings;
}

void read_labels(std::span<const Path> paths, std::span<const std::string> sources, Failures& failures,
                 const Progress& progress, const std::function<void(std::size_t source, Drawing, const Path&)>& take) {
    const SourceIndex index = radar_source_index(sources);
    index.read_each(paths, failures, [&](const Path& file, std::optional<std::size_t> fallback) {
        bool is_used = false;
        for (Drawing& drawing : read_drawings(file, progress)) {
            const std::optional<std::size_t> source =
                drawing.source.empty() ? index.find(file.filename().string()).or_else([&] { return fallback; })
                                       : index.find(drawing.source);
            if (!source) continue;
            drawing.source = sources[*source];
            if (drawing.has_unreviewed)
                progress.note({"{}: it holds unreviewed proposals for {}, which are taken as labels all the same.",
                               file, drawing.source});
            take(*source, std::move(drawing), file);
            is_used = true;
        }
        return is_used;
    });
}

}  // namespace sonde::lining
