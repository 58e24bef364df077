#pragma once

#include "core/outliers/open_cloud.h"
#include "core/outliers/run_record.h"
#include "views/paint/colours.h"

namespace sonde::outliers {

enum class ColourBy : std::uint8_t { height, rgb, intensity, classes, score };

// The colour of each point of a cloud, which must outlive it.
class Colouring {
public:
    struct Key {
        QString name;
        QRgb colour = 0;
    };

    Colouring(const OpenCloud& open, ColourBy by, const Derived& derived = {});

    [[nodiscard]] QRgb of(const Octree::Item& item) const;

    // Either a ramp with the values at its ends, or named colours, or else a reason why there are none.
    [[nodiscard]] const ColourMap* ramp() const { return ramp_; }
    [[nodiscard]] const std::vector<Key>& keys() const { return keys_; }
    [[nodiscard]] const QString& lack() const { return lack_; }

private:
    void stretch(const std::function<float(int index)>& value_of, double clipped_share);
    [[nodiscard]] int level(float value) const {
        return static_cast<int>(std::clamp((value - least_) * per_unit_, 0.0F, 255.0F));
    }
    void name_classes();

    const Cloud& cloud_;
    ColourBy by_;
    const ColourMap* ramp_ = nullptr;
    std::vector<Key> keys_;
    QString lack_;
    float least_ = 0.0F;
    float per_unit_ = 1.0F;
    std::vector<std::uint8_t> codes_;  // Each point's score or class, if it is not the file's own class.
    std::array<QRgb, 256> code_colours_{};
};

}  // namespace sonde::outliers
