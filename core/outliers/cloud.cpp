#include "core/outliers/cloud.h"

#include "core/base/numbers.h"
#include "core/outliers/outlier_settings.h"
#include "core/review/regions.h"

namespace sonde::outliers {

Eigen::Vector3d Frame::to_file(const Place& place) const {
    Eigen::Vector3d file = origin + place.cast<double>().cwiseQuotient(metres_per_unit);
    for (int axis = 0; axis < 3; ++axis) {
        if (step[axis] != 0.0)
            file[axis] = std::round((file[axis] - step_offset[axis]) / step[axis]) * step[axis] + step_offset[axis];
    }
    return file;
}

Echo echo_of(int number, int of) {
    if (number < 1 || of < number) return Echo::unknown;
    if (of == 1) return Echo::only;
    return number < of ? Echo::not_last : Echo::last;
}

Region Cloud::region(std::span<const int> indices) const {
    Extent extent;
    for (const int index : indices) extent.extend(places[index]);
    Region result{runs_of(indices)};
    Eigen::Map<Eigen::Matrix<double, 3, 2>>(result.bounds.data()) << frame.to_file(extent.min()),
        frame.to_file(extent.max());
    return result;
}

std::vector<bool> already_marked(const Cloud& cloud, const Settings& settings) {
    std::bitset<256> is_noise = class_codes(settings.text(setting::noise_classes));
    if (cloud.legend != Legend::asprs) {
        for (int code = 0; code < 256; ++code) is_noise[code] = kind_of(code, cloud.legend) == Kind::outlier;
    }
    std::vector<bool> marked(cloud.size());
    for (std::size_t index = 0; index < cloud.classes.size(); ++index) {
        if (is_noise[cloud.classes[index]] || (!cloud.withheld.empty() && cloud.withheld[index] != 0))
            marked[index] = true;
    }
    return marked;
}

}  // namespace sonde::outliers
