#pragma once

#include "core/lining/sheet.h"

namespace sonde::lining {

// What a line is held against, by chainage.
class Design {
public:
    struct Value {
        std::optional<double> thickness_m;
        std::optional<double> arch_spacing_m;
    };

    explicit Design(const Sheet& sheet);

    [[nodiscard]] Value at(double chainage_m) const;
    // A sentence for each gap and overlap of the table along the line.
    [[nodiscard]] const std::vector<std::string>& remarks() const { return remarks_; }

private:
    struct Step {
        double from_m = 0.0;
        Value value;
    };

    std::vector<Step> steps_;
    std::vector<std::string> remarks_;
};

}  // namespace sonde::lining
