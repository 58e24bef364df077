#include <QImage>

#include "core/base/random.h"
#include "core/gpr/formats/radar_files.h"
#include "core/gpr/formats/tiff.h"
#include "core/gpr/radar_settings.h"
#include "core/gpr/radar_source.h"
#include "tests/support/testing.h"

using namespace sonde;
using namespace sonde::testing;

namespace {

Volume random_volume(const Grid& grid) {
    Random random(2);
    Volume volume(grid);
    for (float& value : volume.values) value = static_cast<float>(random.integer(-128, 127));
    return volume;
}

}  // namespace

class RadarFormatsTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    [[nodiscard]] std::map<std::string, std::string> good_files() const {
        write_tiff(scratch_ / "good.tif", random_volume({{3}, {20}, {32}}), {});
        QImage picture(40, 30, QImage::Format_RGB32);
        for (int pixel = 0; pixel < 1200; ++pixel)
            picture.setPixel(pixel % 40, pixel / 40, qRgb(pixel % 251, pixel % 251, pixel % 251));
        picture.save(QString::fromStdString(scratch_ / "good.png"));
        return {{".dzt", dzt_bytes(random_volume({{2}, {5}, {32}}), 16)},
                {".tif", content_of(scratch_ / "good.tif")},
                {".png", content_of(scratch_ / "good.png")}};
    }

private slots:
    void dzt_of_every_depth_and_channel_count_reads_exactly() {
        for (const int bits : {8, 16, 32}) {
            for (const int channels : {1, 3}) {
                const Volume volume = random_volume({{channels}, {17}, {32}});
                const RadarFile file = open_radar_file(scratch_.write("line.DzT", dzt_bytes(volume, bits)));
                QVERIFY(file.read_samples().values == volume.values);
                QCOMPARE(file.header.lines, channels);
                QCOMPARE(file.header.trace_spacing_m.value_or(0.0), 0.05);
                QCOMPARE(file.header.antenna_mhz.value_or(0.0), 500.0);
            }
        }
    }

    void a_tiff_volume_keeps_its_values_and_scale() {
        const Volume volume = random_volume(street().grid);
        write_tiff(scratch_ / "volume.tif", volume, tiff_description(volume.grid, street()));
        const RadarFile file = open_radar_file(scratch_ / "volume.tif");
        QVERIFY(file.read_samples().values == volume.values);
        QCOMPARE(file.header.time_window_ns.value_or(0.0), 60.0);
        QCOMPARE(file.header.line_spacing_m.value_or(0.0), 0.1);
    }

    void a_picture_has_a_column_for_each_trace() {
        const Radargram picture = read_radargram(std::array{scratch_.write("scan.PNG", good_files().at(".png"))});
        QVERIFY(picture.header.is_picture);
        VERIFY_NEAR(picture.samples(0, 7, 2), 87.0, 0.01);
    }

    void lines_become_a_grid_in_natural_order() {
        std::vector<Path> files;
        for (const int number : {10, 1, 2}) {
            files.push_back(scratch_.write(std::format("grid/L{}.dzt", number),
                                           dzt_bytes(Volume({{1}, {20 + number}, {32}}, number), 16)));
        }
        Failures failures;
        QCOMPARE(radar_sources(files, {}, failures).size(), 3U);
        const Settings spaced = Settings().set(setting::line_spacing_m, 0.5);
        const Volume grid = load_survey({radar_sources(files, spaced, failures).at(0)}).raw;
        QCOMPARE(grid.traces(), 30);
        QCOMPARE((std::array{grid(0, 0, 9), grid(1, 0, 9), grid(2, 0, 9)}), (std::array{1.0F, 2.0F, 10.0F}));

        files.push_back(scratch_.write("grid/L3.dzt", ""));
        QVERIFY(radar_sources(files, spaced, failures).empty());
        QVERIFY(failures.texts().back().str().contains("misplaced"));
    }

    void empty_foreign_and_cut_off_files_are_named() {
        for (const std::string extension : {".dzt", ".tif", ".out", ".png", ".jpg", ".xyz"}) {
            for (const std::string& content : {std::string(), std::string(3000, 'x')}) {
                VERIFY_ERROR("bad" + extension, read_radargram(std::array{scratch_.write("bad" + extension, content)}));
            }
        }
        for (const auto& [extension, content] : good_files()) {
            VERIFY_ERROR(
                "cut" + extension,
                read_radargram(std::array{scratch_.write("cut" + extension, content.substr(0, content.size() / 2))}));
        }
    }

    void damaged_bytes_give_data_or_a_named_error() {
        Random random(3);
        for (const auto& [extension, content] : good_files()) {
            for (int round = 0; round < 150; ++round) {
                std::string damaged = content;
                for (int count = 0; count < 3; ++count) {
                    const int near_edge = random.integer(0, std::min<int>(160, content.size() - 1));
                    damaged[random.chance(0.5) ? near_edge : content.size() - 1 - near_edge] =
                        static_cast<char>(random.integer(0, 255));
                }
                const Path path = scratch_.write("damaged" + extension, damaged);
                const std::string error = error_of([&] { static_cast<void>(read_radargram(std::array{path})); });
                QVERIFY2(error == "none" || error.contains("damaged" + extension), error.c_str());
            }
        }
    }

    void real_files_read_as_other_readers_read_them() {
        SKIP_WITHOUT_SHARED_DATA();
        const Json readings = Json::parse(content_of(shared_data() / "gpr/expected.json"));
        int compared = 0;
        for (const auto& [name, expected] : readings.items()) {
            if (extension_of(name) != ".dzt" && extension_of(name) != ".out") continue;
            const RadarFile file = open_radar_file(shared_data() / "gpr" / name);
            const Volume volume = file.read_samples();
            QVERIFY(volume.grid == Grid({expected["channels"]}, {expected["traces"]}, {expected["samples"]}));
            VERIFY_NEAR(file.header.time_window_ns.value_or(0.0), expected["time_window_ns"].get<double>(), 1e-5);
            VERIFY_NEAR(file.header.trace_spacing_m.value_or(-1.0),
                        expected["trace_spacing_m"].is_null() ? -1.0 : expected["trace_spacing_m"].get<double>(), 1e-6);
            const int bits = expected.value("bits", 32);
            const double offset = bits < 32 ? std::ldexp(volume.values.size(), bits - 1) : 0.0;
            const double total = expected["total_sum"];
            VERIFY_NEAR(std::accumulate(volume.values.begin(), volume.values.end(), offset), total,
                        1e-6 * std::abs(total));
            ++compared;
        }
        QVERIFY(compared > 0);
    }
};

QTEST_GUILESS_MAIN(RadarFormatsTest)
#include "radar_formats_test.moc"
