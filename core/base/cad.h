#pragma once

#include <Eigen/Core>
#include <functional>
#include <span>
#include <string>

#include "core/base/files.h"

class OGRFeature;
class OGRLayer;

namespace sonde {

// Adds a line through the points, or a single point, with the attributes that `fill` sets. `path` is for messages.
void add_feature(OGRLayer& layer, std::span<const Eigen::Vector3d> points, const Path& path,
                 const std::function<void(OGRFeature&)>& fill);

// A DXF drawing that is being written. Names and text stay text.
class Cad {
public:
    static constexpr const char* green = "PEN(c:#00FF00)";
    static constexpr const char* orange = "PEN(c:#FF7F00)";
    static constexpr const char* red = "PEN(c:#FF0000)";
    static constexpr const char* blue = "PEN(c:#007FFF)";
    static constexpr const char* grey = "PEN(c:#808080)";

    Cad(OGRLayer& entities, Path path) : entities_(&entities), path_(std::move(path)) {}

    void draw(std::span<const Eigen::Vector3d> points, const std::string& layer, const std::string& style);
    void write(const Eigen::Vector3d& place, const std::string& layer, double height, std::string_view text);

private:
    OGRLayer* entities_;
    Path path_;
};

void write_cad(const Path& path, bool is_metric, const std::function<void(Cad&)>& fill);

}  // namespace sonde
