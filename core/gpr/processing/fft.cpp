#include "core/gpr/processing/fft.h"

#include <mkl_dfti.h>

#include <array>
#include <bit>
#include <functional>

#include "core/base/error.h"

namespace sonde {
namespace {

void require(MKL_LONG status) {
    if (status != DFTI_NO_ERROR) throw Error("A Fourier transform failed: {}.", std::string(DftiErrorMessage(status)));
}

std::shared_ptr<DFTI_DESCRIPTOR> make_plan(DFTI_CONFIG_VALUE domain, MKL_LONG length,
                                           const std::function<void(DFTI_DESCRIPTOR*)>& configure) {
    DFTI_DESCRIPTOR* handle = nullptr;
    require(DftiCreateDescriptor_s_1d(&handle, domain, length));
    std::shared_ptr<DFTI_DESCRIPTOR> plan(handle, [](DFTI_DESCRIPTOR* done) { DftiFreeDescriptor(&done); });
    require(DftiSetValue(handle, DFTI_THREAD_LIMIT, static_cast<MKL_LONG>(1)));
    configure(handle);
    require(DftiCommitDescriptor(handle));
    return plan;
}

}  // namespace

int fast_length(int minimum) {
    const int power = static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::max(minimum, 16))));
    for (const int eighths : {5, 6}) {
        if (power / 8 * eighths >= minimum) return power / 8 * eighths;
    }
    return power;
}

ComplexFft::ComplexFft(int length, int count, int stride)
    : plan_(make_plan(DFTI_COMPLEX, length, [&](DFTI_DESCRIPTOR* plan) {
          const std::array<MKL_LONG, 2> strides{0, stride};
          require(DftiSetValue(plan, DFTI_NUMBER_OF_TRANSFORMS, static_cast<MKL_LONG>(count)));
          require(DftiSetValue(plan, DFTI_INPUT_STRIDES, strides.data()));
          require(DftiSetValue(plan, DFTI_OUTPUT_STRIDES, strides.data()));
          require(DftiSetValue(plan, DFTI_INPUT_DISTANCE, static_cast<MKL_LONG>(1)));
          require(DftiSetValue(plan, DFTI_OUTPUT_DISTANCE, static_cast<MKL_LONG>(1)));
      })) {}

void ComplexFft::forward(Complex* values) const { require(DftiComputeForward(plan_.get(), values)); }
void ComplexFft::inverse(Complex* values) const { require(DftiComputeBackward(plan_.get(), values)); }

RealFft::RealFft(int length)
    : length_(length), plan_(make_plan(DFTI_REAL, length, [](DFTI_DESCRIPTOR* plan) {
          require(DftiSetValue(plan, DFTI_PLACEMENT, DFTI_NOT_INPLACE));
          require(DftiSetValue(plan, DFTI_CONJUGATE_EVEN_STORAGE, DFTI_COMPLEX_COMPLEX));
      })) {}

void RealFft::forward(float* values, Complex* spectrum) const {
    require(DftiComputeForward(plan_.get(), values, spectrum));
}
void RealFft::inverse(Complex* spectrum, float* values) const {
    require(DftiComputeBackward(plan_.get(), spectrum, values));
}

}  // namespace sonde
