#include "views/paint/pipes/overview.h"

#include "views/paint/offscreen.h"
#include "views/paint/pipes/overlay.h"

namespace sonde {
namespace {

Slice telling_slice(const pipes::Sheet& sheet, const Grid& grid) {
    const Calibration& calibration = sheet.calibration;
    if (!calibration.is_volume()) return {};
    std::vector<double> depths_m;
    for (const pipes::Pipe& pipe : sheet.pipes())
        depths_m.append_range(pipe.top | std::views::transform([](const Point3& point) { return point.z(); }));
    if (depths_m.empty()) depths_m = {0.0, calibration.depth(grid.sample.last())};
    const auto [top_m, bottom_m] = std::ranges::minmax(depths_m);
    return {Plane::plan, {0.0, 0.0, (top_m + bottom_m) / 2.0}, bottom_m - top_m + calibration.wavelength_m() / 2.0};
}

}  // namespace

void write_overview(const Path& path, const pipes::Sheet& sheet, const Processed& survey) {
    const auto application = offscreen_application();
    const Calibration& calibration = survey.calibration;
    const Volume& volume = calibration.is_volume() ? survey.envelope : survey.cleaned;
    const Slice slice = telling_slice(sheet, volume.grid);
    const QPalette palette = theme_palette(false);
    const QRectF frame(0.0, 0.0, 900.0, 600.0);
    constexpr double pixel_ratio = 2.0;

    QImage picture((frame.size() * pixel_ratio).toSize(), QImage::Format_RGB32);
    picture.setDevicePixelRatio(pixel_ratio);
    picture.fill(palette.color(QPalette::Base));
    {
        QPainter painter(&picture);
        const Plot plot = whole_slice(slice, volume.grid, calibration, plot_area(frame));
        painter.drawImage(
            plot.area.topLeft(),
            render_slice(volume, calibration, slice, plot, natural_tone(volume, calibration.is_volume()), pixel_ratio));
        paint_axes(painter, plot, captions_of(slice, calibration), palette);
        painter.setClipRect(plot.area);
        painter.setRenderHint(QPainter::Antialiasing);
        for (const Finding& finding : sheet.findings) paint_finding(painter, finding, false, slice, plot, calibration);
    }
    write_png(path, picture,
              QString::fromStdString(std::format("{}. Solid: accepted; dashed: to review. {}", sheet.source.name,
                                                 calibration.describe_velocity())),
              palette);
}

}  // namespace sonde
