#pragma once

#include <QTableWidget>

#include "views/panels/inspector.h"
#include "views/pipes/survey_state.h"

namespace sonde {

// The selected pipe's numbers and words, to type over.
class PipeInspector : public Inspector {
    Q_OBJECT

public:
    explicit PipeInspector(SurveyState& state);

private:
    void refresh();
    void show_points(const Finding& finding, const Calibration& calibration);
    void type_coordinate(int row, int column);

    SurveyState& state_;

    QComboBox* label_;
    QLineEdit* type_;
    QLineEdit* diameter_;
    QLineEdit* note_;
    QTableWidget* points_;
};

}  // namespace sonde
