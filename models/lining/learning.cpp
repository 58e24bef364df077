#include "models/lining/learning.h"

#include "core/base/parallel.h"
#include "core/lining/detection/features.h"
#include "core/lining/labels.h"
#include "models/runtime/device.h"
#include "models/runtime/tensors.h"
#include "models/runtime/training.h"

namespace sonde::models {
namespace {

using lining::strip_columns;

constexpr int batch_size = 12;
constexpr int patch_columns = 128;
constexpr int pool_size = 600;
constexpr int fresh_per_step = 4;
constexpr int steps_between_renewals = 16;
constexpr double neighbour_share = 0.1;
constexpr int flaw_planes = lining::box_labels.size();

// Each tensor has the columns on its axis 1.
struct Batch {
    torch::Tensor features = torch::zeros({batch_size, lining::feature_planes, patch_columns, lining::working_rows});
    torch::Tensor flaws = torch::zeros({batch_size, flaw_planes + 1, patch_columns, lining::working_rows});
    torch::Tensor rows = torch::full({batch_size, 1, patch_columns}, -1.0);
};

// A patch may hang over the example's ends, as the last window of a line does.
void draw_patch(lining::Example& example, Batch& batch, int item, Random& random) {
    const int spare = example.features.traces() - patch_columns;
    const int start = random.integer(std::min(0, spare) - 6, std::max(0, spare) + 6);
    const int first = std::max(0, start);
    const int count = std::min(example.features.traces(), start + patch_columns) - first;
    if (count <= 0) return;
    const bool is_mirrored = random.chance(0.5);
    const auto copy = [&](const torch::Tensor& from, const torch::Tensor& to) {
        const torch::Tensor part = from.narrow(1, first, count);
        to[item].narrow(1, first - start, count).copy_(is_mirrored ? part.flip(1) : part);
    };
    copy(view_of(example.features), batch.features);
    copy(view_of(example.flaws), batch.flaws);
    copy(torch::from_blob(example.rows.data(), {1, std::ssize(example.rows)}), batch.rows);
}

torch::Tensor mean_where(const torch::Tensor& values, const torch::Tensor& weights) {
    return (values * weights).sum() / (weights.sum() + 1.0);
}

// The Jensen-Shannon divergence from a Gaussian along the true curve. Cross-entropy is added because that divergence
// has no slope while a heatmap is far off, and because it makes the heatmaps honest probabilities.
torch::Tensor heatmap_loss(const torch::Tensor& maps, const torch::Tensor& strip_rows) {
    const torch::Tensor centres = strip_rows.unflatten(2, {maps.size(2), -1}).mean(3, true);
    const torch::Tensor distances = (torch::arange(maps.size(3), maps.options()) - centres).square().clamp_max(60.0);
    const torch::Tensor wanted = (-distances / (2.0 * squared(0.9))).flatten(2).log_softmax(2);
    const torch::Tensor got = maps.flatten(2);
    const torch::Tensor middle = ((wanted.exp() + got.exp()) / 2.0 + 1e-12).log();
    const torch::Tensor divergence = (wanted.exp() * (wanted - middle) + got.exp() * (got - middle)).sum(2) / 2.0;
    return divergence + 0.5 * (wanted.exp() * (wanted - got)).sum(2);
}

// The maximum mean discrepancy between two sets of rows, under a Gaussian kernel.
torch::Tensor discrepancy(const torch::Tensor& one, const torch::Tensor& other) {
    const auto closeness = [](const torch::Tensor& left, const torch::Tensor& right) {
        return (-(left.unsqueeze(1) - right).square().sum(2)).exp().mean();
    };
    return closeness(one, one) + closeness(other, other) - 2.0 * closeness(one, other);
}

// On clean keypoints and on perturbed ones. A keypoint on the wrong echo is not the perceptron's to mend.
torch::Tensor curve_loss(const KeypointNet& network, const torch::Tensor& found, const torch::Tensor& strip_rows,
                         const torch::Tensor& known) {
    constexpr double noise_rows = 0.5;
    const torch::Tensor counted = (known * ((found.detach() - strip_rows.mean(2)).abs() < 2.5)).unsqueeze(2);
    const auto strips_through = [&](const torch::Tensor& keypoints) {
        return network.curve(keypoints).view(strip_rows.sizes());
    };
    const auto error = [&](const torch::Tensor& curve) {
        return mean_where((curve - strip_rows).square().mean(2, true), counted);
    };
    const auto slopes = [&](const torch::Tensor& curve) {
        return (curve.diff() * counted).flatten(0, 1).slice(0, 0, {}, 4);
    };
    const torch::Tensor clean = strips_through(found);
    return error(clean) + discrepancy(slopes(clean), slopes(strip_rows)) +
           0.3 * error(strips_through(found.detach() + noise_rows * torch::randn_like(found)));
}

torch::Tensor flaw_loss(const torch::Tensor& logits, const torch::Tensor& flaws) {
    const torch::Tensor coarse = at::avg_pool2d(flaws, lining::flaw_cells);
    torch::Tensor loss = torch::zeros({}, logits.options());
    for (int plane = 0; plane < flaw_planes; ++plane)
        loss = loss + dice_loss(logits.select(1, plane), coarse.select(1, plane), coarse.select(1, flaw_planes));
    return loss;
}

torch::Tensor batch_loss(KeypointNet& network, const Batch& batch, bool has_neighbours) {
    const torch::Tensor decoded = network.decode(batch.features);
    const torch::Tensor strip_rows = batch.rows.to(best_device()).view({batch_size, -1, strip_columns});
    const torch::Tensor known = (strip_rows.amin(2) >= 0.0).to(torch::kFloat32);
    const torch::Tensor rows = strip_rows.mean(2);
    const torch::Tensor wanted = torch::stack({torch::full_like(rows, 0.5 * (strip_columns - 1)), rows}, 2);
    const auto distance = [](const torch::Tensor& offsets) { return (offsets.square().sum(-1) + 0.01).sqrt(); };

    const torch::Tensor maps = network.keypoint_maps(decoded).squeeze(1);
    const torch::Tensor found = expected_coordinates(maps);
    torch::Tensor relative;
    if (has_neighbours) {
        const torch::Tensor offsets =
            torch::tensor({-0.5, -2.0, -0.5, 0.0, -0.5, 2.0, 0.0, -2.0, 0.0, 2.0, 0.5, -2.0, 0.5, 0.0, 0.5, 2.0},
                          maps.options())
                .view({KeypointNet::neighbours, 1, 2});
        const torch::Tensor around = expected_coordinates(network.neighbour_maps(decoded)) - found.unsqueeze(1);
        relative = mean_where(distance(around - offsets).mean(1), known);
    } else {
        relative =
            mean_where(distance(found.diff(1, 1) - wanted.diff(1, 1)), known.slice(1, 1) * known.slice(1, 0, -1));
    }
    return mean_where(heatmap_loss(maps, strip_rows) + 0.12 * distance(found - wanted), known) + 0.05 * relative +
           0.05 * curve_loss(network, found.select(2, 1), strip_rows, known) +
           0.25 * flaw_loss(network.flaw_logits(decoded), batch.flaws.to(best_device()));
}

}  // namespace

void learn(KeypointNet& network, const lining::TrainingPlan& plan, bool is_trained, const Progress& progress) {
    Random random(plan.seed);
    torch::manual_seed(plan.seed);
    std::vector<lining::Example> pool(std::clamp(plan.steps * fresh_per_step, batch_size, pool_size));
    std::size_t next = 0;
    const auto renew = [&](int count) {
        const std::uint64_t seed = random.seed();
        parallel_for(
            count, [&](int index) { pool[(next + index) % pool.size()] = plan.examples(seed + index); },
            progress.part(0.0, 0.0, "Making examples"));
        next += count;
    };
    renew(static_cast<int>(pool.size()));
    const auto loss_at = [&](int step) {
        if ((step + 1) % steps_between_renewals == 0) renew(steps_between_renewals * fresh_per_step);
        Batch batch;
        for (int item = 0; item < batch_size; ++item)
            draw_patch(pool[random.integer(0, static_cast<int>(pool.size()) - 1)], batch, item, random);
        return batch_loss(network, batch, !is_trained && step < neighbour_share * plan.steps);
    };
    run_training(network, {.steps = plan.steps, .peak_learning_rate = is_trained ? 8e-4 : 3e-3}, loss_at, progress);
}

}  // namespace sonde::models
