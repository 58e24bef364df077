#pragma once

#include "core/lining/line.h"
#include "views/paint/radar_slice.h"

namespace sonde::lining {

// A line ready to be drawn at any zoom, in a time that follows the screen and not the line's length.
// Its plots are in traces and samples, so that no calibration moves what is on the screen.
class Echogram {
public:
    explicit Echogram(Line line);

    [[nodiscard]] const Line& line() const { return line_; }
    [[nodiscard]] const Tone& tone() const { return tone_; }
    [[nodiscard]] Plot whole(const QRectF& area) const;
    [[nodiscard]] QImage render(const Plot& plot, const Tone& tone, double pixel_ratio) const;

private:
    Line line_;
    Tone tone_;
    std::vector<Volume> coarser_;
};

// Ticks in chainage, and in depth or else time, wherever the scale gives them.
[[nodiscard]] Captions radargram_captions(const Scale& scale, const Plot& plot);

[[nodiscard]] std::vector<Tick> chainage_ticks(const Scale& scale, const Range& traces, double length_px);

}  // namespace sonde::lining
