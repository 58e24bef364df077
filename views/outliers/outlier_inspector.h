#pragma once

#include "views/outliers/cloud_state.h"
#include "views/panels/inspector.h"

namespace sonde::outliers {

class OutlierInspector : public Inspector {
    Q_OBJECT

public:
    explicit OutlierInspector(CloudState& state);

private:
    void refresh();

    CloudState& state_;
    QComboBox* side_;
    QLineEdit* note_ = nullptr;
    QLabel* figures_;
};

// How many points it has, and how far they are from the ground.
[[nodiscard]] QString summary_of(const Finding& finding, const OpenCloud* open);
[[nodiscard]] QString kind_title(const Finding& finding);

}  // namespace sonde::outliers
