#include "views/paint/colours.h"

#include <cmath>
#include <utility>
#include <vector>

namespace sonde {
namespace {

ColourMap blend(const std::vector<QRgb>& stops) {
    ColourMap map{};
    for (std::size_t index = 0; index < map.size(); ++index) {
        const double position = static_cast<double>(index * (stops.size() - 1)) / (map.size() - 1);
        const std::size_t before = std::min(static_cast<std::size_t>(position), stops.size() - 2);
        const auto mix = [&](int (*part)(QRgb)) {
            return static_cast<int>(
                std::lround(std::lerp(part(stops[before]), part(stops[before + 1]), position - before)));
        };
        map[index] = qRgb(mix(qRed), mix(qGreen), mix(qBlue));
    }
    return map;
}

}  // namespace

const ColourMap& colour_map(ColourScheme scheme) {
    static const std::array maps{blend({0x000000, 0xFFFFFF}), blend({0x0B2A5B, 0x3F87C5, 0xF5F3EF, 0xD9604A, 0x650A1F}),
                                 blend({0x070812, 0x1D1946, 0x56246E, 0xA33467, 0xE4604A, 0xF9A94A, 0xFCF3C0}),
                                 blend({0x5A6191, 0x86729F, 0xBB8490, 0xDFA682, 0xF0D19C, 0xFCF5DC})};
    return maps.at(std::to_underlying(scheme));
}

QPalette theme_palette(bool is_dark) {
    const auto pick = [&](QRgb light, QRgb dark) { return QColor(is_dark ? dark : light); };
    const QColor window = pick(0xF1F3F6, 0x1E2228);
    const QColor text = pick(0x1B2129, 0xE3E7ED);
    QPalette palette(pick(0xFBFCFD, 0x2C323B), window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, pick(0x9AA3AF, 0x69727F));
    }
    palette.setColor(QPalette::Base, pick(0xFFFFFF, 0x14171C));
    palette.setColor(QPalette::AlternateBase, pick(0xE2ECF9, 0x24344B));
    palette.setColor(QPalette::ToolTipBase, window);
    palette.setColor(QPalette::PlaceholderText, pick(0x657080, 0x929CAA));
    palette.setColor(QPalette::Mid, pick(0xCFD5DD, 0x39404B));
    for (const auto role : {QPalette::Highlight, QPalette::Accent, QPalette::Link})
        palette.setColor(role, pick(0x1F6FD1, 0x3B86E0));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    return palette;
}

QColor status_colour(Status status) {
    constexpr std::array<QRgb, 3> colours{0x27B8E8, 0x33C76B, 0x9098A4};
    return {colours.at(std::to_underlying(status))};
}

QPen status_pen(Status status, double width_px) {
    constexpr std::array styles{Qt::DashLine, Qt::SolidLine, Qt::DotLine};
    return {status_colour(status), width_px, styles.at(std::to_underlying(status)), Qt::FlatCap, Qt::RoundJoin};
}

}  // namespace sonde
