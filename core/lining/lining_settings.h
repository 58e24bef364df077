#pragma once

#include "core/gpr/radar_settings.h"
#include "core/lining/tables.h"

namespace sonde::lining::setting {

using sonde::setting::antenna_mhz;
using sonde::setting::time_window_ns;
using sonde::setting::time_zero_ns;
using sonde::setting::trace_spacing_m;

template <auto Read>
void check_with(std::string_view text) {
    static_cast<void>(Read(text));
}

inline void any_text(std::string_view /*text*/) {}

inline const Setting permittivity = sonde::setting::permittivity.reworded(
    "", "Relative permittivity of the concrete. Cores overrule it. Unset, it comes from the header.");
inline const Setting antenna_separation_m = sonde::setting::antenna_separation_m.reworded(
    "", "Distance from transmitter to receiver. Unset, a fifth of the wavelength in air is assumed, and said.");
inline const Setting background{.name = "background",
                                .title = "Background",
                                .choices = {"off", "line"},
                                .fallback = "off",
                                .help = "Show the line without its median trace, which also hides a level back face."};
inline const Setting migration{.name = "migration",
                               .title = "Migration",
                               .choices = {"off", "2d"},
                               .fallback = "off",
                               .help = "Show the line migrated. Detection always sees it both ways."};

inline const Setting position{
    .name = "position",
    .title = "On the ring",
    .choices = {"auto", "crown", "left-haunch", "right-haunch", "left-wall", "right-wall", "invert"},
    .fallback = "auto",
    .help = "Where the line runs. 'auto' reads it from the file's name, if that says.",
    .is_shared = false};
inline const Setting chainage{.name = "chainage",
                              .title = "Start chainage",
                              .help = "Chainage of the first trace, such as DK123+456.7.",
                              .check = check_with<parse_chainage>,
                              .is_shared = false};
inline const Setting direction{.name = "direction",
                               .title = "Direction",
                               .choices = {"rising", "falling"},
                               .fallback = "rising",
                               .help = "Whether chainage rises or falls from the first trace on.",
                               .is_shared = false};
inline const Setting mark_spacing_m{
    .name = "mark_spacing_m",
    .title = "Mark spacing",
    .unit = "m",
    .minimum = 0.01,
    .maximum = 1000,
    .help = "Distance between the marks recorded in the file, to place the line by them."};
inline const Setting marks{
    .name = "marks",
    .title = "Marks",
    .help = "Traces of known chainage. The line is stretched evenly between them, whatever its wheel says.",
    .check = check_with<marks_in>,
    .columns = {{"Trace", {"trace", "scan", "trace no", "trace number", "道号"}},
                {"Chainage", {"chainage", "station", "distance", "里程", "桩号"}}},
    .is_shared = false};
inline const Setting known_points{
    .name = "known_points",
    .title = "Known points",
    .help = "Two pixels of a picture, each with its distance or chainage and its depth in metres or time in ns.",
    .check = check_with<known_points_in>,
    .columns = {{"Column", {"column", "x"}},
                {"Row", {"row", "y"}},
                {"Distance or chainage", {"chainage", "distance", "along"}},
                {"Depth (m) or time (ns)", {"depth", "time"}}},
    .is_shared = false};
inline const Setting cores{
    .name = "cores",
    .title = "Cores",
    .help = "Drilled thicknesses, by chainage or as #TRACE, which give the velocity. Lines without one use the mean.",
    .check = check_with<cores_in>,
    .columns = {{"Chainage or #trace", {"chainage", "station", "distance", "along", "里程", "桩号"}},
                {"Thickness (m)",
                 {"measured thickness", "core thickness", "core length", "实测厚度", "钻孔厚度", "芯样厚度",
                  "thickness", "length", "厚度"},
                 true,
                 0.1,
                 1.5},
                {"On the ring", {"position", "line", "测线位置", "测线", "位置", "部位"}, false}},
    .is_shared = false};

inline const Setting design_thickness_m{.name = "design_thickness_m",
                                        .title = "Thickness",
                                        .unit = "m",
                                        .minimum = 0.02,
                                        .maximum = 3,
                                        .help = "Design thickness, wherever the design table gives none."};
inline const Setting arch_spacing_m{
    .name = "arch_spacing_m",
    .title = "Arch spacing",
    .unit = "m",
    .minimum = 0.1,
    .maximum = 6,
    .help = "Design spacing of steel arches, wherever the design table does not reach."};
inline const Setting design{
    .name = "design",
    .title = "By chainage",
    .help = "Design by range of chainage. Where ranges overlap, the thicker one counts.",
    .check = check_with<design_in>,
    .columns = {
        {"From",
         {"from", "start", "from chainage", "start chainage", "chainage from", "chainage start", "起点里程", "起始里程",
          "起点桩号", "起始桩号", "起点", "range", "chainage", "起讫里程", "里程范围", "里程", "桩号"}},
        {"To",
         {"to", "end", "to chainage", "end chainage", "chainage to", "chainage end", "终点里程", "终止里程", "终点桩号",
          "终止桩号", "终点", "range", "chainage", "起讫里程", "里程范围", "里程", "桩号"}},
        {"Thickness (m)",
         {"lining thickness", "secondary lining", "lining", "arch and wall", "拱墙设计厚度", "拱墙厚度", "拱墙",
          "二衬厚度", "二衬", "衬砌厚度", "design thickness", "设计厚度", "thickness", "design", "厚度"},
         true,
         0.1,
         1.5},
        {"Invert (m)", {"invert", "invert thickness", "仰拱", "仰拱厚度", "仰拱设计厚度"}, false, 0.1, 1.5},
        {"Arch spacing (m)", {"arch spacing", "钢架间距", "拱架间距"}, false, 0.3, 2.9}}};

inline const Setting threshold{.name = "threshold",
                               .title = "Threshold",
                               .minimum = 0,
                               .maximum = 1,
                               .fallback = "0.5",
                               .help = "The least confidence at which a void, loose zone or arch is proposed."};

inline const Setting title{.name = "title", .title = "Tunnel", .help = "The tunnel's name.", .check = any_text};
inline const Setting client{.name = "client", .title = "Client", .help = "Who the report is for.", .check = any_text};
inline const Setting interval_m{.name = "interval_m",
                                .title = "Interval",
                                .unit = "m",
                                .minimum = 0.01,
                                .maximum = 100,
                                .fallback = "1",
                                .help = "Distance between the check points of tables and pass rates."};
inline const Setting section_m{.name = "section_m",
                               .title = "Section",
                               .unit = "m",
                               .minimum = 1,
                               .maximum = 100000,
                               .fallback = "20",
                               .help = "Length of a section that gets its own statistics and verdict."};
inline const Setting pass_rate_percent{.name = "pass_rate_percent",
                                       .title = "Pass rate",
                                       .unit = "%",
                                       .minimum = 0,
                                       .maximum = 100,
                                       .fallback = "90",
                                       .help = "The share of a section's check points that must reach design."};
inline const Setting least_percent{.name = "least_percent",
                                   .title = "Nowhere under",
                                   .unit = "%",
                                   .minimum = 0,
                                   .maximum = 100,
                                   .fallback = "50",
                                   .help = "A section fails if any trace is under this share of design."};
inline const Setting failing_grade{.name = "failing_grade",
                                   .title = "Failing grade",
                                   .minimum = 1,
                                   .maximum = 99,
                                   .fallback = "1",
                                   .help = "A section fails if it has a void or loose zone of at least this grade."};
inline const Setting least_deficit_m{.name = "least_deficit_m",
                                     .title = "Least deficit",
                                     .unit = "m",
                                     .minimum = 0,
                                     .maximum = 1,
                                     .fallback = "0.01",
                                     .help = "A thin stretch is listed as a defect once it is this far under design."};
inline const Setting arch_tolerance_m{.name = "arch_tolerance_m",
                                      .title = "Arch tolerance",
                                      .unit = "m",
                                      .minimum = 0,
                                      .maximum = 2,
                                      .fallback = "0.05",
                                      .help = "How much further apart than design two arches may be."};
inline const Setting grades{
    .name = "grades",
    .title = "Grades",
    .fallback =
        "thin 2 0 75; thin 3 0 60; thin 2 5 90; thin 3 5 75; thin 4 5 60; void 2 1; void 3 3; void 4 5; loose 2 3; "
        "loose 3 9; loose 4 15",
    .help = "A defect gets the highest grade whose row it meets, or else grade 1.",
    .check = check_with<grade_rules_in>,
    .columns = {{"Defect", {"defect"}},
                {"Grade", {"grade"}},
                {"Longer than (m)", {"longer than", "length"}},
                {"Under % of design", {"under", "percent"}, false}}};

// What decides the samples that are shown.
inline const SettingList processing{&permittivity,         &trace_spacing_m, &time_window_ns, &antenna_mhz,
                                    &antenna_separation_m, &time_zero_ns,    &background,     &migration};
inline const SettingList placing{&position, &chainage, &direction, &mark_spacing_m, &marks, &known_points, &cores};
inline const SettingList designed{&design_thickness_m, &arch_spacing_m, &design};
inline const SettingList reporting{
    &title,         &client,        &interval_m,      &section_m,        &pass_rate_percent,
    &least_percent, &failing_grade, &least_deficit_m, &arch_tolerance_m, &grades};

}  // namespace sonde::lining::setting
