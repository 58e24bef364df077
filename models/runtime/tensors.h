#pragma once

#include <torch/types.h>

#include "core/gpr/volume.h"

namespace sonde::models {

// The volume's own memory as a [line, trace, sample] tensor. The volume must outlive it.
[[nodiscard]] inline torch::Tensor view_of(const Volume& volume) {
    return torch::from_blob(const_cast<float*>(volume.values.data()),
                            {volume.lines(), volume.traces(), volume.samples()});
}

}  // namespace sonde::models
