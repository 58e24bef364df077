#include "core/outliers/screen/survey.h"

namespace sonde::outliers {
namespace {

constexpr int most_solid_threshold = 2000;
// Larger bodies at these heights are roofs and crowns whose walls and trunks were not seen.
constexpr int most_in_flock = 60;
constexpr float highest_roof_m = 30.0F;
constexpr float highest_solid_m = 100.0F;
constexpr int wide_level = 5;

bool lies_apart(const Survey& survey, const Part& part, int largest_body) {
    if (part.body_points == largest_body) return false;
    if (part.body_points <= most_in_flock) return true;
    const float z = part.box.center().z();
    const float lowest_around = survey.floors.at(part.box.center(), wide_level).lowest.z();
    if (part.body_points >= survey.least_solid_points) return z > lowest_around + highest_solid_m;
    // A courtyard is lower than the roofs around it, but not than the street.
    return z < lowest_around - 2.0F * survey.spacing.area[part.members.first] ||
           z > survey.column_at(part.members.first).lowest.z() + highest_roof_m;
}

}  // namespace

Survey::Survey(std::span<const Place> places, const Progress& progress) : tree(places) {
    if (places.empty()) return;
    spacing = measure_spacing(tree, progress.part(0.3, 0.7));
    parts = find_parts(tree, spacing, progress.part(0.7, 0.9));
    const int largest_body = std::ranges::max(parts | std::views::transform(&Part::body_points));
    least_solid_points = std::min(most_solid_threshold, largest_body / 20 + 1);
    floors = Floors(tree, spacing, parts, least_solid_points);

    std::vector<int> apart;
    for (const Part& part : parts) {
        if (lies_apart(*this, part, largest_body))
            apart.append_range(std::views::iota(part.members.first, part.members.end));
    }
    std::ranges::set_union(spacing.lonely, apart, std::back_inserter(doubtful));
}

int Survey::body_points(int slot) const {
    return std::ranges::upper_bound(parts, slot, {}, [](const Part& part) { return part.members.end; })->body_points;
}

}  // namespace sonde::outliers
