#include "models/pipes/learning.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "models/runtime/device.h"
#include "models/runtime/tensors.h"
#include "models/runtime/training.h"

namespace sonde::models {
namespace {

// The target planes: the network's heads, then where they count.
enum Target : std::uint8_t { known = RuNet::head_count, body_known, target_count };

struct Recipe {
    int batch;
    Cells patch;
    Cells region;
    int pool;
    int patches_per_example;
};
constexpr Recipe volume_recipe{4, {32, 64, 64}, {16, 32, 32}, 160, 8};
constexpr Recipe section_recipe{20, {1, 96, 80}, {1, 96, 80}, 1000, 4};
constexpr int steps_between_renewals = 32;

struct Stored {
    torch::Tensor features;
    torch::Tensor targets;
    torch::Tensor crown_cells;
};

Stored store(const pipes::Example& example) {
    const auto stacked = [](const std::vector<const Volume*>& planes) {
        const Volume& first = *planes.front();
        const torch::Tensor all =
            torch::empty({std::ssize(planes), first.lines(), first.traces(), first.samples()}, torch::kHalf);
        for (int index = 0; const Volume* plane : planes) all[index++].copy_(view_of(*plane));
        return all;
    };
    std::vector<const Volume*> features;
    for (const Volume& plane : example.features) features.push_back(&plane);
    return {stacked(features),
            stacked({&example.body, &example.crown, &example.rebar, &example.known, &example.body_known}),
            (view_of(example.crown) > 0.9).nonzero()};
}

// A box of the given size inside `bounds`, placed at random but so that it holds `cell` if there is one.
Region box_holding(const std::optional<Cells>& cell, const Cells& size, const Cells& bounds, const Cells& step,
                   Random& random) {
    Region box;
    for (int axis = 0; axis < 3; ++axis) {
        box.size[axis] = std::min(size[axis], bounds[axis]);
        const auto room = static_cast<double>(bounds[axis] - box.size[axis]);
        const double first =
            cell ? (*cell)[axis] - random.uniform(0.2, 0.8) * size[axis] : random.uniform(-0.2, 1.2) * room;
        box.first[axis] = nearest_int(std::clamp(first, 0.0, room) / step[axis]) * step[axis];
    }
    return box;
}

std::optional<Cells> any_row(const torch::Tensor& cells, Random& random) {
    if (cells.size(0) == 0) return std::nullopt;
    const auto row = cells.accessor<std::int64_t, 2>()[random.integer(0, static_cast<int>(cells.size(0)) - 1)];
    return Cells{row[0], row[1], row[2]};
}

// Copies a random patch, perhaps mirrored and of opposite polarity, into one item of the batch.
void draw_patch(const Stored& example, const Recipe& recipe, const torch::Tensor& features,
                const torch::Tensor& targets, Random& random) {
    const Cells bounds{example.features.size(1), example.features.size(2), example.features.size(3)};
    const std::optional<Cells> cell = random.chance(0.6) ? any_row(example.crown_cells, random) : std::nullopt;
    const Region box = box_holding(cell, recipe.patch, bounds, {1, 1, 1}, random);
    std::vector<std::int64_t> mirrored;
    for (const int axis : {1, 2}) {
        if (random.chance(0.5)) mirrored.push_back(axis);
    }
    cut(features, {.size = box.size}).copy_(cut(example.features, box).flip(mirrored));
    cut(targets, {.size = box.size}).copy_(cut(example.targets, box).flip(mirrored));
    if (random.chance(0.5)) features.narrow(0, 0, pipes::signed_planes).neg_();
}

// The paper's contrast augmentation, x + (x - mean) * a for each radar channel. Before the input layer it would
// cancel out, so it comes after. Half the patches go without, so that the network also knows clean input.
torch::Tensor vary_contrast(const torch::Tensor& input) {
    const auto options = input.options();
    const torch::Tensor is_varied = torch::rand({input.size(0), 1, 1, 1, 1}, options) < 0.5;
    const torch::Tensor is_signed = (torch::arange(input.size(1), options) < pipes::signed_planes).view({-1, 1, 1, 1});
    const torch::Tensor amount =
        torch::empty({input.size(0), 1, input.size(2), 1, 1}, options).uniform_(-0.8, 0.8) * is_varied * is_signed;
    return torch::addcmul(-amount * input.detach().mean({3, 4}, true), input, 1.0 + amount);
}

// Mostly around a pipe; otherwise around the encoder's worst false proposal.
Region choose_region(const torch::Tensor& wanted, const torch::Tensor& logits, const Cells& cell, const Recipe& recipe,
                     Random& random) {
    std::optional<Cells> place = random.chance(0.75) ? any_row((wanted > 0.5).nonzero().cpu(), random) : std::nullopt;
    if (!place) {
        const torch::Tensor wrong = logits - 100.0 * wanted;
        place = any_row((wrong == wrong.max()).nonzero().cpu(), random);
    }
    for (int axis = 0; place && axis < 3; ++axis) (*place)[axis] = (*place)[axis] * cell[axis] + cell[axis] / 2;
    return box_holding(place, recipe.region, recipe.patch, cell, random);
}

torch::Tensor batch_loss(RuNet& network, const torch::Tensor& features, const torch::Tensor& targets,
                         const Recipe& recipe, Random& random) {
    const RuNet::Encoded encoded = network.encode(vary_contrast(network.normalise(features)));
    const Cells cell = network.region_cell();
    const auto any_in_cell = [&](const torch::Tensor& plane) {
        return plane.unflatten(3, {-1, cell[2]})
            .unflatten(2, {-1, cell[1]})
            .unflatten(1, {-1, cell[0]})
            .amax(2)
            .amax(3)
            .amax(4);
    };
    const torch::Tensor wanted = (any_in_cell(targets.narrow(1, RuNet::body, 2).amax(1)) > 0.6).to(torch::kFloat32);
    const torch::Tensor proposed = encoded.region_logits.squeeze(1);
    const torch::Tensor region_loss = dice_loss(proposed, wanted, any_in_cell(targets.select(1, known)));

    std::vector<Region> regions;
    std::vector<torch::Tensor> parts;
    for (int item = 0; item < recipe.batch; ++item) {
        regions.push_back(choose_region(wanted[item], proposed[item].detach(), cell, recipe, random));
        parts.push_back(cut(targets[item], regions.back()));
    }
    const std::vector<torch::Tensor> target = torch::stack(parts, 1).unbind();
    const std::vector<torch::Tensor> logits = network.decode(encoded, regions).unbind(1);
    const torch::Tensor& crowns = target[RuNet::crown];
    return region_loss + 0.7 * dice_loss(logits[RuNet::body], target[RuNet::body], target[body_known]) +
           dice_loss(logits[RuNet::crown], crowns, target[known]) +
           0.2 * cross_entropy(logits[RuNet::rebar], target[RuNet::rebar], crowns) / (crowns.sum() + 1.0);
}

}  // namespace

void learn(RuNet& network, const pipes::TrainingPlan& plan, bool is_trained, const Progress& progress) {
    const Recipe& recipe = plan.is_volume ? volume_recipe : section_recipe;
    Random random(plan.seed);
    torch::manual_seed(plan.seed);
    std::vector<Stored> pool(std::clamp(plan.steps * recipe.batch / recipe.patches_per_example, 2, recipe.pool));
    std::size_t next = 0;
    const auto renew = [&](int count) {
        constexpr int at_once = 16;
        for (; count > 0; count -= at_once) {
            std::vector<pipes::Example> fresh(std::min(count, at_once));
            const std::uint64_t seed = random.seed();
            parallel_for(
                static_cast<int>(fresh.size()), [&](int index) { fresh[index] = plan.examples(seed + index); },
                progress.part(0.0, 0.0, "Making examples"));
            for (const pipes::Example& example : fresh) pool[next++ % pool.size()] = store(example);
        }
    };
    renew(static_cast<int>(pool.size()));

    const auto [lines, traces, samples] = recipe.patch;
    const torch::Tensor features = torch::empty({recipe.batch, pool.front().features.size(0), lines, traces, samples});
    const torch::Tensor targets = torch::empty({recipe.batch, target_count, lines, traces, samples});
    const auto loss_at = [&](int step) {
        if ((step + 1) % steps_between_renewals == 0)
            renew(steps_between_renewals * recipe.batch / recipe.patches_per_example);
        features.zero_();
        targets.zero_();
        for (int item = 0; item < recipe.batch; ++item) {
            draw_patch(pool[random.integer(0, static_cast<int>(pool.size()) - 1)], recipe, features[item],
                       targets[item], random);
        }
        return batch_loss(network, features.to(best_device()), targets.to(best_device()), recipe, random);
    };
    run_training(network, {.steps = plan.steps, .peak_learning_rate = is_trained ? 6e-4 : 3e-3}, loss_at, progress);
}

}  // namespace sonde::models
