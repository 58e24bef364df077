#include "views/paint/outliers/cloud_picture.h"

#include <QCoreApplication>

#include "core/base/blocks.h"
#include "core/base/numbers.h"

namespace sonde::outliers {
namespace {

constexpr float nothing = -1e30F;
constexpr int widest_point_px = 12;

class Raster {
public:
    Raster(const Plot& plot, const Projection& projection, double pixel_ratio)
        : image_((plot.area.size() * pixel_ratio).toSize().expandedTo({1, 1}), QImage::Format_RGB32),
          width_(image_.width()),
          height_(image_.height()),
          pixels_(reinterpret_cast<QRgb*>(image_.bits())),
          depths_(static_cast<std::size_t>(width_) * height_, nothing),
          per_metre_(static_cast<float>(width_ / plot.x.span())),
          ratio_(static_cast<float>(pixel_ratio)) {
        image_.fill(cloud_ground);
        image_.setDevicePixelRatio(pixel_ratio);
        const Eigen::Affine3f to_pixels =
            Eigen::Scaling(per_metre_, static_cast<float>(height_ / plot.y.span()), 1.0F) *
            Eigen::Translation3f(static_cast<float>(-plot.x.from), static_cast<float>(-plot.y.from), 0.0F);
        to_pixels_ = to_pixels * projection.to_view;
        limits_ = Extent(to_pixels * projection.limits.min()).extend(to_pixels * projection.limits.max());
    }

    [[nodiscard]] int height() const { return height_; }
    [[nodiscard]] QImage take() { return std::move(image_); }

    void draw(const Survey& survey, const Colouring& colouring, Grain grain, Interval rows) {
        const Octree& tree = survey.tree;
        const float margin = widest_point_px * ratio_;
        const Extent window = limits_.intersection(
            {Place(-margin, rows.first - margin, nothing), Place(width_ + margin, rows.end + margin, -nothing)});
        const Eigen::Matrix3f spread = to_pixels_.linear().cwiseAbs();
        const auto draw_slot = [&](int slot, float least_px) {
            const Place place = to_pixels_ * tree.place(slot);
            if (!window.contains(place)) return;
            const float spacing_px = survey.spacing.area[slot] * per_metre_;
            const float size_px = grain == Grain::surface ? std::min(1.3F * spacing_px + 1.2F, margin)
                                                          : std::clamp(0.6F * spacing_px + 1.1F, ratio_, 3.2F * ratio_);
            splat(place, std::max(size_px, least_px), rows, [&] { return colouring.of(tree.items()[slot]); });
        };
        tree.visit(tree.root(), [&](const Octree::Cell& cell) {
            const Place middle = to_pixels_ * cell.box.center();
            const Place size = spread * cell.box.sizes();
            if (!window.intersects({Place(middle - size / 2.0F), Place(middle + size / 2.0F)})) return false;
            // A cell's last point is among its highest.
            if (const float size_px = size.head<2>().maxCoeff();
                size_px < 2.2F * ratio_ && limits_.contains(to_pixels_ * tree.place(cell.members.end - 1))) {
                draw_slot(cell.members.end - 1, size_px + (grain == Grain::surface ? 1.8F : 1.0F));
                return false;
            }
            for (int slot = cell.members.first; cell.children == 0 && slot < cell.members.end; ++slot)
                draw_slot(slot, 1.0F);
            return true;
        });
    }

    // Eye-dome lighting: a pixel is darker the more its neighbours stand before it.
    void shade(Interval rows, float spacing_m) {
        const int step = std::max(1, nearest_int(ratio_));
        const float per_depth = 0.45F / std::max(step / per_metre_, 0.5F * spacing_m);
        for (int row = rows.first; row < rows.end; ++row) {
            for (int column = 0; column < width_; ++column) {
                const float depth = depth_at(column, row);
                if (depth == nothing) continue;
                const auto cover = [&](int right, int down) {
                    return std::clamp(
                        (depth_at(std::clamp(column + right, 0, width_ - 1), std::clamp(row + down, 0, height_ - 1)) -
                         depth) *
                            per_depth,
                        0.0F, 1.5F);
                };
                const float light = 1.0F / (1.0F + 0.35F * (cover(-step, 0) + cover(0, -step)) +
                                            0.12F * (cover(step, 0) + cover(0, step)));
                QRgb& pixel = pixels_[row * width_ + column];
                pixel = qRgb(static_cast<int>(light * qRed(pixel)), static_cast<int>(light * qGreen(pixel)),
                             static_cast<int>(light * qBlue(pixel)));
            }
        }
    }

private:
    [[nodiscard]] float depth_at(int column, int row) const { return depths_[row * width_ + column]; }

    void splat(const Place& place, float size_px, Interval rows, const auto& colour_of) {
        const int size = std::max(1, static_cast<int>(size_px));
        const int left = floor_int(place.x() - 0.5F * size + 0.5F);
        const int top = floor_int(place.y() - 0.5F * size + 0.5F);
        QRgb colour = 0;
        for (int row = std::max(top, rows.first); row < std::min(top + size, rows.end); ++row) {
            const int rounding = size > 3 && (row == top || row == top + size - 1) ? 1 : 0;
            for (int column = std::max(left + rounding, 0); column < std::min(left + size - rounding, width_);
                 ++column) {
                if (float& depth = depths_[row * width_ + column]; place.z() > depth) {
                    depth = place.z();
                    pixels_[row * width_ + column] = colour = colour != 0 ? colour : colour_of();
                }
            }
        }
    }

    QImage image_;
    int width_;
    int height_;
    QRgb* pixels_;
    std::vector<float> depths_;
    float per_metre_;
    float ratio_;
    Eigen::Affine3f to_pixels_;
    Extent limits_;
};

}  // namespace

QImage render_cloud(const Survey& survey, const Colouring& colouring, const Projection& projection, const Plot& plot,
                    Grain grain, double pixel_ratio) {
    constexpr int band_rows = 96;
    Raster raster(plot, projection, pixel_ratio);
    if (survey.tree.size() == 0) return raster.take();
    parallel_blocks(raster.height(), band_rows, [&](Interval rows) { raster.draw(survey, colouring, grain, rows); });
    if (grain == Grain::surface)
        parallel_blocks(raster.height(), band_rows, [&](Interval rows) { raster.shade(rows, survey.spacing.typical); });
    return raster.take();
}

Plot plot_of(const QRectF& area, const Extent& shown) {
    if (shown.isEmpty()) return {area, {0.0, 1.0}, {1.0, 0.0}};
    const Place margin = (0.04F * shown.sizes()).cwiseMax(0.01F * shown.sizes().head<2>().maxCoeff() + 0.01F);
    return {area,
            {shown.min().x() - margin.x(), shown.max().x() + margin.x()},
            {shown.max().y() + margin.y(), shown.min().y() - margin.y()}};
}

Place plan_corner(const OpenCloud& open) {
    const Frame& frame = open.cloud.frame;
    const double width = std::max(1e-3F, open.solid.sizes().head<2>().maxCoeff()) / frame.metres_per_unit.y();
    const double step = std::pow(10.0, std::floor(std::log10(width)) - 1.0);
    return frame.to_local((frame.to_file(open.solid.min()) / step).array().floor() * step);
}

Captions plan_captions(const OpenCloud& open, const QString& title) {
    Frame frame = open.cloud.frame;
    frame.step.setZero();
    const Eigen::Vector3d corner = frame.to_file(plan_corner(open));
    const auto caption = [&](const char* pattern, double value) {
        return QCoreApplication::translate("outliers", pattern)
            .arg(rounded(value, frame.is_in_degrees ? 6 : 2), 0, 'g', 10);
    };
    return {title, caption("Metres east of %1", corner.x()), caption("Metres north of %1", corner.y())};
}

Projection side_view(const OpenCloud& open) {
    const Place corner = plan_corner(open);
    return {Projection::profile(corner, corner + Place::UnitX(), 0.0F, open.cloud.frame.datum_m()).to_view};
}

void paint_key(QPainter& painter, const QRectF& area, const ColourMap* ramp, std::span<const Colouring::Key> keys) {
    constexpr double line_px = 15.0;
    constexpr double ramp_px = 70.0;
    if (keys.empty()) return;
    painter.save();
    painter.setFont(sized(painter.font(), 11));
    painter.setPen(QColor(0xE3E7ED));
    const auto width_of = [&](const Colouring::Key& key) {
        return painter.fontMetrics().horizontalAdvance(key.name) + 8.0;
    };
    const QSizeF size =
        ramp != nullptr
            ? QSizeF(width_of(keys.front()) + ramp_px + width_of(keys.back()), line_px + 2.0)
            : QSizeF(std::ranges::max(keys | std::views::transform(width_of)) + 14.0, line_px * keys.size() + 4.0);
    const QRectF box(QPointF(area.left() + 5.0, area.bottom() - 5.0 - size.height()), size);
    painter.fillRect(box, translucent(cloud_ground, 0.78));
    if (ramp != nullptr) {
        const QImage strip(reinterpret_cast<const uchar*>(ramp->data()), static_cast<int>(ramp->size()), 1,
                           QImage::Format_RGB32);
        painter.drawImage(QRectF(box.left() + width_of(keys.front()), box.top() + 5.0, ramp_px, 7.0), strip);
        painter.drawText(box.adjusted(4, 0, -4, 0), Qt::AlignVCenter, keys.front().name);
        painter.drawText(box.adjusted(4, 0, -4, 0), Qt::AlignVCenter | Qt::AlignRight, keys.back().name);
    }
    for (std::size_t row = 0; ramp == nullptr && row < keys.size(); ++row) {
        const double top = box.top() + 2.0 + line_px * row;
        painter.fillRect(QRectF(box.left() + 5.0, top + 4.0, 8.0, 8.0), keys[row].colour);
        painter.drawText(QRectF(box.left() + 18.0, top, box.width(), line_px), Qt::AlignVCenter, keys[row].name);
    }
    painter.restore();
}

}  // namespace sonde::outliers
