#include "views/pipes/pipes_scene.h"

#include "core/pipes/label_volume.h"

namespace sonde {
namespace {

SceneTube tube_for(const pipes::Pipe& pipe, const QColor& colour, const Calibration& calibration) {
    SceneTube tube{pipe.top, std::max(pipe.radius_m(), calibration.wavelength_m() / 8.0), colour};
    for (Point3& point : tube.axis) point.z() += pipe.radius_m();
    return tube;
}

}  // namespace

PipesScene::PipesScene(SurveyState& state) : state_(state) {
    connect(&state, &SurveyState::survey_changed, this, &PipesScene::show_survey);
    connect(&state, &SurveyState::look_changed, this, &PipesScene::show_look);
    connect(&state, &SurveyState::cursor_moved, this, [this] { set_cursor(state_.cursor()); });
    connect(&state.document(), &Document::changed, this, &PipesScene::show_findings);
    connect(&state.document(), &Document::selection_changed, this, &PipesScene::show_findings);
    show_survey();
}

void PipesScene::show_survey() {
    if (!has_volume()) return;
    set_volume(state_.survey()->reduced_envelope, state_.survey()->calibration());
    set_cursor(state_.cursor());
    shown_voxels_.reset();
    show_look();
}

void PipesScene::show_look() {
    if (!has_volume()) return;
    set_level(state_.tone(Plane::plan).high);
    show_overlays(state_.look().has_overlays);
    show_findings();
}

void PipesScene::show_findings() {
    if (!has_volume()) return;
    const Calibration& calibration = state_.survey()->calibration();
    Document& document = state_.document();
    const std::optional<std::vector<pipes::Pipe>> truth = state_.truth();
    std::vector<SceneTube> tubes;
    for (const Finding* finding : state_.visible_findings()) {
        const QColor colour = truth ? QColor(0xEB2D2D) : status_colour(finding->status);
        tubes.push_back(tube_for(pipes::placed(*finding, calibration),
                                 finding == document.selected() ? colour.lighter(135) : colour, calibration));
        if (document.is_dimmed(*finding) || state_.look().has_voxels) tubes.back().opacity = 0.35;
    }
    for (const pipes::Pipe& pipe : truth.value_or(std::vector<pipes::Pipe>()))
        tubes.push_back(tube_for(pipe, QColor(0x285AFF), calibration));
    set_tubes(tubes);

    document.jobs().attempt([&] {
        const std::string code =
            state_.look().has_voxels ? document.project().derived(state_.survey()->source.id)[pipes::voxels_key] : "";
        if (std::exchange(shown_voxels_, code) != code)
            set_surface(code.empty() ? Mask() : pipes::decode_mask(code), calibration);
    });
}

}  // namespace sonde
