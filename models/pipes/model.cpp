#include "core/pipes/detection/model.h"

#include "models/pipes/inference.h"
#include "models/pipes/learning.h"
#include "models/runtime/device.h"
#include "models/runtime/model_folder.h"

namespace sonde::models {
namespace {

Json untrained_card() {
    const RuNet::Architecture volume{.planes = pipes::volume_planes, .widths = {32, 48, 64}};
    const RuNet::Architecture section{.is_flat = true, .planes = pipes::section_planes, .widths = {32, 48, 64, 96}};
    return {{"workspace", "pipes"},
            {"architecture", {{"name", "RU-Net"}, {"volume", volume}, {"section", section}}},
            {"classes", {pipes::pipe_label, pipes::rebar_label}},
            {"input",
             {{"volume",
               "unmigrated, migrated, envelope, surface nearness, line spacing; 4 cells a period, 3 a wavelength"},
              {"section", "as given, without background, surface nearness; 6 cells a period, 8 a wavelength"}}}};
}

RuNet::Architecture checked_architecture(const Json& card, bool is_flat, const Path& folder) {
    try {
        auto architecture = card.at("architecture").at(is_flat ? "section" : "volume").get<RuNet::Architecture>();
        const auto is_sane = [](std::int64_t width) { return width >= 1 && width <= 512; };
        if (architecture.is_flat == is_flat &&
            architecture.planes == (is_flat ? pipes::section_planes : pipes::volume_planes) &&
            architecture.widths.size() >= 3 && architecture.widths.size() <= (is_flat ? 5 : 4) &&
            is_sane(architecture.fine_width) && std::ranges::all_of(architecture.widths, is_sane)) {
            return architecture;
        }
    } catch (const Json::exception& error) {
        throw Error("{}: model.json does not describe a pipes network ({}).", folder, error.what());
    }
    throw Error("{}: model.json describes a network that Sonde cannot build.", folder);
}

class PipesModel final : public pipes::Model {
public:
    explicit PipesModel(const Path& folder)
        : card_(folder.empty() ? untrained_card() : read_card(folder, "pipes")),
          is_trained_(!folder.empty()),
          volume_(both_.register_module("volume", std::make_shared<RuNet>(checked_architecture(card_, false, folder)))),
          section_(
              both_.register_module("section", std::make_shared<RuNet>(checked_architecture(card_, true, folder)))) {
        if (is_trained_) read_weights(folder, both_);
        both_.to(best_device());
        both_.eval();
    }

    [[nodiscard]] const Json& card() const override { return card_; }

    pipes::Prediction predict(const pipes::Features& features, bool is_gated, const Progress& progress) override {
        return models::predict(features.size() == pipes::volume_planes ? *volume_ : *section_, features, is_gated,
                               progress);
    }

    void train(const pipes::TrainingPlan& plan, const Progress& progress) override {
        learn(plan.is_volume ? *volume_ : *section_, plan, is_trained_, progress);
    }

    void save(const Path& folder, const Json& notes) const override {
        Json card = card_;
        card.update(notes);
        write_model(folder, card, both_);
    }

private:
    Json card_;
    bool is_trained_;
    torch::nn::Module both_;
    std::shared_ptr<RuNet> volume_;
    std::shared_ptr<RuNet> section_;
};

}  // namespace
}  // namespace sonde::models

extern "C" sonde::pipes::Model* sonde_load_pipes_model(const sonde::Path& folder, std::uint64_t seed) {
    sonde::models::keep_freed_memory();
    torch::manual_seed(seed);
    return new sonde::models::PipesModel(folder);
}
