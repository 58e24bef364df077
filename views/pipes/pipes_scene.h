#pragma once

#include "views/pipes/survey_state.h"
#include "views/scene/volume_scene.h"

namespace sonde {

// The 3D view, kept in step with the survey, its findings and the cursor.
class PipesScene : public VolumeScene {
    Q_OBJECT

public:
    explicit PipesScene(SurveyState& state);

private:
    [[nodiscard]] bool has_volume() const { return state_.survey() && state_.survey()->calibration().is_volume(); }
    void show_survey();
    void show_look();
    void show_findings();

    SurveyState& state_;
    std::optional<std::string> shown_voxels_;
};

}  // namespace sonde
