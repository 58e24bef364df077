#include "core/gpr/formats/picture.h"

#include <array>

#include "core/base/gdal_access.h"
#include "core/gpr/formats/radar_files.h"

namespace sonde {
namespace {

constexpr std::array<float, 3> brightness_weights{0.299F, 0.587F, 0.114F};

GDALDatasetUniquePtr open_image(const Path& path) {
    return open_with_gdal(path, GDAL_OF_RASTER, {"PNG", "JPEG", "BMP"});
}

Volume read_brightness(const Path& path, const Grid& grid) {
    const GDALDatasetUniquePtr image = open_image(path);
    const int width = grid.trace.count;
    const int height = grid.sample.count;
    const int bands = image->GetRasterCount() >= 3 ? 3 : 1;
    std::vector<float> pixels(grid.size() * bands);
    const GSpacing value_bytes = sizeof(float);
    if (image->RasterIO(GF_Read, 0, 0, width, height, pixels.data(), width, height, GDT_Float32, bands, nullptr,
                        value_bytes * bands * height, value_bytes * bands, value_bytes, nullptr) != CE_None) {
        throw Error("{}: the picture is cut off or damaged ({}).", path, CPLGetLastErrorMsg());
    }
    const auto brightness = [](float red, float green, float blue) {
        return brightness_weights[0] * red + brightness_weights[1] * green + brightness_weights[2] * blue;
    };
    const GDALColorTable* palette = image->GetRasterBand(1)->GetColorTable();
    Volume volume(grid);
    for (std::size_t index = 0; index < volume.values.size(); ++index) {
        const float* pixel = &pixels[index * bands];
        const GDALColorEntry* colour = palette != nullptr ? palette->GetColorEntry(static_cast<int>(*pixel)) : nullptr;
        volume.values[index] = colour != nullptr ? brightness(colour->c1, colour->c2, colour->c3)
                               : bands == 3      ? brightness(pixel[0], pixel[1], pixel[2])
                                                 : *pixel;
    }
    return volume;
}

}  // namespace

RadarFile open_picture(const Path& path) {
    const GDALDatasetUniquePtr image = open_image(path);
    require_sane_size(path, 1, image->GetRasterXSize(), image->GetRasterYSize());
    const RadarHeader header{.format = image->GetDriverName(),
                             .traces = image->GetRasterXSize(),
                             .samples = image->GetRasterYSize(),
                             .is_picture = true};
    return {.header = header,
            .picture_bands = image->GetRasterCount(),
            .picture_bits = GDALGetDataTypeSizeBits(image->GetRasterBand(1)->GetRasterDataType()),
            .read_samples = std::bind_front(read_brightness, path, header.grid())};
}

}  // namespace sonde
