#include "app/operations/training.h"
#include "core/base/random.h"
#include "core/pipes/detection/model.h"
#include "tests/support/pipe_measures.h"
#include "tests/support/testing.h"

using namespace sonde;
using namespace sonde::pipes;
using namespace sonde::testing;

namespace {

double mean_crown(Model& model, bool is_volume) {
    Random random(1);
    Features features(is_volume ? volume_planes : section_planes, Volume({{is_volume ? 9 : 1}, {21}, {27}}));
    for (Volume& plane : features) std::ranges::generate(plane.values, [&] { return random.normal(); });
    const std::vector<float> crown = model.predict(features, false, {}).crown.values;
    return std::reduce(crown.begin(), crown.end(), 0.0) / crown.size();
}

}  // namespace

class PipesModelTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

private slots:
    void a_model_of_format_1_answers_as_it_did() {
        const auto model = load_model<pipes::Model>(fixtures() / "model-1");
        VERIFY_NEAR(mean_crown(*model, true), 0.464, 0.01);
        VERIFY_NEAR(mean_crown(*model, false), 0.448, 0.01);
        model->save(scratch_ / "again", Json::object());
        QVERIFY(content_of(scratch_ / "again/weights.safetensors") ==
                content_of(fixtures() / "model-1/weights.safetensors"));
    }

    void damaged_and_newer_models_are_refused() {
        const std::string weights = content_of(fixtures() / "model-1/weights.safetensors");
        Json card = Json::parse(content_of(fixtures() / "model-1/model.json"));
        const Path folder = scratch_.write("bad/model.json", card.dump()).parent_path();
        write_file(folder / "weights.safetensors", weights.substr(0, weights.size() - 9));
        VERIFY_ERROR("cut off", load_model<pipes::Model>(folder));
        card["sonde_model"] = 2;
        write_file(folder / "model.json", card.dump());
        VERIFY_ERROR("newer Sonde", load_model<pipes::Model>(folder));
        VERIFY_ERROR("not a model folder", load_model<pipes::Model>(scratch_ / "nowhere"));
    }

    void training_learns_from_an_example() {
        const auto model = load_model<pipes::Model>({});
        Example example = simulated_example(false, 1);
        std::ranges::fill(example.crown.values, 0.0F);  // As if a person had rejected every pipe.
        const auto error = [&] {
            const std::vector<float> crown = model->predict(example.features, false, {}).crown.values;
            return std::transform_reduce(crown.begin(), crown.end(), example.crown.values.begin(), 0.0, std::plus(),
                                         [](float own, float wanted) { return squared(own - wanted); });
        };
        const double before = error();
        model->train({.is_volume = false, .steps = 20, .examples = [&](std::uint64_t) { return Example(example); }},
                     {});
        QCOMPARE_LT(error(), 0.5 * before);
    }

    void gating_keeps_what_decoding_everything_finds() {
        const auto model = load_model<pipes::Model>({});
        Tally cells;
        double share = 0.0;
        for (const std::uint64_t seed : {2, 4, 6}) {
            const Features features = simulated_example(true, seed).features;
            const Prediction gated = model->predict(features, true, {});
            const Prediction whole = model->predict(features, false, {});
            for (std::size_t index = 0; index < whole.crown.values.size(); ++index) {
                if (whole.crown.values[index] > 0.6F) ++(gated.crown.values[index] > 0.4F ? cells.hits : cells.misses);
            }
            share += gated.decoded_share / 3.0;
        }
        QCOMPARE_GT(cells.recall(), 0.97);
        QCOMPARE_LT(share, 0.6);
    }

    void pipes_are_found_in_simulated_arrays() {
        const Score result = measure_simulated_arrays(5, false).found;
        QCOMPARE_GE(result.pipes.recall(), 0.9);
        QCOMPARE_GE(result.pipes.precision(), 0.85);
        QCOMPARE_GE(result.voxels.f1(), 0.5);
    }

    void both_pipes_of_the_real_grid_are_followed() {
        SKIP_WITHOUT_SHARED_DATA();
        const GridMeasure grid = measure_grid("pipe-grid", 0.2);
        QCOMPARE_GE(grid.followed.at("main"), 0.7);
        QCOMPARE_GE(grid.followed.at("branch"), 0.7);
        QCOMPARE_LE(grid.false_pipes, 2);
        QCOMPARE_GE(grid.real_share, 0.7);
    }

    void the_real_slab_holds_rebar() {
        SKIP_WITHOUT_SHARED_DATA();
        const GridMeasure grid = measure_grid("rebar-grid", 0.1016);
        QCOMPARE_GE(std::ranges::min(grid.followed | std::views::values), 0.9);
        QCOMPARE_GE(std::ranges::count(grid.labels, rebar_label), 5);
    }

    void full_wave_pipes_are_found_at_their_depth() {
        SKIP_WITHOUT_SHARED_DATA();
        const SceneMeasure scenes = measure_full_wave_scenes();
        QCOMPARE_GE(scenes.at_right_depth, 0.9 * scenes.pipes);
        QCOMPARE_LE(scenes.most_false_in_a_scene, 1);
    }

    void targets_are_found_in_real_pictures() {
        SKIP_WITHOUT_SHARED_DATA();
        QCOMPARE_GE(measure_walls().targets.f1(), 0.9);
        QCOMPARE_GE(measure_morocco().targets.f1(), 0.72);
    }
};

QTEST_GUILESS_MAIN(PipesModelTest)
#include "pipes_model_test.moc"
