#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/gpr/volume.h"

namespace sonde {

// What a file says of itself. What it does not say stays empty.
struct RadarHeader {
    std::string format;
    int lines = 1;
    int traces = 0;
    int samples = 0;
    int bookkeeping_samples = 0;  // Words at the start of each trace that are not signal.
    bool is_picture = false;
    std::optional<double> time_window_ns;
    std::optional<double> trace_spacing_m;
    std::optional<double> line_spacing_m;
    std::optional<double> antenna_mhz;
    std::optional<double> permittivity;

    [[nodiscard]] Grid grid() const { return {{lines}, {traces}, {samples}}; }
};

struct Radargram {
    RadarHeader header;
    Volume samples;
    std::vector<int> mark_traces;  // Where the operator pressed the marker, on the first line.
};

// A file whose header has been read and checked.
struct RadarFile {
    RadarHeader header;
    std::vector<RadarHeader> channels;  // Only where each channel has a header of its own.
    bool is_cut_short = false;          // It ends inside a trace, which is dropped.
    int picture_bands = 0;
    int picture_bits = 0;
    std::function<Volume()> read_samples;
};

}  // namespace sonde
