#pragma once

#include "core/outliers/detection/model.h"

namespace sonde::outliers {

struct LabelledCloud {
    Cloud cloud;
    std::vector<Kinds> kinds;

    void add(const Place& place, Echo echo, Kinds its_kinds) {
        cloud.places.push_back(place);
        cloud.echoes.push_back(echo);
        kinds.push_back(its_kinds);
    }
};

}  // namespace sonde::outliers
