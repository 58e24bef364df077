#include "core/gpr/formats/tiff.h"

#include <tiffio.h>

#include <array>
#include <cstdarg>
#include <cstring>

#include "core/base/parallel.h"
#include "core/gpr/formats/radar_files.h"
#include "core/gpr/radar_settings.h"

namespace sonde {
namespace {

// An open file that keeps libtiff's first complaint for our own message.
class Tiff {
public:
    Tiff(const Path& path, const char* mode, Path shown) : shown_(std::move(shown)) {
        const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                       TIFFOpenOptionsFree);
        TIFFOpenOptionsSetErrorHandlerExtR(options.get(), remember, &complaint_);
        TIFFOpenOptionsSetWarningHandlerExtR(options.get(), remember, nullptr);
        handle_.reset(TIFFOpenExt(path.string().c_str(), mode, options.get()));
        require(handle_ != nullptr);
    }

    [[nodiscard]] TIFF* get() const { return handle_.get(); }

    template <typename T>
    [[nodiscard]] T field(std::uint32_t tag) const {
        T value{};
        TIFFGetFieldDefaulted(get(), tag, &value);
        return value;
    }

    void require(bool succeeded) const {
        if (!succeeded || !complaint_.empty())
            throw Error("{}: not a whole, readable TIFF file ({}).", shown_, complaint_);
    }

private:
    static int remember(TIFF* /*file*/, void* complaint, const char* /*module*/, const char* format,
                        va_list arguments) {
        auto* text = static_cast<std::string*>(complaint);
        if (text == nullptr || !text->empty()) return 1;
        std::array<char, 256> buffer{};
        std::vsnprintf(buffer.data(), buffer.size(), format, arguments);
        *text = buffer.data();
        return 1;
    }

    Path shown_;
    std::string complaint_;
    std::unique_ptr<TIFF, decltype(&TIFFClose)> handle_{nullptr, TIFFClose};
};

// Copies rows into columns in small squares, which keeps both sides in the cache.
template <typename From, typename To>
void transpose(const From* from, std::size_t from_stride, int from_step, int rows, int columns, To* to,
               std::size_t to_stride) {
    constexpr int side = 16;
    for (int first = 0; first < columns; first += side) {
        for (int row = 0; row < rows; ++row) {
            for (int column = first; column < std::min(columns, first + side); ++column) {
                to[column * to_stride + row] = static_cast<To>(from[row * from_stride + column * from_step]);
            }
        }
    }
}

// Reads the current page, in strips or tiles. Of several bands it takes the first.
template <typename Stored>
void read_page(const Tiff& tiff, Volume& volume, int line) {
    const bool is_tiled = TIFFIsTiled(tiff.get()) != 0;
    const std::uint32_t width = is_tiled ? tiff.field<std::uint32_t>(TIFFTAG_TILEWIDTH) : volume.traces();
    const std::uint32_t height =
        is_tiled ? tiff.field<std::uint32_t>(TIFFTAG_TILELENGTH)
                 : std::min<std::uint32_t>(tiff.field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP), volume.samples());
    const bool is_interleaved = tiff.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG;
    const int bands = is_interleaved ? tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL) : 1;
    constexpr std::uint32_t limit_tile_side = 8192;
    tiff.require(width > 0 && height > 0 && bands <= 4 && (!is_tiled || std::max(width, height) <= limit_tile_side));
    std::vector<Stored> block(static_cast<std::size_t>(width) * height * bands);
    const tmsize_t block_bytes = std::ssize(block) * sizeof(Stored);
    for (int top = 0; top < volume.samples(); top += height) {
        for (int left = 0; left < volume.traces(); left += width) {
            TIFF* file = tiff.get();
            tiff.require(
                0 < (is_tiled
                         ? TIFFReadEncodedTile(file, TIFFComputeTile(file, left, top, 0, 0), block.data(), block_bytes)
                         : TIFFReadEncodedStrip(file, TIFFComputeStrip(file, top, 0), block.data(), block_bytes)));
            transpose(block.data(), static_cast<std::size_t>(width) * bands, bands,
                      std::min<int>(height, volume.samples() - top), std::min<int>(width, volume.traces() - left),
                      &volume(line, left, top), volume.samples());
        }
    }
}

using PageReader = void (*)(const Tiff&, Volume&, int);

PageReader page_reader(const Tiff& tiff, const Path& path) {
    const int bits = tiff.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
    const int kind = tiff.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
    const bool is_signed = kind == SAMPLEFORMAT_INT;
    if (kind == SAMPLEFORMAT_IEEEFP) {
        if (bits == 32) return read_page<float>;
        if (bits == 64) return read_page<double>;
    } else if (is_signed || kind == SAMPLEFORMAT_UINT) {
        if (bits == 8) return is_signed ? read_page<std::int8_t> : read_page<std::uint8_t>;
        if (bits == 16) return is_signed ? read_page<std::int16_t> : read_page<std::uint16_t>;
        if (bits == 32) return is_signed ? read_page<std::int32_t> : read_page<std::uint32_t>;
    }
    throw Error("{}: samples of {} bits in this form are not read. Save as 8, 16 or 32 bits.", path, bits);
}

void read_scale(const Tiff& tiff, RadarHeader& header) {
    const char* text = nullptr;
    TIFFGetField(tiff.get(), TIFFTAG_IMAGEDESCRIPTION, &text);
    const Json description = Json::parse(text != nullptr ? text : "", nullptr, false);
    if (!description.contains("sonde")) return;
    const auto value = [&](const Setting& wanted) {
        const auto found = description.find(wanted.name);
        return found != description.end() && found->is_number() ? if_plausible(*found, wanted) : std::nullopt;
    };
    header.time_window_ns = value(setting::time_window_ns);
    header.trace_spacing_m = value(setting::trace_spacing_m);
    header.line_spacing_m = value(setting::line_spacing_m);
    header.antenna_mhz = value(setting::antenna_mhz);
    header.permittivity = value(setting::permittivity);
}

template <typename T>
void write_pages(const Path& path, const Array3<T>& volume, const Json& description) {
    constexpr bool is_float = std::is_floating_point_v<T>;
    constexpr std::size_t classic_limit_bytes = 3'900'000'000;
    write_atomically(path, [&](const Path& temporary) {
        const Tiff tiff(temporary, volume.values.size() * sizeof(T) > classic_limit_bytes ? "w8" : "w", path);
        std::vector<T> page(volume.grid.offset(1, 0, 0));
        for (int line = 0; line < volume.lines(); ++line) {
            TIFFSetField(tiff.get(), TIFFTAG_IMAGEWIDTH, volume.traces());
            TIFFSetField(tiff.get(), TIFFTAG_IMAGELENGTH, volume.samples());
            TIFFSetField(tiff.get(), TIFFTAG_ROWSPERSTRIP, volume.samples());
            TIFFSetField(tiff.get(), TIFFTAG_BITSPERSAMPLE, static_cast<int>(8 * sizeof(T)));
            TIFFSetField(tiff.get(), TIFFTAG_SAMPLEFORMAT, is_float ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT);
            TIFFSetField(tiff.get(), TIFFTAG_COMPRESSION, is_float ? COMPRESSION_NONE : COMPRESSION_PACKBITS);
            TIFFSetField(tiff.get(), TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
            TIFFSetField(tiff.get(), TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
            TIFFSetField(tiff.get(), TIFFTAG_IMAGEDESCRIPTION, to_text(description).c_str());
            transpose(&volume(line, 0, 0), volume.samples(), 1, volume.traces(), volume.samples(), page.data(),
                      volume.traces());
            if (TIFFWriteEncodedStrip(tiff.get(), 0, page.data(), std::ssize(page) * sizeof(T)) < 0 ||
                TIFFWriteDirectory(tiff.get()) == 0) {
                throw std::system_error(errno, std::generic_category());
            }
        }
    });
}

}  // namespace

RadarFile open_tiff(const Path& path) {
    const Tiff tiff(path, "rm", path);
    const auto width = tiff.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH);
    const auto height = tiff.field<std::uint32_t>(TIFFTAG_IMAGELENGTH);
    RadarFile file{.header = {.format = "TIFF volume"},
                   .picture_bands = tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL),
                   .picture_bits = tiff.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE)};
    read_scale(tiff, file.header);
    std::vector<std::uint64_t> pages;
    do {
        if ((tiff.field<std::uint32_t>(TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE) != 0) continue;
        if (tiff.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH) != width ||
            tiff.field<std::uint32_t>(TIFFTAG_IMAGELENGTH) != height) {
            throw Error("{}: page {} differs in size from the first, so the pages are not one volume.", path,
                        pages.size() + 1);
        }
        pages.push_back(TIFFCurrentDirOffset(tiff.get()));
        require_sane_size(path, pages.size(), width, height);
    } while (TIFFReadDirectory(tiff.get()) != 0);
    tiff.require(!pages.empty());

    file.header.lines = static_cast<int>(pages.size());
    file.header.traces = static_cast<int>(width);
    file.header.samples = static_cast<int>(height);
    file.header.is_picture = pages.size() == 1 && !file.header.time_window_ns;
    if (file.header.is_picture) file.header.format = "TIFF";
    file.read_samples = [path, pages, grid = file.header.grid()] {
        Volume volume(grid);
        parallel_for(volume.lines(), [&](int line) {
            const Tiff page(path, "rm", path);
            page.require(TIFFSetSubDirectory(page.get(), pages[line]) != 0);
            page_reader(page, path)(page, volume, line);
        });
        return volume;
    };
    return file;
}

Json tiff_description(const Grid& grid, const Calibration& calibration) {
    Json description{{"sonde", 1}};
    if (!calibration.is_metric) return description;
    description[setting::time_window_ns.name] = grid.sample.count * grid.sample.step * calibration.sample_interval_ns;
    description[setting::trace_spacing_m.name] = grid.trace.step * calibration.trace_spacing_m;
    description[setting::antenna_mhz.name] = 1000.0 / calibration.period_ns();
    if (calibration.is_volume())
        description[setting::line_spacing_m.name] = grid.line.step * calibration.line_spacing_m;
    if (calibration.velocity_origin != VelocityOrigin::unknown) {
        description[setting::permittivity.name] = calibration.permittivity();
        description["velocity_from"] = calibration.velocity_origin_name();
    }
    return description;
}

void write_tiff(const Path& path, const Volume& volume, const Json& description) {
    write_pages(path, volume, description);
}
void write_tiff(const Path& path, const Mask& mask, const Json& description) { write_pages(path, mask, description); }

}  // namespace sonde
