#pragma once

#include "core/base/settings.h"
#include "core/outliers/classes.h"

namespace sonde::outliers::setting {

inline const Setting unit{.name = "unit",
                          .title = "Unit in plan",
                          .choices = {"file", "metre", "foot", "us-foot", "degree"},
                          .fallback = "file",
                          .help = "The unit of x and y. 'file' follows the reference system, and else assumes metres."};
inline const Setting height_unit{.name = "height_unit",
                                 .title = "Unit of height",
                                 .choices = {"file", "metre", "foot", "us-foot"},
                                 .fallback = "file",
                                 .help = "The unit of z. 'file' follows the reference system, and else x and y."};
inline const Setting noise_classes{
    .name = "noise_classes",
    .title = "Noise classes",
    .fallback = "7 18",
    .help = "Classes that mean noise. Such points, and withheld ones, are already marked and are left as they are.",
    .check = [](std::string_view text) { static_cast<void>(class_codes(text)); }};

inline const Setting noise{
    .name = "noise",
    .title = "Outliers are",
    .choices = {"classified", "withheld", "dropped", "separated"},
    .fallback = "classified",
    .help = "Given class 7 or 18; also flagged as withheld; left out; or moved to NAME-outliers."};
inline const Setting title{.name = "title",
                           .title = "Report title",
                           .help = "The survey's name in the report.",
                           .check = [](std::string_view /*text*/) {}};

inline const Setting method{.name = "method",
                            .title = "Method",
                            .choices = {"screened", "kpconv", "sor", "dbscan"},
                            .fallback = "screened",
                            .help = "KPConv on what a geometric screen leaves, KPConv on every point, or a baseline."};
inline const Setting threshold{.name = "threshold",
                               .title = "Threshold",
                               .minimum = 0.01,
                               .maximum = 0.999,
                               .fallback = "0.5",
                               .help = "The least score at which KPConv calls a point an outlier."};
inline const Setting classify{.name = "classify",
                              .title = "Classify",
                              .choices = {"outliers", "all"},
                              .fallback = "outliers",
                              .help = "'all' also replaces every class by ground, vegetation, building or unassigned."};
inline const Setting sor_neighbours{.name = "sor_neighbours",
                                    .title = "SOR neighbours",
                                    .minimum = 1,
                                    .maximum = 63,
                                    .fallback = "20",
                                    .help = "How many neighbours a point's mean distance is taken over."};
inline const Setting sor_deviations{.name = "sor_deviations",
                                    .title = "SOR deviations",
                                    .minimum = 0,
                                    .maximum = 100,
                                    .fallback = "2",
                                    .help = "Standard deviations above the mean distance that make an outlier."};
inline const Setting dbscan_radius_m{.name = "dbscan_radius_m",
                                     .title = "DBSCAN radius",
                                     .unit = "m",
                                     .minimum = 0.0001,
                                     .maximum = 1000,
                                     .help = "Unset, it is ten point spacings, as the paper's 0.2 m was on its cloud."};
inline const Setting dbscan_points{.name = "dbscan_points",
                                   .title = "DBSCAN points",
                                   .minimum = 2,
                                   .maximum = 64,
                                   .fallback = "10",
                                   .help = "The points within the radius, itself included, that make a core point."};

inline const SettingList units{&unit, &height_unit};
inline const SettingList reading{&unit, &height_unit, &noise_classes};
inline const SettingList exporting{&noise, &title};
inline const SettingList baselines{&sor_neighbours, &sor_deviations, &dbscan_radius_m, &dbscan_points};

}  // namespace sonde::outliers::setting
