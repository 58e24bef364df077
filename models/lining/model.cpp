#include "core/lining/detection/model.h"

#include "core/lining/detection/features.h"
#include "core/lining/labels.h"
#include "models/lining/learning.h"
#include "models/runtime/device.h"
#include "models/runtime/model_folder.h"
#include "models/runtime/tensors.h"

namespace sonde::models {
namespace {

constexpr std::size_t levels = 6;

Json untrained_card() {
    return {{"workspace", "lining"},
            {"architecture", KeypointNet::Architecture{{24, 32, 48, 64, 64, 64}}},
            {"classes", lining::box_labels},
            {"input",
             "as given, without background, migrated, envelope, mean along the line, depth, is a picture; 96 rows at 6 "
             "a period, 5 columns "
             "a wavelength; a picture's plot area is scaled to 96 rows"}};
}

KeypointNet::Architecture checked_architecture(const Json& card, const Path& folder) {
    const Json widths = card.value("/architecture/widths"_json_pointer, Json());
    const auto is_sane = [](const Json& width) { return width.is_number_integer() && width >= 1 && width <= 512; };
    if (!widths.is_array() || widths.size() != levels || !std::ranges::all_of(widths, is_sane))
        throw Error("{}: model.json describes a network that Sonde cannot build.", folder);
    return card["architecture"];
}

Volume volume_from(const torch::Tensor& planes) {
    const auto size = [&](int axis) { return Axis{static_cast<int>(planes.size(axis))}; };
    Volume volume({size(0), size(1), size(2)});
    view_of(volume).copy_(planes);
    return volume;
}

class LiningModel final : public lining::Model {
public:
    explicit LiningModel(const Path& folder)
        : card_(folder.empty() ? untrained_card() : read_card(folder, "lining")),
          is_trained_(!folder.empty()),
          network_(checked_architecture(card_, folder)) {
        if (is_trained_) read_weights(folder, network_);
        network_.to(best_device());
        network_.eval();
    }

    [[nodiscard]] const Json& card() const override { return card_; }

    std::vector<lining::Heatmaps> predict(std::span<const Volume> windows) override {
        const torch::NoGradGuard no_gradients;
        const std::int64_t count = std::ssize(windows);
        const int columns = std::ranges::max(windows | std::views::transform(&Volume::traces));
        const torch::Tensor batch = torch::zeros(
            {count, lining::feature_planes, round_up(columns, network_.column_multiple()), lining::working_rows});
        for (int index = 0; const Volume& window : windows)
            batch[index++].narrow(1, 0, window.traces()).copy_(view_of(window));

        const torch::Tensor decoded = network_.decode(torch::cat({batch, batch.flip(2)}));
        const auto both_looks = [&](const torch::Tensor& all) {
            return ((all.slice(0, 0, count) + all.slice(0, count).flip(2)) / 2.0).cpu();
        };
        const torch::Tensor keypoints = both_looks(network_.keypoint_maps(decoded).exp().sum(3));
        const torch::Tensor flaws = both_looks(network_.flaw_logits(decoded).sigmoid());
        std::vector<lining::Heatmaps> answers(count);
        for (int index = 0; index < count; ++index)
            answers[index] = {volume_from(keypoints[index]), volume_from(flaws[index])};
        return answers;
    }

    std::vector<float> curve_through(std::span<const float> keypoint_rows) override {
        const torch::NoGradGuard no_gradients;
        const torch::Tensor rows = torch::tensor(at::ArrayRef(keypoint_rows.data(), keypoint_rows.size()));
        return volume_from(network_.curve(rows.unsqueeze(0).to(best_device())).unsqueeze(0)).values;
    }

    void train(const lining::TrainingPlan& plan, const Progress& progress) override {
        learn(network_, plan, is_trained_, progress);
    }

    void save(const Path& folder, const Json& notes) const override {
        Json card = card_;
        card.update(notes);
        write_model(folder, card, network_);
    }

private:
    Json card_;
    bool is_trained_;
    KeypointNet network_;
};

}  // namespace
}  // namespace sonde::models

extern "C" sonde::lining::Model* sonde_load_lining_model(const sonde::Path& folder, std::uint64_t seed) {
    sonde::models::keep_freed_memory();
    torch::manual_seed(seed);
    return new sonde::models::LiningModel(folder);
}
