#include "core/outliers/detection/features.h"

#include <Eigen/Eigenvalues>

namespace sonde::outliers {
namespace {

// The logarithm to base 2, straight between powers of two. A sample needs several hundred.
float rough_log(float value) {
    return static_cast<float>(std::bit_cast<std::int32_t>(std::clamp(value, 1e-3F, 1e4F))) * 0x1p-23F - 127.0F;
}

float ratio(float value) { return 0.5F * rough_log(value); }
float squashed(float value) { return std::copysign(0.4F * rough_log(1.0F + std::abs(value)), value); }
float flag(bool is_set) { return is_set ? 1.0F : 0.0F; }

struct Spread {
    Place mean = Place::Zero();
    Eigen::Matrix3f covariance = Eigen::Matrix3f::Zero();
};

template <typename Offset>
Spread spread_of(int count, const Offset& offset_of) {
    Spread spread;
    for (int index = 0; index < count; ++index) {
        const Place offset = offset_of(index);
        spread.mean += offset;
        spread.covariance.noalias() += offset * offset.transpose();
    }
    spread.mean /= static_cast<float>(count);
    spread.covariance = spread.covariance / static_cast<float>(count) - spread.mean * spread.mean.transpose();
    return spread;
}

std::vector<Octree::Item> doubtful_items(const Survey& survey) {
    return survey.doubtful |
           std::views::transform([&](int slot) { return Octree::Item{survey.tree.place(slot), slot}; }) |
           std::ranges::to<std::vector>();
}

}  // namespace

// The point, and a frame turned so that x leads to its nearest neighbour. The network need not learn every heading.
struct Sampler::View {
    int slot = 0;
    Place place;
    float unit_m = 1.0F;
    Eigen::Vector2f heading = Eigen::Vector2f::UnitX();

    [[nodiscard]] Place offset_to(const Place& other) const {
        const Place offset = (other - place) / unit_m;
        return {heading.x() * offset.x() + heading.y() * offset.y(),
                heading.x() * offset.y() - heading.y() * offset.x(), offset.z()};
    }

    static Sample::Neighbour neighbour(const Place& in_ball, const Place& offset, const std::array<float, 6>& rest) {
        return {in_ball.x(),
                in_ball.y(),
                in_ball.z(),
                1.0F,
                ratio(offset.norm() + 0.1F) - 1.0F,
                squashed(2.0F * offset.z()),
                rest[0],
                rest[1],
                rest[2],
                rest[3],
                rest[4],
                rest[5]};
    }
};

Sampler::Sampler(const Cloud& cloud, const Survey& survey)
    : cloud_(cloud),
      survey_(survey),
      doubtful_(doubtful_items(survey)),
      has_several_returns_(std::ranges::contains(cloud.echoes, Echo::not_last)) {}

void Sampler::describe_points(const View& view, std::span<const Octree::Near> found, Sample::Neighbourhood& out) const {
    using Row = Eigen::Array<float, Sample::neighbours, 1>;
    if (found.empty()) return;
    Eigen::Array<float, Sample::neighbours, 3> offsets = Eigen::Array<float, Sample::neighbours, 3>::Zero();
    for (int index = 0; index < std::ssize(found); ++index)
        offsets.row(index) = view.offset_to(survey_.tree.place(found[index].slot));
    const Row lengths = offsets.square().rowwise().sum();
    const float reach = std::sqrt(lengths.maxCoeff()) + 1e-6F;
    const Row tolerance = 0.05F + 0.001F * lengths;
    for (int index = 0; index < std::ssize(found); ++index) {
        const Place offset = offsets.row(index);
        const Place direction = offset.normalized();
        // A wire's points lie on one line with this neighbour and the point itself.
        const Row along =
            offsets.col(0) * direction.x() + offsets.col(1) * direction.y() + offsets.col(2) * direction.z();
        const Row on_line =
            (1.0F - 0.25F * (lengths - along.square()) / tolerance).max(0.0F) * (lengths * 1e6F).min(1.0F);
        const float ahead = (on_line * (along * 1e3F).max(0.0F).min(1.0F)).sum() - 1.0F;
        const float behind = on_line.sum() - ahead - 1.0F;
        const float spacing = survey_.spacing.own[found[index].slot] / view.unit_m + 1e-6F;
        const Echo its_echo = has_several_returns_ ? echo(found[index].slot) : Echo::unknown;
        out[index] = View::neighbour(offset / reach, offset,
                                     {ratio(spacing), ratio(offset.norm() / spacing) - 0.5F, 2.0F * squashed(ahead),
                                      2.0F * squashed(behind), flag(its_echo == Echo::not_last), direction.z()});
    }
}

void Sampler::describe_cells(const View& view, int level, Sample::Neighbourhood& out) const {
    constexpr int most_looked_at = 12;
    const Octree& tree = survey_.tree;
    std::array<Octree::Near, Sample::neighbours> buffer;
    const std::span<const Octree::Near> found =
        tree.nearest(view.place, buffer, {.level = level, .skips_same_place = false});
    const float width_m = std::ldexp(1.0F, level);
    const float reach = std::sqrt(found.back().distance_squared) / view.unit_m + 1e-6F;
    for (const auto& [near, neighbour] : std::views::zip(found, out)) {
        const Place& centre = tree.place(near);
        const int count = near.cell != nullptr ? near.cell->members.size() : 1;
        const int looked_at = std::min(count, most_looked_at);
        const int stride = count / looked_at;
        float penetrated = 0.0F;
        Spread spread = spread_of(looked_at, [&](int index) -> Place {
            const int slot = near.slot + index * stride + stride / 2;
            penetrated += flag(has_several_returns_ && echo(slot) == Echo::not_last);
            return (tree.place(slot) - centre) / width_m;
        });
        spread.covariance.diagonal().array() += 1e-4F;
        const float size = spread.covariance.trace();
        const Place away = (view.place - centre) / width_m;
        const Place offset = view.offset_to(centre);
        const float lowest = near.cell != nullptr ? near.cell->box.min().z() : centre.z();
        neighbour =
            View::neighbour(offset / reach, offset,
                            {0.6F * ratio(count) - 0.7F, 2.0F * spread.covariance(2, 2) / size,
                             0.5F * ratio(27.0F * spread.covariance.determinant() / (size * size * size)) + 1.0F,
                             0.4F * ratio(away.dot(spread.covariance.inverse() * away) + 0.5F) - 1.0F,
                             penetrated / looked_at, squashed(8.0F * (view.place.z() - lowest))});
    }
}

void Sampler::describe_columns(const View& view, int level, Sample::Neighbourhood& out) const {
    constexpr int side = 4;
    static_assert(side * side == Sample::neighbours);
    level = survey_.floors.clamped(level);
    const float width = std::ldexp(1.0F, level) / view.unit_m;
    auto* next = out.data();
    survey_.floors.around(view.place, level, side, [&](const Floors::Column& column) {
        const Place offset = view.offset_to(column.lowest);
        Place in_ball = offset / (2.5F * width);
        in_ball.z() /= 0.4F + 1.6F * std::abs(in_ball.z());
        const float height_m = view.place.z() - column.lowest.z();
        *next++ = View::neighbour(
            in_ball, offset,
            {squashed(10.0F * height_m), squashed((column.top - view.place.z()) / view.unit_m),
             0.7F * ratio(column.count / (width * width)), squashed(4.0F * (column.top - column.lowest.z())),
             3.0F * squashed(offset.z() / (offset.head<2>().norm() + 1.0F)), in_ball.head<2>().norm()});
    });
}

void Sampler::describe_own(const View& view, std::span<const Octree::Near> nearest, Sample& sample) const {
    const int count = static_cast<int>(nearest.size());
    const Place first = view.offset_to(survey_.tree.place(nearest.front().slot));
    Spread spread = spread_of(
        count, [&](int index) -> Place { return view.offset_to(survey_.tree.place(nearest[index].slot)) - first; });
    spread.mean += first;
    Eigen::SelfAdjointEigenSolver<Eigen::Matrix3f> solver;
    solver.computeDirect(spread.covariance);
    const Place sizes = solver.eigenvalues().cwiseMax(1e-4F);
    // Points on one line have no normal.
    const Place normal = solver.eigenvectors().allFinite()
                             ? Place(solver.eigenvectors().col(0) * std::copysign(1.0F, solver.eigenvectors()(2, 0)))
                             : Place::UnitZ();
    std::array<float, Sample::neighbours> spacings{};
    for (int index = 0; index < count; ++index) spacings[index] = survey_.spacing.own[nearest[index].slot];
    std::nth_element(spacings.begin(), spacings.begin() + count / 2, spacings.begin() + count);
    const float nearby_m = spacings[count / 2] + 1e-6F;
    const float first_m = std::sqrt(nearest.front().distance_squared);
    const Floors::Column column = survey_.column_at(view.slot);
    const int body = survey_.body_points(view.slot);
    const Echo own_echo = has_several_returns_ ? echo(view.slot) : Echo::unknown;
    const int index = survey_.tree.items()[view.slot].index;
    const Colour colour = index < std::ssize(cloud_.colours) ? cloud_.colours[index] : Colour();
    const auto brightness = static_cast<float>(colour[0] + colour[1] + colour[2]);
    sample.own = {ratio(std::clamp(view.unit_m, 0.02F, 2.0F)) + 1.0F,
                  ratio(first_m / view.unit_m),
                  ratio(survey_.spacing.own[view.slot] / view.unit_m),
                  2.0F * ratio(first_m / nearby_m),
                  ratio(nearby_m / view.unit_m),
                  0.4F * ratio(std::min(body, 2000)) - 1.0F,
                  flag(body >= survey_.least_solid_points),
                  flag(own_echo == Echo::only),
                  flag(own_echo == Echo::not_last),
                  flag(own_echo == Echo::last),
                  flag(brightness > 0.0F),
                  brightness > 0.0F ? std::clamp(20.0F * (colour[1] / brightness - 1.0F / 3.0F), -1.0F, 1.0F) : 0.0F,
                  squashed(-8.0F * normal.dot(spread.mean)),
                  squashed(-30.0F * normal.dot(spread.mean) * view.unit_m),
                  normal.z(),
                  0.4F * ratio(sizes[0]) + 1.0F,
                  0.4F * ratio(100.0F * sizes[0] / sizes[2]),
                  0.5F * ratio(sizes[1] / sizes[2]),
                  squashed(4.0F * (view.place.z() - column.lowest.z())),
                  squashed(4.0F * (view.place.z() - column.top))};
}

void Sampler::describe(int slot, Sample& sample) const {
    constexpr int metre_level = 0;
    constexpr int building_level = 4;
    sample = {};
    View view{slot, survey_.tree.place(slot), survey_.spacing.area[slot]};
    std::array<Octree::Near, Sample::neighbours> buffer;
    std::span<Octree::Near> found = survey_.tree.nearest(view.place, buffer, {});
    if (found.empty()) return;
    if (const Eigen::Vector2f lead = (survey_.tree.place(found.front()) - view.place).head<2>();
        lead.squaredNorm() > 0.0F)
        view.heading = lead.normalized();
    describe_points(view, found, sample.around[0]);
    describe_own(view, found, sample);

    found = doubtful_.nearest(view.place, buffer, {});
    for (Octree::Near& near : found) near.slot = doubtful_.items()[near.slot].index;
    describe_points(view, found, sample.around[1]);

    const int level = level_for(view.unit_m);
    const int widest = std::max(level + 3, building_level);
    describe_cells(view, level - 1, sample.around[2]);
    describe_cells(view, std::max(level + 1, metre_level), sample.around[3]);
    describe_columns(view, level, sample.around[4]);
    describe_columns(view, std::midpoint(widest, level), sample.around[5]);
    describe_columns(view, widest, sample.around[6]);
}

}  // namespace sonde::outliers
