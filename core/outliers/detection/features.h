#pragma once

#include "core/outliers/screen/survey.h"

namespace sonde::outliers {

// What the network is shown of one point. It is part of the model's format.
struct Sample {
    // The nearest points; the nearest doubtful points; cells of two levels; columns of three.
    static constexpr int neighbourhoods = 7;
    static constexpr int neighbours = 16;
    static constexpr int neighbour_values = 12;
    static constexpr int own_values = 20;

    // The offset within the unit ball, 1 for being there, and then what the neighbour is like. Missing ones are zero.
    using Neighbour = std::array<float, neighbour_values>;
    using Neighbourhood = std::array<Neighbour, neighbours>;

    std::array<Neighbourhood, neighbourhoods> around;
    std::array<float, own_values> own;
};

// Lengths are given in the spacing around the point, so that one model serves every density.
class Sampler {
public:
    // Both must outlive it.
    Sampler(const Cloud& cloud, const Survey& survey);

    void describe(int slot, Sample& sample) const;

private:
    struct View;

    void describe_points(const View& view, std::span<const Octree::Near> found, Sample::Neighbourhood& out) const;
    void describe_cells(const View& view, int level, Sample::Neighbourhood& out) const;
    void describe_columns(const View& view, int level, Sample::Neighbourhood& out) const;
    void describe_own(const View& view, std::span<const Octree::Near> nearest, Sample& sample) const;
    [[nodiscard]] Echo echo(int slot) const { return cloud_.echo(survey_.tree.items()[slot].index); }

    const Cloud& cloud_;
    const Survey& survey_;
    Octree doubtful_;  // Its items' indices are slots of the survey.
    bool has_several_returns_;
};

}  // namespace sonde::outliers
