#include "tests/support/samples.h"

#include <QProcess>
#include <cstring>
#include <numbers>

#include "app/operations/installation.h"
#include "core/base/error.h"

namespace sonde::testing {

Path shared_data() { return (Path(SONDE_SOURCE_FOLDER) / "../shared/data").lexically_normal(); }

Path fixtures() { return Path(SONDE_SOURCE_FOLDER) / "tests/fixtures"; }

std::string content_of(const Path& path) { return read_file(path, 1U << 30U); }

Calibration street() {
    return {.is_metric = true,
            .grid = {{21}, {161}, {240}},
            .trace_spacing_m = 0.05,
            .line_spacing_m = 0.1,
            .sample_interval_ns = 0.25,
            .time_zero_sample = 20.0,
            .period_samples = 8.0,
            .velocity_m_per_ns = 0.1,
            .velocity_origin = VelocityOrigin::setting};
}

Volume echoes_of(const Calibration& calibration, const std::vector<Point3>& tops) {
    const auto ricker = [&](double samples) {
        const double phase = squared(std::numbers::pi * samples / calibration.period_samples);
        return phase < 20.0 ? (1.0 - 2.0 * phase) * std::exp(-phase) : 0.0;
    };
    Volume volume(calibration.grid);
    for (std::size_t offset = 0; offset < volume.values.size(); ++offset) {
        const DataPoint cell = volume.grid.indices_of(offset);
        const Point3 antenna(cell.trace * calibration.trace_spacing_m, cell.line * calibration.line_spacing_m, 0.0);
        double value = 100.0 * ricker(cell.sample - calibration.time_zero_sample);
        for (const Point3& top : tops) {
            const double range_m = (top - antenna).norm();
            value += 20.0 * std::pow(top.z() / range_m, 3) * ricker(cell.sample - calibration.sample_at_depth(range_m));
        }
        volume.values[offset] = static_cast<float>(value);
    }
    return volume;
}

std::string dzt_bytes(const Volume& volume, int bits, float permittivity) {
    std::string header(1024, '\0');
    const auto put = [&](std::size_t offset, auto value) { std::memcpy(&header[offset], &value, sizeof(value)); };
    put(2, std::uint16_t{1024});
    put(4, static_cast<std::uint16_t>(volume.samples()));
    put(6, static_cast<std::uint16_t>(bits));
    put(14, 20.0F);
    put(26, 60.0F);
    put(52, static_cast<std::uint16_t>(volume.lines()));
    put(54, permittivity);
    header.replace(98, 6, "500MHz");

    std::string bytes;
    for (int line = 0; line < volume.lines(); ++line) bytes += header;
    for (int trace = 0; trace < volume.traces(); ++trace) {
        for (int line = 0; line < volume.lines(); ++line) {
            for (const float value : volume.trace(line, trace)) {
                const std::int32_t stored = nearest_int(value) + (bits < 32 ? 1 << (bits - 1) : 0);
                bytes.append(reinterpret_cast<const char*>(&stored), bits / 8);
            }
        }
    }
    return bytes;
}

CommandResult run_sonde(const std::vector<std::string>& arguments) {
    QProcess process;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) environment.remove(name);
    process.setProcessEnvironment(environment);
    QStringList words;
    for (const std::string& word : arguments) words.append(QString::fromStdString(word));
    process.start(QString::fromStdString((installation_folder() / "bin/sonde").string()), words);
    process.waitForFinished(-1);
    const bool has_exited = process.error() == QProcess::UnknownError;
    return {has_exited ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

std::string output_of(const std::vector<std::string>& arguments) {
    const CommandResult result = run_sonde(arguments);
    if (result.exit_code != 0) throw Error("{}", result.errors);
    return result.output;
}

}  // namespace sonde::testing
