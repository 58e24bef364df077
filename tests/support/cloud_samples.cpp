#include "tests/support/cloud_samples.h"

#include "core/outliers/formats/cloud_files.h"
#include "core/outliers/formats/column_writers.h"
#include "core/outliers/simulation/site.h"

namespace sonde::testing {

outliers::Cloud field_with(const std::vector<outliers::Place>& extra) {
    outliers::Dice dice(1);
    outliers::Cloud cloud{.frame = {.origin = {512'000.0, 6'144'000.0, 0.0}}};
    for (int row = 0; row < 120; ++row) {
        for (int column = 0; column < 120; ++column)
            cloud.places.emplace_back(outliers::Place(0.5F * column + 0.5F, 0.5F * row + 0.5F, 100.0F) +
                                      dice.scatter().cwiseProduct(outliers::Place(0.1F, 0.1F, 0.02F)));
    }
    cloud.places.append_range(extra);
    cloud.classes.assign(cloud.size(), outliers::asprs::ground);
    return cloud;
}

void save_cloud(const Path& path, const outliers::Cloud& cloud) {
    outliers::write_columns(path, outliers::columns_of(cloud), {});
}

std::vector<int> points_of_class(const Path& path, int code) {
    const outliers::Cloud cloud = outliers::read_cloud(path, {});
    return std::views::iota(0, cloud.size()) |
           std::views::filter([&](int index) { return cloud.classes.at(index) == code; }) |
           std::ranges::to<std::vector>();
}

}  // namespace sonde::testing
