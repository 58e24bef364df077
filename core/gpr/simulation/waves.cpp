#include "core/gpr/simulation/waves.h"

#include <xmmintrin.h>

#include <numbers>

#include "core/base/parallel.h"
#include "core/gpr/calibration.h"

namespace sonde {
namespace {

// The stencil is of fourth order, so it reaches two cells, and is stable in air up to a Courant number of 0.61.
constexpr int rim = 2;
constexpr int width = 2 * wave_reach_cells;
constexpr int stride = 128;
constexpr double largest_courant = 0.6;

// Fields ahead of the wave front are so small that they would take the processor's slow path.
class FlushToZero {
public:
    FlushToZero() : saved_(_mm_getcsr()) { _mm_setcsr(saved_ | _MM_FLUSH_ZERO_ON); }
    ~FlushToZero() { _mm_setcsr(saved_); }

private:
    unsigned saved_;
};

// `field` holds the step before `now`, and receives the step after.
[[gnu::target_clones("avx512f", "default")]] void advance(float* __restrict field, const float* __restrict now,
                                                          const float* __restrict stiffness, Interval rows,
                                                          float inertia) {
    for (int row = rows.first; row < rows.end; ++row) {
        for (int column = rim; column < width - rim; ++column) {
            const int cell = row * stride + column;
            const float near = now[cell - 1] + now[cell + 1] + now[cell - stride] + now[cell + stride];
            const float far = now[cell - 2] + now[cell + 2] + now[cell - 2 * stride] + now[cell + 2 * stride];
            field[cell] = now[cell] + inertia * (now[cell] - field[cell]) +
                          stiffness[cell] * (4.0F / 3.0F * near - 1.0F / 12.0F * far - 5.0F * now[cell]);
        }
    }
}

// Mur's first-order condition lets waves leave through the rim, from `edge` outwards.
void absorb(float* field, const float* now, int edge, int outwards, float factor) {
    for (int cell = edge, layer = 0; layer < rim; cell += outwards, ++layer)
        field[cell + outwards] = now[cell] + factor * (field[cell] - now[cell + outwards]);
}

void solve_trace(const Ground& ground, const Sweep& sweep, const Eigen::Vector2i& antenna, std::span<float> trace) {
    const FlushToZero flush;
    const int substeps = ceil_int(sweep.sample_interval_ns * light_m_per_ns / ground.cell_m / largest_courant);
    const double step_ns = sweep.sample_interval_ns / substeps;
    const auto courant = static_cast<float>(step_ns * light_m_per_ns / ground.cell_m);
    const int rows = static_cast<int>(ground.permittivity.cols());

    Eigen::ArrayXXf stiffness = Eigen::ArrayXXf::Zero(stride, rows);
    stiffness.topRows(width) =
        courant * courant / ground.permittivity.middleRows(antenna.x() - wave_reach_cells, width);
    const auto mur = [](const auto& squared_speed) {
        return Eigen::ArrayXf((squared_speed.sqrt() - 1.0F) / (squared_speed.sqrt() + 1.0F));
    };
    const Eigen::ArrayXf left = mur(stiffness.row(rim).transpose());
    const Eigen::ArrayXf right = mur(stiffness.row(width - rim - 1).transpose());
    Eigen::ArrayXXf now = Eigen::ArrayXXf::Zero(stride, rows);
    Eigen::ArrayXXf field = now;

    const int source = wave_reach_cells - sweep.gap_cells / 2;
    const int steps = static_cast<int>(trace.size()) * substeps;
    const double rows_per_step = 1.25 * std::sqrt(stiffness.col(ground.surface_row + 2).maxCoeff());
    for (int step = 0; step < steps; ++step) {
        // Deeper rows have not been reached yet, or could no longer answer in time.
        const int end =
            std::min(rows - rim, ground.surface_row + 8 + ceil_int(rows_per_step * std::min(step, steps - step)));
        advance(field.data(), now.data(), stiffness.data(), {rim, ground.surface_row}, 1.0F);
        advance(field.data(), now.data(), stiffness.data(), {ground.surface_row, end},
                static_cast<float>(1.0 - ground.loss_per_ns * step_ns));
        const double phase = std::numbers::pi * (step * step_ns * sweep.antenna_mhz / 1000.0 - std::numbers::sqrt2);
        field(source, antenna.y()) +=
            static_cast<float>(phase * (3.0 - 2.0 * phase * phase) * std::exp(-phase * phase));
        for (int row = rim; row < end; ++row) {
            absorb(field.data(), now.data(), row * stride + rim, -1, left[row]);
            absorb(field.data(), now.data(), row * stride + width - rim - 1, 1, right[row]);
        }
        for (int column = rim; column < width - rim; ++column)
            absorb(field.data(), now.data(), rim * stride + column, -stride, (courant - 1.0F) / (courant + 1.0F));
        field.swap(now);
        if (step % substeps == 0) trace[step / substeps] = now(source + sweep.gap_cells, antenna.y());
    }
}

}  // namespace

Volume full_wave_scan(const Ground& ground, const Sweep& sweep, const Progress& progress) {
    Volume scan({{1}, {static_cast<int>(sweep.antennas.size())}, {sweep.samples}});
    parallel_for(
        scan.traces(), [&](int trace) { solve_trace(ground, sweep, sweep.antennas[trace], scan.trace(0, trace)); },
        progress);
    return scan;
}

}  // namespace sonde
