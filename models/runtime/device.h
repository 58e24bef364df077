#pragma once

#include <torch/types.h>

namespace sonde::models {

// CUDA when LibTorch has it, else the processor.
[[nodiscard]] torch::Device best_device();

// Has the allocator keep freed blocks. Each layer's output is otherwise mapped afresh, which costs a third of the time.
void keep_freed_memory();

// bfloat16 where the processor has instructions for it, else float32. Weights are always float32.
[[nodiscard]] torch::Dtype compute_type();

// A batch of volumes on the device, in the type and memory order that convolutions are fastest in.
[[nodiscard]] torch::Tensor to_compute(const torch::Tensor& batch);

// A 3D convolution that stays on oneDNN's fast path whatever the size of the batch.
[[nodiscard]] torch::Tensor convolve(const torch::Tensor& input, const torch::Tensor& weight, const torch::Tensor& bias,
                                     torch::IntArrayRef stride, torch::IntArrayRef padding);

}  // namespace sonde::models
