#include "models/pipes/inference.h"

#include "models/runtime/device.h"
#include "models/runtime/tensors.h"
#include "models/runtime/tiling.h"

namespace sonde::models {
namespace {

constexpr double region_threshold = 0.12;

std::int64_t volume_of(const Region& region) { return region.size[0] * region.size[1] * region.size[2]; }

Region around(const Region& one, const Region& other) {
    Region both;
    for (int axis = 0; axis < 3; ++axis) {
        both.first[axis] = std::min(one.first[axis], other.first[axis]);
        both.size[axis] =
            std::max(one.first[axis] + one.size[axis], other.first[axis] + other.size[axis]) - both.first[axis];
    }
    return both;
}

Region overlap(const Region& one, const Region& other) {
    Region shared;
    for (int axis = 0; axis < 3; ++axis) {
        shared.first[axis] = std::max(one.first[axis], other.first[axis]);
        const std::int64_t end = std::min(one.first[axis] + one.size[axis], other.first[axis] + other.size[axis]);
        shared.size[axis] = std::max<std::int64_t>(0, end - shared.first[axis]);
    }
    return shared;
}

Region shifted(Region region, const Cells& by, int sign) {
    for (int axis = 0; axis < 3; ++axis) region.first[axis] += sign * by[axis];
    return region;
}

// Boxes around the proposed cells. Two boxes become one when that is no more work than decoding both.
std::vector<Region> proposed_regions(const torch::Tensor& probabilities, const Cells& cell, const Region& whole) {
    const torch::Tensor proposed = (probabilities > region_threshold).nonzero().cpu();
    const auto places = proposed.accessor<std::int64_t, 2>();
    std::vector<Region> regions;
    for (std::int64_t index = 0; index < places.size(0); ++index) {
        Region grown;
        for (int axis = 0; axis < 3; ++axis) {
            grown.first[axis] = (places[index][axis] - 1) * cell[axis];
            grown.size[axis] = 3 * cell[axis];
        }
        grown = overlap(grown, whole);
        for (auto other = regions.begin(); other != regions.end();) {
            const Region both = around(grown, *other);
            if (volume_of(both) > volume_of(grown) + volume_of(*other)) {
                ++other;
                continue;
            }
            grown = both;
            regions.erase(other);
            other = regions.begin();
        }
        regions.push_back(grown);
    }
    return regions;
}

struct Window {
    Region given;
    Region kept;
};

void predict_window(RuNet& network, const pipes::Features& features, const Window& window, bool is_gated,
                    pipes::Prediction& result) {
    Region padded;
    for (int axis = 0; axis < 3; ++axis)
        padded.size[axis] = round_up(window.given.size[axis], network.size_multiple()[axis]);
    std::vector<torch::Tensor> planes;
    for (const Volume& plane : features) planes.push_back(cut(view_of(plane), window.given));
    const torch::Tensor input =
        torch::empty({1, std::ssize(planes), padded.size[0], padded.size[1], padded.size[2]},
                     torch::dtype(compute_type()).device(best_device()), torch::MemoryFormat::ChannelsLast3d)
            .zero_();
    cut(input, {.size = window.given.size})
        .copy_(network.normalise(torch::stack(planes).unsqueeze(0).to(best_device())));

    const RuNet::Encoded encoded = network.encode(input);
    const torch::Tensor proposals = encoded.region_logits[0][0].sigmoid();
    result.strongest_region = std::max(result.strongest_region, proposals.max().item<double>());
    for (const Region& region :
         is_gated ? proposed_regions(proposals, network.region_cell(), padded) : std::vector{padded}) {
        const Region placed = shifted(region, window.given.first, 1);
        const Region kept = overlap(placed, window.kept);
        if (volume_of(kept) == 0) continue;
        result.decoded_share += static_cast<double>(volume_of(kept)) / result.body.values.size();
        const torch::Tensor logits = cut(network.decode(encoded, {region})[0], shifted(kept, placed.first, -1)).cpu();
        for (int head = 0; const Volume* plane : {&result.body, &result.crown, &result.rebar}) {
            if (!plane->empty()) cut(view_of(*plane), kept).clamp_min_(logits[head].sigmoid());
            ++head;
        }
    }
}

}  // namespace

pipes::Prediction predict(RuNet& network, const pipes::Features& features, bool is_gated, const Progress& progress) {
    const torch::NoGradGuard no_gradients;
    const Grid& grid = features.front().grid;
    const bool is_volume = grid.line.count > 1;
    pipes::Prediction result{Volume(grid), Volume(grid), is_volume ? Volume() : Volume(grid)};
    std::vector<Window> windows;
    const int halo = is_volume ? 24 : 96;
    for (const Tile& line : tiles_along(grid.line.count, 128, halo)) {
        for (const Tile& trace : tiles_along(grid.trace.count, is_volume ? 512 : 4096, halo)) {
            for (const Tile& sample : tiles_along(grid.sample.count, is_volume ? 192 : 768, halo)) {
                Window& window = windows.emplace_back();
                for (int axis = 0; const Tile& tile : {line, trace, sample}) {
                    window.given.first[axis] = tile.first;
                    window.given.size[axis] = tile.end - tile.first;
                    window.kept.first[axis] = tile.first_kept;
                    window.kept.size[axis++] = tile.end_kept - tile.first_kept;
                }
            }
        }
    }
    for (std::size_t index = 0; index < windows.size(); ++index) {
        progress.report(static_cast<double>(index) / windows.size());
        predict_window(network, features, windows[index], is_gated, result);
    }
    return result;
}

}  // namespace sonde::models
