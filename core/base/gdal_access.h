#pragma once

#include <gdal_priv.h>

#include <functional>

#include "core/base/files.h"

namespace sonde {

// Opens a local file with one of the named drivers, and no file beside it. Failure is an Error naming the file.
[[nodiscard]] GDALDatasetUniquePtr open_with_gdal(const Path& path, unsigned kind, std::vector<const char*> drivers);

// Creates a vector file, lets `fill` add layers, and moves it into place only if GDAL reported no failure.
void write_with_gdal(const Path& path, const char* driver, std::vector<const char*> options,
                     const std::function<void(GDALDataset&)>& fill);

// Turns a failed GDAL call into an Error that carries GDAL's reason.
void require_gdal(bool succeeded, const Path& path);

}  // namespace sonde
