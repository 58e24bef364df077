#include "views/pipes/look_bar.h"

#include <QCheckBox>

#include "views/panels/parts.h"

namespace sonde {

LookBar::LookBar(SurveyState& state) {
    const auto changing = [&state](auto apply) {
        return [&state, apply](auto value) {
            Look look = state.look();
            apply(look, value);
            state.set_look(look);
        };
    };
    add_choice("signal", {tr("Raw"), tr("Filtered"), tr("Migrated"), tr("Envelope")},
               std::to_underlying(state.look().signal),
               changing([](Look& look, int index) { look.signal = static_cast<Signal>(index); }));
    add_tone(changing([](Look& look, ColourScheme scheme) { look.scheme = scheme; }),
             changing([](Look& look, double contrast) { look.contrast = contrast; }));
    QLabel* thickness_title = plain_label({}, "quiet");
    QSlider* thickness = add_slider("thickness", thickness_title, {0, 2, 24},
                                    changing([](Look& look, int step) { look.thickness_wavelengths = step / 4.0; }));
    auto* voxels = new QCheckBox(tr("Predicted voxels"));
    voxels->setObjectName("voxels");
    voxels->setFocusPolicy(Qt::TabFocus);
    connect(voxels, &QCheckBox::toggled, this,
            std::function<void(bool)>(changing([](Look& look, bool is_on) { look.has_voxels = is_on; })));
    row().addStretch(1);
    row().addWidget(voxels);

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
