#pragma once

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QTableWidget>

#include "views/pipes/survey_state.h"

namespace sonde {

// The selected pipe's numbers and words, to type over.
class PipeInspector : public QWidget {
    Q_OBJECT

public:
    explicit PipeInspector(SurveyState& state);

private:
    [[nodiscard]] QLineEdit* text_field(const char* name, const QString& edit_name,
                                        const std::function<void(Finding&, const std::string&)>& apply);
    void refresh();
    void show_points(const Finding& finding, const Calibration& calibration);
    void type_coordinate(int row, int column);

    SurveyState& state_;
    QLabel* title_;
    QLabel* origin_;
    QComboBox* label_;
    QLineEdit* type_;
    QLineEdit* diameter_;
    QLineEdit* note_;
    QTableWidget* points_;
};

}  // namespace sonde
