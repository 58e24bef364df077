#include "views/pipes/look_bar.h"

#include <QCheckBox>
#include <QComboBox>
#include <QSlider>

#include "views/panels/parts.h"

namespace sonde {

LookBar::LookBar(SurveyState& state) {
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(8, 4, 8, 4);
    const auto changing = [&state](const std::function<void(Look&, int)>& apply) {
        return [&state, apply](int value) {
            Look look = state.look();
            apply(look, value);
            state.set_look(look);
        };
    };
    const auto add_choice = [&](const char* name, const QStringList& items, int index,
                                const std::function<void(Look&, int)>& apply) {
        auto* box = new QComboBox;
        box->setObjectName(name);
        box->setFocusPolicy(Qt::TabFocus);
        box->addItems(items);
        box->setCurrentIndex(index);
        connect(box, &QComboBox::currentIndexChanged, this, changing(apply));
        layout->addWidget(box);
    };
    const auto add_slider = [&](const char* name, QLabel* title, std::array<int, 3> low_start_high,
                                const std::function<void(Look&, int)>& apply) {
        auto* slider = new QSlider(Qt::Horizontal);
        slider->setObjectName(name);
        slider->setRange(low_start_high[0], low_start_high[2]);
        slider->setValue(low_start_high[1]);
        slider->setMaximumWidth(130);
        connect(slider, &QSlider::valueChanged, this, changing(apply));
        layout->addSpacing(8);
        layout->addWidget(title);
        layout->addWidget(slider, 2);
        return slider;
    };

    add_choice("signal", {tr("Raw"), tr("Filtered"), tr("Migrated"), tr("Envelope")},
               std::to_underlying(state.look().signal),
               [](Look& look, int index) { look.signal = static_cast<Signal>(index); });
    add_choice("colours", {tr("Grey"), tr("Blue to red"), tr("Ember")}, 0,
               [](Look& look, int index) { look.scheme = static_cast<ColourScheme>(index); });
    add_slider("contrast", plain_label(tr("Contrast"), "quiet"), {-30, 0, 50},
               [](Look& look, int step) { look.contrast = std::exp2(step / 10.0); });
    QLabel* thickness_title = plain_label({}, "quiet");
    QSlider* thickness = add_slider("thickness", thickness_title, {0, 2, 24},
                                    [](Look& look, int step) { look.thickness_wavelengths = step / 4.0; });
    auto* voxels = new QCheckBox(tr("Predicted voxels"));
    voxels->setObjectName("voxels");
    voxels->setFocusPolicy(Qt::TabFocus);
    connect(voxels, &QCheckBox::toggled, this, changing([](Look& look, int is_on) { look.has_voxels = is_on != 0; }));
    layout->addStretch(1);
    layout->addWidget(voxels);

    const auto refresh = [=, &state] {
        const bool is_volume = state.survey() && state.survey()->calibration().is_volume();
        for (QWidget* widget : std::array<QWidget*, 3>{thickness_title, thickness, voxels})
            widget->setVisible(is_volume);
        const bool is_metric = is_volume && state.survey()->calibration().is_metric;
        thickness_title->setText(is_metric ? tr("Slice %1 m").arg(state.slice(Plane::plan).thickness, 0, 'f', 2)
                                           : tr("Slice"));
    };
    connect(&state, &SurveyState::survey_changed, this, refresh);
    connect(&state, &SurveyState::look_changed, this, refresh);
    refresh();
}

}  // namespace sonde
