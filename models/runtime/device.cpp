#include "models/runtime/device.h"

#include <malloc.h>
#include <torch/cuda.h>

namespace sonde::models {

torch::Device best_device() {
    static const torch::Device device(torch::cuda::is_available() ? torch::kCUDA : torch::kCPU);
    return device;
}

void keep_freed_memory() {
    constexpr int mebibyte = 1 << 20;
    mallopt(M_MMAP_THRESHOLD, 32 * mebibyte);
    mallopt(M_TRIM_THRESHOLD, 256 * mebibyte);
}

torch::Dtype compute_type() {
    return best_device().is_cpu() && __builtin_cpu_supports("avx512bf16") != 0 ? torch::kBFloat16 : torch::kFloat32;
}

torch::Tensor to_compute(const torch::Tensor& batch) {
    return batch.to(best_device(), compute_type(), false, false, torch::MemoryFormat::ChannelsLast3d);
}

torch::Tensor convolve(const torch::Tensor& input, const torch::Tensor& weight, const torch::Tensor& bias,
                       torch::IntArrayRef stride, torch::IntArrayRef padding) {
    const torch::Tensor data = input.contiguous(torch::MemoryFormat::ChannelsLast3d);
    const torch::Tensor kernel = to_compute(weight);
    const torch::Tensor offset = bias.defined() ? bias.to(input.dtype()) : bias;
    if (input.is_cpu()) return at::mkldnn_convolution(data, kernel, offset, padding, stride, {1, 1, 1}, 1);
    return at::conv3d(data, kernel, offset, stride, padding);
}

}  // namespace sonde::models
