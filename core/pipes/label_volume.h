#pragma once

#include <functional>
#include <span>

#include "core/pipes/pipe.h"

namespace sonde::pipes {

using CellVisitor = std::function<void(std::size_t offset, double distance_from_axis_m)>;

// Visits the cells inside the pipe, or within `margin_m` of its wall. A cell near a bend may be visited twice.
// The axis is the top lowered by the radius. Each straight run ends square, and a ball fills the wedge at each bend.
void visit_cells(const Pipe& pipe, const Grid& grid, const Calibration& calibration, double margin_m,
                 const CellVisitor& visit);

// The paper's label volume on the file's own grid: 255 inside a pipe, else 0. A pipe with no diameter has no voxels.
[[nodiscard]] Mask label_volume(std::span<const Pipe> pipes, const Calibration& calibration);

// Run-length coded, for the project file, which keeps the predicted voxels under this name.
inline constexpr const char* voxels_key = "voxels";
[[nodiscard]] std::string encode_mask(const Mask& mask);
[[nodiscard]] Mask decode_mask(const std::string& code);

}  // namespace sonde::pipes
