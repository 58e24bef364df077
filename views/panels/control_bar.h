#pragma once

#include <QHBoxLayout>
#include <QLabel>
#include <QSlider>
#include <array>
#include <functional>

#include "views/paint/colours.h"

namespace sonde {

// A row of choices and sliders under the views.
class ControlBar : public QWidget {
    Q_OBJECT

public:
    ControlBar();

    [[nodiscard]] QHBoxLayout& row() { return *row_; }

    void add_choice(const char* name, const QStringList& items, int index, const std::function<void(int)>& apply);
    QSlider* add_slider(const char* name, QLabel* title, std::array<int, 3> low_start_high,
                        const std::function<void(int)>& apply);
    void add_tone(const std::function<void(ColourScheme)>& set_scheme, const std::function<void(double)>& set_contrast);

private:
    QHBoxLayout* row_;
};

}  // namespace sonde
