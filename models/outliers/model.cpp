#include "core/outliers/detection/model.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "models/outliers/kpconv_net.h"
#include "models/runtime/device.h"
#include "models/runtime/model_folder.h"
#include "models/runtime/one_thread.h"
#include "models/runtime/training.h"

namespace sonde::models {
namespace {

using namespace outliers;

constexpr std::int64_t sample_values = sizeof(Sample) / sizeof(float);
constexpr int batch_size = 512;
constexpr int pool_size = 200'000;
// Making an example takes about as long as learning from it, so each is drawn a few times.
constexpr int draws_per_example = 3;
constexpr int pieces_per_renewal = 16;

Json untrained_card() {
    return {{"workspace", "outliers"},
            {"architecture", KpconvNet::Architecture()},
            {"classes", kind_names},
            {"input",
             "16 each of the nearest points, doubtful points, cells of two sizes and columns of three, in local point "
             "spacings; returns and colour are optional"}};
}

KpconvNet::Architecture checked_architecture(const Json& card, const Path& folder) {
    const Json given = card.value("architecture", Json::object());
    const Json usual = KpconvNet::Architecture();
    for (const auto& [name, unused] : usual.items()) {
        if (!given.contains(name) || !given[name].is_number_integer() || given[name] < 2 || given[name] > 512)
            throw Error("{}: model.json describes a network that Sonde cannot build.", folder);
    }
    return given;
}

torch::Tensor rows_of(std::span<const Sample> samples) {
    return torch::from_blob(const_cast<Sample*>(samples.data()), {std::ssize(samples), sample_values})
        .to(best_device());
}

// The most recent examples.
class Pool {
public:
    Pool(const TrainingPlan& plan, const Progress& progress)
        : plan_(plan), progress_(progress.part(0.0, 0.0, "Making examples")), random_(plan.seed) {
        examples_.reserve(pool_size);
        owed_ = std::min(pool_size / 2.0, static_cast<double>(plan.steps) * batch_size / draws_per_example);
    }

    const Example& draw() {
        for (owed_ += 1.0 / draws_per_example; owed_ > 0.0;) renew();
        return examples_[random_.integer(0, static_cast<int>(examples_.size()) - 1)];
    }

private:
    void renew() {
        const std::uint64_t seed = random_.seed();
        std::vector<std::vector<Example>> pieces(pieces_per_renewal);
        parallel_for(
            pieces_per_renewal, [&](int index) { pieces[index] = plan_.examples(seed + index); },
            examples_.empty() ? progress_ : Progress());
        if (std::ranges::all_of(pieces, &std::vector<Example>::empty))
            throw Error("The input has too few labelled points to learn from.");
        for (const Example& example : pieces | std::views::join) {
            (examples_.size() < pool_size ? examples_.emplace_back() : examples_[next_++ % pool_size]) = example;
            owed_ -= 1.0;
        }
    }

    const TrainingPlan& plan_;
    Progress progress_;
    Random random_;
    std::vector<Example> examples_;
    std::size_t next_ = 0;
    double owed_ = 0.0;
};

// Cross-entropy, where a point may be any of several classes. Telling outliers from the rest counts once more.
torch::Tensor batch_loss(const KpconvNet& network, Pool& pool) {
    constexpr float ruled_out = -1e4F;
    // The backward pass reads the samples after this has returned.
    const torch::Tensor samples = torch::empty({batch_size, sample_values});
    const torch::Tensor labels = torch::zeros({3, batch_size, kind_count});
    auto cells = labels.accessor<float, 3>();
    for (int row = 0; row < batch_size; ++row) {
        const Example& example = pool.draw();
        std::memcpy(samples.data_ptr<float>() + row * sample_values, &example.sample, sizeof(Sample));
        cells[0][row][kind_count - 1] = example.noise_surplus;
        const Kinds side = example.kinds == only(Kind::outlier) ? example.kinds : any_real_kind;
        for (int kind = 0; kind < kind_count; ++kind) {
            cells[1][row][kind] = (example.kinds >> kind & 1) != 0 ? 0.0F : ruled_out;
            cells[2][row][kind] = (side >> kind & 1) != 0 ? 0.0F : ruled_out;
        }
    }
    const torch::Tensor on_device = labels.to(best_device());
    const torch::Tensor logarithms = (network.forward(samples.to(best_device())) + on_device[0]).log_softmax(1);
    return -(logarithms + on_device[1]).logsumexp(1).mean() - 3.0 * (logarithms + on_device[2]).logsumexp(1).mean();
}

class OutliersModel final : public Model {
public:
    explicit OutliersModel(const Path& folder)
        : card_(folder.empty() ? untrained_card() : read_card(folder, "outliers")),
          is_trained_(!folder.empty()),
          network_(checked_architecture(card_, folder)) {
        is_trained_ ? read_weights(folder, network_) : network_.place_kernel_points();
        network_.to(best_device());
        network_.eval();
    }

    [[nodiscard]] const Json& card() const override { return card_; }

    [[nodiscard]] std::vector<Probabilities> predict(std::span<const Sample> samples) const override {
        const OneThread alone;
        const torch::NoGradGuard no_gradients;
        std::vector<Probabilities> answers(samples.size());
        torch::from_blob(answers.data(), {std::ssize(answers), kind_count})
            .copy_(network_.forward(rows_of(samples)).softmax(1));
        return answers;
    }

    void train(const TrainingPlan& plan, const Progress& progress) override {
        Pool pool(plan, progress);
        run_training(
            network_, {.steps = plan.steps, .peak_learning_rate = is_trained_ ? 8e-4 : 3e-3},
            [&](int /*step*/) { return batch_loss(network_, pool); }, progress);
    }

    void save(const Path& folder, const Json& notes) const override {
        Json card = card_;
        card.update(notes);
        write_model(folder, card, network_);
    }

private:
    Json card_;
    bool is_trained_;
    KpconvNet network_;
};

}  // namespace
}  // namespace sonde::models

extern "C" sonde::outliers::Model* sonde_load_outliers_model(const sonde::Path& folder, std::uint64_t seed) {
    sonde::models::keep_freed_memory();
    torch::manual_seed(seed);
    return new sonde::models::OutliersModel(folder);
}
