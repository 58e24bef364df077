#include "core/gpr/formats/gprmax.h"

#include <highfive/highfive.hpp>

#include "core/gpr/formats/radar_files.h"
#include "core/gpr/radar_settings.h"

namespace sonde {
namespace {

template <typename Read>
auto with_file(const Path& path, const Read& read) {
    const HighFive::SilenceHDF5 quiet;
    try {
        return read(HighFive::File(path.string(), HighFive::File::ReadOnly));
    } catch (const HighFive::Exception& error) {
        throw Error("{}: not a gprMax output file, or a cut-off one ({}).", path, trimmed(error.what()));
    }
}

// The electric field of a receiver. Links and external storage could lead to other files, so they are not followed.
HighFive::DataSet field_of(const HighFive::File& file, int receiver) {
    const auto require_own = [](const auto& group, const std::string& name) {
        if (group.getLinkType(name) != HighFive::LinkType::Hard) throw HighFive::FileException("it links elsewhere");
        return name;
    };
    const HighFive::Group receivers = file.getGroup(require_own(file, "rxs"));
    const HighFive::Group group = receivers.getGroup(require_own(receivers, std::format("rx{}", receiver + 1)));
    for (const char* component : {"Ez", "Ey", "Ex"}) {
        if (!group.exist(component)) continue;
        HighFive::DataSet field = group.getDataSet(require_own(group, component));
        const auto storage = field.getCreatePropertyList();
        if (H5Pget_external_count(storage.getId()) > 0 || H5Pget_layout(storage.getId()) == H5D_VIRTUAL) break;
        return field;
    }
    throw HighFive::FileException("it holds no electric field");
}

// The file has no positions, but it has the receiver's step in cells and the size of a cell.
std::optional<double> trace_spacing_m(const HighFive::File& file) {
    for (const char* name : {"dx_dy_dz", "dx, dy, dz"}) {
        if (!file.hasAttribute(name) || !file.hasAttribute("rxsteps")) continue;
        const auto cell_m = file.getAttribute(name).read<std::array<double, 3>>();
        const auto steps = file.getAttribute("rxsteps").read<std::array<long, 3>>();
        return if_plausible(std::hypot(steps[0] * cell_m[0], steps[1] * cell_m[1], steps[2] * cell_m[2]),
                            setting::trace_spacing_m);
    }
    return std::nullopt;
}

Volume read_fields(const HighFive::File& file, const Grid& grid) {
    Volume volume(grid);
    Array3<float> by_time({{1}, grid.sample, grid.trace});
    for (int line = 0; line < volume.lines(); ++line) {
        const HighFive::DataSet field = field_of(file, line);
        if (field.getElementCount() != by_time.values.size()) throw HighFive::FileException("its receivers differ");
        field.read_raw(by_time.values.data());
        for (int trace = 0; trace < volume.traces(); ++trace) {
            for (int sample = 0; sample < volume.samples(); ++sample)
                volume(line, trace, sample) = by_time(0, sample, trace);
        }
    }
    return volume;
}

}  // namespace

RadarFile open_gprmax(const Path& path) {
    const RadarHeader header = with_file(path, [&](const HighFive::File& file) {
        std::vector<std::size_t> shape = field_of(file, 0).getDimensions();
        shape.resize(2, 1);
        const std::size_t receivers = file.getGroup("rxs").getNumberObjects();
        require_sane_size(path, receivers, shape[1], shape[0]);
        const double window_ns = file.getAttribute("dt").read<double>() * 1e9 * static_cast<double>(shape[0]);
        return RadarHeader{.format = "gprMax HDF5",
                           .lines = static_cast<int>(receivers),
                           .traces = static_cast<int>(shape[1]),
                           .samples = static_cast<int>(shape[0]),
                           .time_window_ns = if_plausible(window_ns, setting::time_window_ns),
                           .trace_spacing_m = shape[1] > 1 ? trace_spacing_m(file) : std::nullopt};
    });
    return {.header = header, .read_samples = [path, grid = header.grid()] {
                return with_file(path, [&](const HighFive::File& file) { return read_fields(file, grid); });
            }};
}

}  // namespace sonde
