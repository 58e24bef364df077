#pragma once

#include "views/lining/tunnel_state.h"
#include "views/panels/inspector.h"

namespace sonde::lining {

// The selected stretch or box. A box's ends can be typed over.
class LineInspector : public Inspector {
    Q_OBJECT

public:
    explicit LineInspector(TunnelState& state);

private:
    [[nodiscard]] QLineEdit* add_end(const char* name, const QString& title, double Box::* end);
    void refresh();

    TunnelState& state_;
    QComboBox* label_;
    QLineEdit* from_;
    QLineEdit* to_;
    QLineEdit* note_;
    QLabel* figures_;
};

}  // namespace sonde::lining
