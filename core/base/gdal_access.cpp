#include "core/base/gdal_access.h"

#include <gdal_frmts.h>
#include <ogrsf_frmts.h>

#include <mutex>

#include "core/base/error.h"

namespace sonde {
namespace {

// Only the drivers that Sonde means to use, so that no file can lead GDAL to the network or to another file.
void register_drivers() {
    static std::once_flag once;
    std::call_once(once, [] {
        CPLSetErrorHandler(CPLQuietErrorHandler);
        CPLSetConfigOption("GDAL_PAM_ENABLED", "NO");
        CPLSetConfigOption("GDAL_ERROR_ON_LIBJPEG_WARNING", "YES");
        GDALRegister_PNG();
        GDALRegister_JPEG();
        GDALRegister_BMP();
        RegisterOGRDXF();
        RegisterOGRGeoPackage();
        RegisterOGRXLSX();
    });
    CPLErrorReset();
}

}  // namespace

GDALDatasetUniquePtr open_with_gdal(const Path& path, unsigned kind, std::vector<const char*> drivers) {
    require_content(path);
    register_drivers();
    const std::string names = joined(drivers, " or ");
    drivers.push_back(nullptr);
    const char* const no_siblings = nullptr;
    GDALDatasetUniquePtr dataset(GDALDataset::Open(std::filesystem::absolute(path).string().c_str(),
                                                   kind | GDAL_OF_READONLY, drivers.data(), nullptr, &no_siblings));
    if (!dataset) throw Error("{}: not a {} file, or a damaged one.", path, names);
    return dataset;
}

void write_with_gdal(const Path& path, const char* driver, std::vector<const char*> options,
                     const std::function<void(GDALDataset&)>& fill) {
    register_drivers();
    options.push_back(nullptr);
    write_atomically(path, [&](const Path& temporary) {
        const GDALDatasetUniquePtr dataset(GetGDALDriverManager()->GetDriverByName(driver)->Create(
            std::filesystem::absolute(temporary).string().c_str(), 0, 0, 0, GDT_Unknown, options.data()));
        require_gdal(dataset != nullptr, path);
        fill(*dataset);
        require_gdal(dataset->Close() == CE_None && CPLGetLastErrorType() < CE_Failure, path);
    });
}

void require_gdal(bool succeeded, const Path& path) {
    if (!succeeded) throw Error("{}: {}", path, CPLGetLastErrorMsg());
}

}  // namespace sonde
