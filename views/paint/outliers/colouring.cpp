#include "views/paint/outliers/colouring.h"

#include <QCoreApplication>

#include "core/base/numbers.h"

namespace sonde::outliers {
namespace {

QString tr(const char* text) { return QCoreApplication::translate("outliers", text); }

constexpr QRgb unnamed_colour = 0xFFA9AEB8;
// By Kind.
constexpr std::array<QRgb, kind_count> kind_colours{0xFFA8896A, 0xFFD9705F, 0xFF5F9150, 0xFF6D8FD6,
                                                    0xFFF2D14B, 0xFFB58AD1, 0xFFFF4D8D};
constexpr int asprs_water = 9;

}  // namespace

Colouring::Colouring(const OpenCloud& open, ColourBy by, const Derived& derived) : cloud_(open.cloud), by_(by) {
    const auto is_lit = [](const Colour& colour) { return colour != Colour(); };
    if (by == ColourBy::rgb && std::ranges::none_of(cloud_.colours, is_lit)) lack_ = tr("This file has no colour.");
    if (by == ColourBy::intensity && std::ranges::none_of(cloud_.intensities, std::identity()))
        lack_ = tr("This file has no intensity.");
    if (by == ColourBy::score && run_record(derived).method.empty()) lack_ = tr("Detect first, to see scores.");
    if (by == ColourBy::classes) {
        codes_ = scene_classes(derived) |
                 std::views::transform([](SceneClass scene) { return std::to_underlying(Kind{scene.kind}); }) |
                 std::ranges::to<std::vector>();
        if (std::ssize(codes_) != cloud_.size()) codes_.clear();
        if (codes_.empty() && cloud_.classes.empty())
            lack_ = tr("This file has no classes. Detect with Classify set to all.");
    }
    if (!lack_.isEmpty()) by_ = ColourBy::height;

    if (by_ == ColourBy::height) {
        ramp_ = &colour_map(ColourScheme::relief);
        stretch([&](int index) { return cloud_.places[index].z(); }, 0.01);

        for (const float end : {least_, least_ + 255.0F / per_unit_})
            keys_.push_back({tr("%1 m").arg(cloud_.frame.datum_m() + end, 0, 'f', per_unit_ > 100.0F ? 2 : 0)});
    } else if (by_ == ColourBy::rgb) {
        stretch([&](int index) { return cloud_.colours[index][1]; }, 0.005);
        per_unit_ = 245.0F / (least_ + 255.0F / per_unit_);
        least_ = 0.0F;
    } else if (by_ == ColourBy::intensity) {
        ramp_ = &colour_map(ColourScheme::grey);
        stretch([&](int index) { return cloud_.intensities[index]; }, 0.02);
        keys_ = {{tr("Weak")}, {tr("Strong")}};
    } else if (by_ == ColourBy::score) {
        ramp_ = &colour_map(ColourScheme::ember);
        codes_.resize(cloud_.size());
        for (const PointScore& point : point_scores(derived))
            codes_.at(point.index) = static_cast<std::uint8_t>(255.0F * point.score);
        code_colours_ = *ramp_;
        std::ranges::fill_n(code_colours_.begin(), 40, qRgb(0x5A, 0x60, 0x6C));
        ramp_ = &code_colours_;
        keys_ = {{tr("Score 0")}, {"1"}};
    } else {
        name_classes();
    }
}

void Colouring::stretch(const std::function<float(int index)>& value_of, double clipped_share) {
    const auto values = std::views::iota(0, cloud_.size()) | std::views::stride(cloud_.size() / 20'000 + 1) |
                        std::views::transform(value_of) | std::ranges::to<std::vector>();
    least_ = quantile(values, clipped_share);
    per_unit_ = 255.0F / std::max(1e-3F, quantile(values, 1.0 - clipped_share) - least_);
}

void Colouring::name_classes() {
    std::array<bool, 256> occurs{};
    for (const std::uint8_t code : codes_.empty() ? cloud_.classes : codes_) occurs[code] = true;
    for (int code = 0; code < 256; ++code) {
        if (!occurs[code]) continue;
        Key key{tr("other"), unnamed_colour};
        const std::optional<Kind> kind =
            !codes_.empty() && code < kind_count ? static_cast<Kind>(code) : kind_of(code, cloud_.legend);
        if (kind)
            key = {kind == Kind::light ? tr("pole or wire") : tr(kind_names.at(std::to_underlying(*kind))),
                   kind_colours.at(std::to_underlying(*kind))};
        if (codes_.empty() && cloud_.legend == Legend::asprs && code == asprs_water) key = {tr("water"), 0xFF3F6FA8};
        code_colours_[code] = key.colour;
        if (!std::ranges::contains(keys_, key.name, &Key::name)) keys_.push_back(key);
    }
}

QRgb Colouring::of(const Octree::Item& item) const {
    if (by_ == ColourBy::height) return (*ramp_)[level(item.place.z())];
    if (by_ == ColourBy::intensity) return (*ramp_)[40 + level(cloud_.intensities[item.index]) * 215 / 255];
    if (by_ != ColourBy::rgb) return code_colours_[(codes_.empty() ? cloud_.classes : codes_)[item.index]];
    const auto [red, green, blue] = cloud_.colours[item.index];
    return qRgb(level(red), level(green), level(blue));
}

}  // namespace sonde::outliers
