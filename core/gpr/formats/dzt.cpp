#include "core/gpr/formats/dzt.h"

#include <array>
#include <fstream>
#include <regex>

#include "core/base/byte_reader.h"
#include "core/gpr/formats/radar_files.h"
#include "core/gpr/radar_settings.h"

namespace sonde {
namespace {

constexpr std::size_t header_bytes = 1024;
constexpr int limit_channels = 256;

// Byte offsets in each channel's header.
enum Field : std::uint8_t {
    data_offset_code = 2,
    samples_per_trace = 4,
    bits_per_sample = 6,
    traces_per_metre = 14,
    window_ns = 26,
    channel_count = 52,
    operator_permittivity = 54,
    antenna_name = 98,
};

// The name is a frequency, a model number or free text.
std::optional<double> antenna_mhz_from(const std::string& name) {
    static const std::regex frequency(R"(([0-9]+[.,]?[0-9]*) *([MG])Hz)", std::regex::icase);
    if (std::smatch match; std::regex_search(name, match, frequency)) {
        const double scale = lower_case(match.str(2)) == "g" ? 1000.0 : 1.0;
        return if_plausible(parse_number(match.str(1)).value_or(0.0) * scale, setting::antenna_mhz);
    }
    constexpr std::array<std::pair<std::string_view, double>, 8> models{{{"3207", 100},
                                                                         {"5106", 200},
                                                                         {"5104", 270},
                                                                         {"50270", 270},
                                                                         {"5103", 400},
                                                                         {"50400", 400},
                                                                         {"3101", 900},
                                                                         {"5100", 1600}}};
    for (const auto& [model, mhz] : models) {
        if (name.starts_with(model)) return mhz;
    }
    return std::nullopt;
}

// A float as the operator typed it: 0.1 rather than 0.100000001.
double as_typed(float value) { return parse_number(std::format("{}", value)).value_or(0.0); }

RadarHeader read_channel(const ByteReader& reader, std::size_t start, RadarHeader header) {
    const auto number = [&](Field field) { return as_typed(reader.at<float>(start + field)); };
    header.time_window_ns = if_plausible(number(window_ns), setting::time_window_ns);
    header.trace_spacing_m = if_plausible(1.0 / number(traces_per_metre), setting::trace_spacing_m);
    // Consoles write 1 when the operator has entered nothing, and no ground is as fast as air.
    const double permittivity = number(operator_permittivity);
    header.permittivity = permittivity > 1.0 ? if_plausible(permittivity, setting::permittivity) : std::nullopt;
    header.antenna_mhz = antenna_mhz_from(reader.text(start + antenna_name, 14));
    return header;
}

// Channels alternate trace by trace.
template <typename Stored>
Volume read_traces(const Path& path, std::size_t data_offset, const Grid& grid) {
    constexpr float zero_level = std::is_signed_v<Stored> ? 0.0F : 1U << (8 * sizeof(Stored) - 1);
    std::ifstream stream(path, std::ios::binary);
    stream.seekg(static_cast<std::streamoff>(data_offset));
    Volume volume(grid);
    std::vector<Stored> stored(grid.sample.count);
    for (int trace = 0; trace < volume.traces(); ++trace) {
        for (int line = 0; line < volume.lines(); ++line) {
            stream.read(reinterpret_cast<char*>(stored.data()), std::ssize(stored) * sizeof(Stored));
            std::ranges::transform(stored, &volume(line, trace, 0),
                                   [](Stored value) { return static_cast<float>(value) - zero_level; });
        }
    }
    if (!stream) throw Error("{}: reading stopped before the end of the file.", path);
    return volume;
}

}  // namespace

RadarFile open_dzt(const Path& path) {
    const std::uint64_t size = require_content(path);
    const std::string start = read_start(path, header_bytes * limit_channels);
    const ByteReader reader(start, path);
    const int samples = reader.at<std::uint16_t>(samples_per_trace);
    const int bits = reader.at<std::uint16_t>(bits_per_sample);
    const int channels = std::max<int>(1, reader.at<std::uint16_t>(channel_count));
    const std::size_t code = reader.at<std::uint16_t>(data_offset_code);
    // The tag at the start varies too much to serve as a signature, so the layout itself is checked.
    if ((bits != 8 && bits != 16 && bits != 32) || samples == 0 || channels > limit_channels || code == 0) {
        throw Error("{}: not a GSSI DZT file (its header gives {} bits, {} samples and {} channels).", path, bits,
                    samples, channels);
    }
    const std::size_t data_offset = header_bytes * std::max<std::size_t>(code < header_bytes ? code : 0, channels);
    const std::uint64_t position_bytes = static_cast<std::uint64_t>(channels) * samples * bits / 8;
    if (size < data_offset + position_bytes) {
        throw Error("{}: the file is cut off before its first trace ends. Copy it again from its origin.", path);
    }
    const std::uint64_t traces = (size - data_offset) / position_bytes;
    require_sane_size(path, channels, traces, samples);

    RadarFile file{.is_cut_short = (size - data_offset) % position_bytes != 0};
    const RadarHeader common{
        .format = "GSSI DZT", .traces = static_cast<int>(traces), .samples = samples, .bookkeeping_samples = 2};
    for (int channel = 0; channel < channels; ++channel) {
        RadarHeader own = read_channel(reader, channel * header_bytes, common);
        if (channel > 0) {
            // Later headers may be left blank, and all channels share one wheel.
            own.trace_spacing_m = file.channels.front().trace_spacing_m;
            if (!own.time_window_ns) own = file.channels.front();
        }
        file.channels.push_back(own);
    }
    file.header = file.channels.front();
    file.header.lines = channels;
    const auto read = bits == 8    ? read_traces<std::uint8_t>
                      : bits == 16 ? read_traces<std::uint16_t>
                                   : read_traces<std::int32_t>;
    file.read_samples = std::bind_front(read, path, data_offset, file.header.grid());
    return file;
}

}  // namespace sonde
