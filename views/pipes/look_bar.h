#pragma once

#include <QWidget>

#include "views/pipes/survey_state.h"

namespace sonde {

// Signal, colour map, contrast and slice thickness.
class LookBar : public QWidget {
    Q_OBJECT

public:
    explicit LookBar(SurveyState& state);
};

}  // namespace sonde
