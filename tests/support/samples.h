#pragma once

#include "core/base/files.h"
#include "core/pipes/pipe.h"

namespace sonde::testing {

[[nodiscard]] Path shared_data();
[[nodiscard]] Path fixtures();
[[nodiscard]] std::string content_of(const Path& path);

// 21 lines by 161 traces by 240 samples: 2 m by 8 m, and 2.75 m deep at 0.1 m/ns, with a 500 MHz pulse.
[[nodiscard]] Calibration street();

// The noiseless echoes of spheres, under a direct wave.
[[nodiscard]] Volume echoes_of(const Calibration& calibration, const std::vector<Point3>& tops);

// A GSSI file with a 60 ns window and 20 traces a metre. Each line of the volume is a channel.
[[nodiscard]] std::string dzt_bytes(const Volume& volume, int bits, float permittivity = 9.0F);

struct CommandResult {
    int exit_code = 0;
    std::string output;
    std::string errors;
};

// Runs the built command line, with no display.
CommandResult run_sonde(const std::vector<std::string>& arguments);
// The same, but a failure is an Error.
std::string output_of(const std::vector<std::string>& arguments);

}  // namespace sonde::testing
