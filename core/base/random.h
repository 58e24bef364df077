#pragma once

#include <cmath>
#include <cstdint>
#include <random>

namespace sonde {

// Seeded draws. The standard distributions differ between libraries, so these use the engine's bits directly.
class Random {
public:
    explicit Random(std::uint64_t seed) : engine_(seed) {}

    std::uint64_t seed() { return engine_(); }
    double uniform(double low = 0.0, double high = 1.0) { return low + (high - low) * (engine_() >> 11U) * 0x1p-53; }
    double log_uniform(double low, double high) { return std::exp(uniform(std::log(low), std::log(high))); }
    int integer(int low, int high) { return low + static_cast<int>(uniform() * (high - low + 1)); }
    bool chance(double probability) { return uniform() < probability; }
    double sign() { return chance(0.5) ? 1.0 : -1.0; }

    // Bell-shaped with unit variance: the sum of four uniform 16-bit draws.
    double normal() {
        const std::uint64_t bits = engine_();
        const std::uint64_t sum = (bits & 0xFFFFU) + (bits >> 16U & 0xFFFFU) + (bits >> 32U & 0xFFFFU) + (bits >> 48U);
        return (static_cast<double>(sum) - 131070.0) / 37837.2;
    }

private:
    std::mt19937_64 engine_;
};

}  // namespace sonde
