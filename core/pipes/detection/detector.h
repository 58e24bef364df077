#pragma once

#include "core/pipes/detection/model.h"
#include "core/pipes/pipe.h"

namespace sonde::setting {

inline const Setting pipe_threshold{.name = "threshold",
                                    .title = "Threshold",
                                    .minimum = 0.05,
                                    .maximum = 1,
                                    .fallback = "0.4",
                                    .help = "The least confidence of a proposal."};
inline const Setting gating{.name = "gating",
                            .title = "Region gating",
                            .choices = {"on", "off"},
                            .fallback = "on",
                            .help = "Decode only the regions that the network's encoder proposes."};

}  // namespace sonde::setting

namespace sonde::pipes {

struct Detection {
    std::vector<Pipe> pipes;  // Those that pass the threshold, the most confident first.
    Mask voxels;              // What the network takes for pipe, on its own grid.
    double score = 0.0;       // The confidence that the survey holds anything.
};

// The user's settings with the steps that the networks rely on switched on.
[[nodiscard]] Settings settings_for_detection(Settings settings);

[[nodiscard]] Detection detect(Model& model, const Processed& survey, const Settings& settings,
                               const Progress& progress = {});

// Labels as rebar every set of at least four shallow, parallel, evenly spaced pipes.
void label_meshes(std::vector<Pipe>& pipes, double wavelength_m);

}  // namespace sonde::pipes
