#include "core/gpr/formats/radar_files.h"

#include <array>
#include <ranges>

#include "core/gpr/formats/dzt.h"
#include "core/gpr/formats/gprmax.h"
#include "core/gpr/formats/picture.h"
#include "core/gpr/formats/tiff.h"

namespace sonde {
namespace {

struct Format {
    std::string_view extension;
    RadarFile (*open)(const Path&);
};

constexpr std::array formats{Format{".dzt", open_dzt},      Format{".tif", open_tiff},    Format{".tiff", open_tiff},
                             Format{".out", open_gprmax},   Format{".png", open_picture}, Format{".jpg", open_picture},
                             Format{".jpeg", open_picture}, Format{".bmp", open_picture}};

void require_same_scale(const RadarHeader& first, const RadarHeader& other, const Path& first_path, const Path& path) {
    const auto differs = [](std::optional<double> left, std::optional<double> right) {
        return std::abs(left.value_or(0.0) - right.value_or(0.0)) > 1e-3 * left.value_or(0.0);
    };
    const char* difference = other.samples != first.samples                          ? "number of samples"
                             : differs(first.time_window_ns, other.time_window_ns)   ? "time window"
                             : differs(first.trace_spacing_m, other.trace_spacing_m) ? "trace spacing"
                                                                                     : nullptr;
    if (difference != nullptr) {
        throw Error("{}: its {} differs from that of {}, so they cannot be one volume. Leave out line_spacing_m.", path,
                    difference, first_path.filename());
    }
}

// The second word of a trace flags a mark. Where many traces differ in it, it serves another purpose.
std::vector<int> marked_traces(const Volume& volume) {
    std::vector<float> words(volume.traces());
    for (int trace = 0; trace < volume.traces(); ++trace) words[trace] = volume(0, trace, 1);
    const float plain = median(words);
    if (5 * std::ranges::count(words, plain) < 4 * std::ssize(words)) return {};
    return intervals_where(volume.traces(), [&](int trace) { return words[trace] != plain; }) |
           std::views::transform(&Interval::first) | std::ranges::to<std::vector>();
}

void tidy(Volume& volume, int bookkeeping_samples, const Path& path) {
    constexpr float largest = 1e18F;
    if (std::ranges::count_if(volume.values, [](float value) { return !(std::abs(value) < largest); }) > 0) {
        throw Error("{}: some samples are not finite numbers.", path);
    }
    for (int line = 0; line < volume.lines(); ++line) {
        for (int index = 0; index < volume.traces(); ++index) {
            const std::span<float> trace = volume.trace(line, index);
            std::fill_n(trace.begin(), bookkeeping_samples, trace[bookkeeping_samples]);
        }
    }
}

}  // namespace

std::vector<std::string_view> radar_extensions() {
    return formats | std::views::transform(&Format::extension) | std::ranges::to<std::vector>();
}

bool is_radar_file(const Path& path) { return std::ranges::contains(formats, extension_of(path), &Format::extension); }

RadarFile open_radar_file(const Path& path) {
    require_content(path);
    const auto* format = std::ranges::find(formats, extension_of(path), &Format::extension);
    if (format == formats.end()) {
        throw Error("{}: not a kind of radar file that Sonde reads ({}).", path, joined(radar_extensions()));
    }
    return format->open(path);
}

Radargram read_radargram(std::span<const Path> paths, std::optional<int> channel, const Progress& progress) {
    std::vector<RadarFile> files;
    Radargram result;
    RadarHeader& header = result.header;
    for (const Path& path : paths) {
        const RadarFile& file = files.emplace_back(open_radar_file(path));
        if (file.is_cut_short) progress.note({"{}: the file ends inside a trace, which is left out.", path});
        if (channel && *channel >= std::ssize(file.channels)) throw Error("{}: has no channel {}.", path, *channel + 1);
        const RadarHeader& own = channel ? file.channels[*channel] : file.header;
        if (files.size() == 1) header = own;
        require_same_scale(header, own, paths.front(), path);
        for (const RadarHeader& part : file.channels) {
            if (!channel) require_same_scale(header, part, paths.front(), path);
        }
        header.lines += files.size() == 1 ? 0 : own.lines;
        header.traces = std::max(header.traces, own.traces);
    }
    require_sane_size(paths.front(), header.lines, header.traces, header.samples);

    int next_line = 0;
    for (std::size_t index = 0; index < files.size(); ++index) {
        progress.report(static_cast<double>(index) / files.size());
        Volume part = files[index].read_samples();
        if (index == 0 && header.bookkeeping_samples > 1) result.mark_traces = marked_traces(part);
        tidy(part, files[index].header.bookkeeping_samples, paths[index]);
        if (part.grid == header.grid() && files.size() == 1) {
            result.samples = std::move(part);
            break;
        }
        if (index == 0) result.samples = Volume(header.grid());
        for (int line = channel.value_or(0); line < (channel ? *channel + 1 : part.lines()); ++line) {
            std::copy_n(&part(line, 0, 0), part.grid.offset(1, 0, 0), &result.samples(next_line++, 0, 0));
        }
    }
    return result;
}

void require_sane_size(const Path& path, std::uint64_t lines, std::uint64_t traces, std::uint64_t samples) {
    constexpr std::uint64_t least_samples = 8;
    constexpr std::uint64_t limit_lines = 4096;
    constexpr std::uint64_t limit_samples = 65'536;
    constexpr std::uint64_t limit_values = 2'000'000'000;
    if (lines == 0 || traces == 0 || samples < least_samples) {
        throw Error("{}: holds no whole trace of at least {} samples.", path, least_samples);
    }
    if (lines > limit_lines || samples > limit_samples || traces > limit_values / (lines * samples)) {
        throw Error(
            "{}: {} lines of {} traces of {} samples is past the limit ({} lines, {} samples a trace, {} values).",
            path, lines, traces, samples, limit_lines, limit_samples, limit_values);
    }
}

std::optional<double> if_plausible(double value, const Setting& setting) {
    return value >= setting.minimum && value <= setting.maximum ? std::optional(value) : std::nullopt;
}

}  // namespace sonde
