#include "core/pipes/label_volume.h"

#include "core/base/parallel.h"

namespace sonde::pipes {
namespace {

std::pair<int, int> cells_between(const Axis& axis, double low, double high) {
    return {ceil_int(std::clamp<double>(axis.index_of(low), 0.0, axis.count)),
            floor_int(std::clamp(axis.index_of(high), -1.0, axis.count - 1.0))};
}

// A cylinder with square ends, or a ball where both ends are one point.
void visit_run(const Point3& from, const Point3& to, double reach_m, const Grid& grid, const Calibration& calibration,
               const CellVisitor& visit) {
    const DataPoint low = calibration.to_data(from.cwiseMin(to).array() - reach_m);
    const DataPoint high = calibration.to_data(from.cwiseMax(to).array() + reach_m);
    const auto [first_line, last_line] = cells_between(grid.line, low.line, high.line);
    const auto [first_trace, last_trace] = cells_between(grid.trace, low.trace, high.trace);
    const auto [first_sample, last_sample] = cells_between(grid.sample, low.sample, high.sample);
    std::vector<double> depths_m;
    for (int sample = first_sample; sample <= last_sample; ++sample)
        depths_m.push_back(calibration.depth(grid.sample.at(sample)));
    const double length_m = (to - from).norm();
    const Point3 direction = (to - from).normalized();
    const Eigen::Vector2d sideways = Eigen::Vector2d(-direction.y(), direction.x()).normalized();
    for (int line = first_line; line <= last_line; ++line) {
        for (int trace = first_trace; trace <= last_trace; ++trace) {
            Point3 offset = calibration.to_world(grid.at(line, trace, 0)) - from;
            if (std::abs(offset.head<2>().dot(sideways)) > reach_m) continue;
            for (int sample = first_sample; sample <= last_sample; ++sample) {
                offset.z() = depths_m[sample - first_sample] - from.z();
                const double along_m = offset.dot(direction);
                if (along_m < -1e-9 || along_m > length_m + 1e-9) continue;
                const double distance_m = (offset - along_m * direction).norm();
                if (distance_m <= reach_m) visit(grid.offset(line, trace, sample), distance_m);
            }
        }
    }
}

}  // namespace

void visit_cells(const Pipe& pipe, const Grid& grid, const Calibration& calibration, double margin_m,
                 const CellVisitor& visit) {
    const Point3 lowering(0.0, 0.0, pipe.radius_m());
    const double reach_m = pipe.radius_m() + margin_m;
    for (std::size_t index = 0; index < pipe.top.size(); ++index) {
        const Point3 here = pipe.top[index] + lowering;
        const bool is_last = index + 1 == pipe.top.size();
        if (pipe.top.size() == 1 || (index > 0 && !is_last)) visit_run(here, here, reach_m, grid, calibration, visit);
        if (!is_last) visit_run(here, pipe.top[index + 1] + lowering, reach_m, grid, calibration, visit);
    }
}

Mask label_volume(std::span<const Pipe> pipes, const Calibration& calibration) {
    Mask mask(calibration.grid);
    parallel_for(mask.lines(), [&](int line) {
        // The file's samples are not aligned from line to line, as the findings are.
        const Grid page{mask.grid.line.part(line, 1), mask.grid.trace, {mask.samples(), -calibration.line_delay(line)}};
        std::uint8_t* values = &mask(line, 0, 0);
        for (const Pipe& pipe : pipes) {
            if (pipe.diameter_m)
                visit_cells(pipe, page, calibration, 0.0, [&](std::size_t offset, double) { values[offset] = 255; });
        }
    });
    return mask;
}

std::string encode_mask(const Mask& mask) {
    Json code{{"axes", Json::array()}, {"runs", Json::array()}};
    for (const Axis& axis : {mask.grid.line, mask.grid.trace, mask.grid.sample}) {
        code["axes"].push_back({axis.count, axis.origin, axis.step});
    }
    for (auto at = mask.values.begin();
         (at = std::ranges::find_if(at, mask.values.end(), std::identity())) != mask.values.end();) {
        const auto end = std::find(at, mask.values.end(), 0);
        code["runs"].push_back({at - mask.values.begin(), end - at});
        at = end;
    }
    return to_text(code);
}

Mask decode_mask(const std::string& code) {
    const Json json = Json::parse(code);
    const auto axis = [&](int index) {
        const Json& parts = json.at("axes").at(index);
        return Axis{parts.at(0), parts.at(1), parts.at(2)};
    };
    Mask mask({axis(0), axis(1), axis(2)});
    for (const Json& run : json.at("runs")) {
        const std::size_t first = std::min(run.at(0).get<std::size_t>(), mask.values.size());
        std::fill_n(mask.values.data() + first, std::min(run.at(1).get<std::size_t>(), mask.values.size() - first),
                    255);
    }
    return mask;
}

}  // namespace sonde::pipes
