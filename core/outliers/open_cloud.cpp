#include "core/outliers/open_cloud.h"

#include "core/outliers/formats/cloud_files.h"

namespace sonde::outliers {

OpenCloud::OpenCloud(const Source& source, const Progress& progress)
    : cloud(read_cloud(verified_paths(source).front(), source.settings, Purpose::viewing, progress.part(0.0, 0.5))),
      survey(cloud.places, progress.part(0.5, 1.0)) {
    for (int index = 0; const bool is_marked : already_marked(cloud, source.settings)) {
        if (is_marked) marked.push_back(index);
        ++index;
    }
    for (const Part& part : survey.parts) {
        if (!std::ranges::binary_search(survey.doubtful, part.members.first)) solid.extend(part.box);
    }
    if (solid.isEmpty()) solid.extend(Place::Zero());
}

std::vector<int> OpenCloud::slots_of(std::span<const int> indices) const {
    std::vector<bool> is_wanted(cloud.size());
    for (const int index : indices) is_wanted.at(index) = true;
    return std::views::iota(0, cloud.size()) |
           std::views::filter([&](int slot) { return is_wanted[survey.tree.items()[slot].index]; }) |
           std::ranges::to<std::vector>();
}

}  // namespace sonde::outliers
