#include "views/panels/control_bar.h"

#include <QComboBox>
#include <cmath>

#include "views/panels/parts.h"

namespace sonde {

ControlBar::ControlBar() : row_(new QHBoxLayout(this)) { row_->setContentsMargins(8, 4, 8, 4); }

void ControlBar::add_choice(const char* name, const QStringList& items, int index,
                            const std::function<void(int)>& apply) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setFocusPolicy(Qt::TabFocus);
    box->addItems(items);
    box->setCurrentIndex(index);
    connect(box, &QComboBox::currentIndexChanged, this, apply);
    row_->addWidget(box);
}

QSlider* ControlBar::add_slider(const char* name, QLabel* title, std::array<int, 3> low_start_high,
                                const std::function<void(int)>& apply) {
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName(name);
    slider->setRange(low_start_high[0], low_start_high[2]);
    slider->setValue(low_start_high[1]);
    slider->setMaximumWidth(130);
    connect(slider, &QSlider::valueChanged, this, apply);
    row_->addSpacing(8);
    row_->addWidget(title);
    row_->addWidget(slider, 2);
    return slider;
}

void ControlBar::add_tone(const std::function<void(ColourScheme)>& set_scheme,
                          const std::function<void(double)>& set_contrast) {
    add_choice("colours", {tr("Grey"), tr("Blue to red"), tr("Ember")}, 0,
               [=](int index) { set_scheme(static_cast<ColourScheme>(index)); });
    add_slider("contrast", plain_label(tr("Contrast"), "quiet"), {-30, 0, 50},
               [=](int step) { set_contrast(std::exp2(step / 10.0)); });
}

}  // namespace sonde
