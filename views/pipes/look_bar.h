#pragma once

#include "views/pipes/survey_state.h"

#include "views/panels/control_bar.h"

namespace sonde {

// Signal, colour map, contrast and slice thickness.
class LookBar : public ControlBar {
    Q_OBJECT

public:
    explicit LookBar(SurveyState& state);
};

}  // namespace sonde
