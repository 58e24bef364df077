#pragma once

#include "core/base/settings.h"

namespace sonde::setting {

inline const Setting permittivity{
    .name = "permittivity",
    .title = "Permittivity",
    .minimum = 1,
    .maximum = 81,
    .help = "Relative permittivity of the ground. Unset, it comes from focusing the data, else from the header."};
inline const Setting trace_spacing_m{.name = "trace_spacing_m",
                                     .title = "Trace spacing",
                                     .unit = "m",
                                     .minimum = 0.0001,
                                     .maximum = 10,
                                     .help = "Distance between traces. Unset, it comes from the header."};
inline const Setting line_spacing_m{
    .name = "line_spacing_m",
    .title = "Line spacing",
    .unit = "m",
    .minimum = 0.001,
    .maximum = 20,
    .help = "Distance between lines or channels. With it, lines given together are one grid."};
inline const Setting time_window_ns{.name = "time_window_ns",
                                    .title = "Time window",
                                    .unit = "ns",
                                    .minimum = 0.1,
                                    .maximum = 100000,
                                    .help = "Length of a trace. Unset, it comes from the header."};
inline const Setting antenna_mhz{.name = "antenna_mhz",
                                 .title = "Antenna",
                                 .unit = "MHz",
                                 .minimum = 5,
                                 .maximum = 10000,
                                 .help = "Centre frequency. Unset, it comes from the header, else from the spectrum."};
inline const Setting antenna_separation_m{.name = "antenna_separation_m",
                                          .title = "Antenna gap",
                                          .unit = "m",
                                          .minimum = 0,
                                          .maximum = 10,
                                          .fallback = "0",
                                          .help = "Distance from transmitter to receiver."};
inline const Setting time_zero_ns{
    .name = "time_zero_ns",
    .title = "Time zero",
    .unit = "ns",
    .minimum = -1000,
    .maximum = 10000,
    .help = "Time of the surface, from the first sample. Unset, it is the direct wave's peak."};
inline const Setting background{
    .name = "background",
    .title = "Background",
    .choices = {"survey", "line", "off"},
    .fallback = "survey",
    .help = "Remove one background for the survey, which spares pipes along the lines, or one per line."};
inline const Setting gain{.name = "gain",
                          .title = "Gain",
                          .choices = {"on", "off"},
                          .fallback = "on",
                          .help = "Even out the mean amplitude over time."};
inline const Setting band_pass{.name = "band_pass",
                               .title = "Band-pass",
                               .choices = {"on", "off"},
                               .fallback = "on",
                               .help = "Keep 0.4 to 2 times the centre frequency, without a phase shift."};
inline const Setting migration{.name = "migration",
                               .title = "Migration",
                               .choices = {"3d", "2d", "off"},
                               .fallback = "3d",
                               .help = "Stolt migration. A single line is always migrated in 2D."};

inline const SettingList radar{
    &permittivity, &trace_spacing_m, &line_spacing_m, &time_window_ns, &antenna_mhz, &antenna_separation_m,
    &time_zero_ns, &background,      &gain,           &band_pass,      &migration};

}  // namespace sonde::setting
