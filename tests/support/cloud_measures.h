#pragma once

#include <array>

#include "core/review/verdicts.h"

// The outlier figures of docs/accuracy.md: the shipped model with default settings, on files under data/lidar.
namespace sonde::testing {

inline constexpr std::array held_out_clouds{"noncommercial/williams_az_wires",
                                            "ign/st_barth_crane",
                                            "forest/uav_clip",
                                            "autzen/autzen_trim",
                                            "ahn/ahn3_delft",
                                            "ign/bat"};
inline constexpr std::array clouds_with_blunders{"isprs/CSite4", "isprs/CSite1_red1", "isprs/FSite5", "ign/crop_3",
                                                 "ign/edge_artefacts"};
inline constexpr std::array classified_clouds{"noncommercial/williams_az_wires", "ign/st_barth_crane", "ign/bat",
                                              "ahn/ahn3_delft", "forest/als_clip"};

struct InjectionMeasure {
    Tally far;             // Without the injected points that have a real one within three local spacings.
    Tally plain;           // With them.
    Tally forgiving;       // Plain, but what is flagged before injection counts as a hit.
    double rule_f1 = 0.0;  // Far, for the best limit on the distance to the nearest neighbour.
};

// With the paper's 0.05% injected, pooled over so many seeds.
[[nodiscard]] InjectionMeasure measure_injection(const std::string& file, int seeds);

struct CleanMeasure {
    double flagged_share = 0.0;
    int thin_points = 0;  // Wires, or the crane's jib.
    int thin_flagged = 0;
};

[[nodiscard]] CleanMeasure measure_clean(const std::string& file);

// The false alarms are all other flagged points, some of which are noise too.
[[nodiscard]] Tally measure_blunders(const std::string& file);

// Over the points that the file calls ground, building or vegetation.
[[nodiscard]] double measure_scene_accuracy(const std::string& file);

}  // namespace sonde::testing
