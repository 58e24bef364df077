#pragma once

#include <complex>
#include <memory>

struct DFTI_DESCRIPTOR;

namespace sonde {

using Complex = std::complex<float>;

// The least even length of at least `minimum` that transforms quickly.
[[nodiscard]] int fast_length(int minimum);

// Plans for MKL. Neither direction scales, each call runs on the calling thread, and threads may share a plan.

// Transforms `count` interleaved series in place: series i starts at element i and advances by `stride`.
class ComplexFft {
public:
    explicit ComplexFft(int length, int count = 1, int stride = 1);
    void forward(Complex* values) const;
    void inverse(Complex* values) const;

private:
    std::shared_ptr<DFTI_DESCRIPTOR> plan_;
};

class RealFft {
public:
    explicit RealFft(int length);
    [[nodiscard]] int bins() const { return length_ / 2 + 1; }
    void forward(float* values, Complex* spectrum) const;
    void inverse(Complex* spectrum, float* values) const;

private:
    int length_;
    std::shared_ptr<DFTI_DESCRIPTOR> plan_;
};

}  // namespace sonde
