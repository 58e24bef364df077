#pragma once

#include "core/base/files.h"
#include "core/base/progress.h"
#include "core/pipes/pipe.h"

namespace sonde::pipes {

// A pipe as a label file gives it. What the file does not say is empty.
struct LabelledPipe {
    Pipe pipe;
    std::string source;
    std::string type;
    std::string note;
    std::string unit;
    std::optional<double> velocity_m_per_ns;  // That its depths were worked out with.
    bool has_across = true;
    bool is_rejected = false;
};

// The paper's labels: a row for each top point, and a diameter. Rows with one id are one pipe.
[[nodiscard]] std::vector<LabelledPipe> read_top_points(const Path& path, const Progress& progress);

// A .txt file that is empty or starts with a number, where a table would start with words.
[[nodiscard]] bool is_yolo_file(const Path& path);

// Rows of class, centre, width and height, as parts of the section's size. A classes.txt beside it may name "rebar".
[[nodiscard]] std::vector<LabelledPipe> read_yolo_boxes(const Path& path, const Calibration& calibration);

}  // namespace sonde::pipes
