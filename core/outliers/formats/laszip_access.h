#pragma once

#include <laszip/laszip_api.h>

#include <memory>
#include <sstream>

#include "core/outliers/formats/las_layout.h"

namespace sonde::outliers {

using LasPoint = laszip_point_struct;

// A LASzip reader or writer. Its failures are Errors that name the file.
class Laszip {
public:
    explicit Laszip(Path path);
    Laszip(const Laszip&) = delete;
    Laszip& operator=(const Laszip&) = delete;
    ~Laszip();

    [[nodiscard]] laszip_POINTER handle() const { return handle_; }
    [[nodiscard]] LasPoint& point() const { return *point_; }
    void require(laszip_I32 status) const;

private:
    Path path_;
    laszip_POINTER handle_ = nullptr;
    LasPoint* point_ = nullptr;
};

using PointSink = std::function<void(int index, LasPoint& point)>;

// `layers` names the attributes that are needed; in point formats 6 to 10 the others are not decompressed.
void read_las_points(const LasLayout& layout, Interval points, std::uint32_t layers, const PointSink& use);

// Turns points into one chunk of a LAZ file, or into plain records.
class ChunkEncoder {
public:
    ChunkEncoder(const LasLayout& layout, bool compresses);

    void add(const LasPoint& point);
    [[nodiscard]] std::string finish();

    // The record that tells readers how to decompress such chunks.
    [[nodiscard]] static std::string record(const LasLayout& layout, std::uint32_t chunk_points);

private:
    std::ostringstream bytes_;
    Laszip writer_;
    bool compresses_;
};

// LAS 1.0 has no flags and gives the class the whole byte. Formats 6 to 10 hold both twice, and must agree.
class ClassField {
public:
    explicit ClassField(const LasLayout& layout)
        : is_extended_(layout.is_extended()), is_whole_byte_(layout.minor_version() == 0 && !is_extended_) {}

    [[nodiscard]] std::uint8_t of(const LasPoint& point) const;
    [[nodiscard]] bool is_withheld(const LasPoint& point) const { return !is_whole_byte_ && point.withheld_flag != 0; }
    [[nodiscard]] bool can_withhold() const { return !is_whole_byte_; }
    // Formats 0 to 5 have one class for all noise.
    void set(LasPoint& point, std::uint8_t code) const;
    void withhold(LasPoint& point) const;

private:
    bool is_extended_;
    bool is_whole_byte_;
};

}  // namespace sonde::outliers
