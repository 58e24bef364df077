#include "core/outliers/formats/columns.h"

#include "core/base/error.h"
#include "core/base/numbers.h"

namespace sonde::outliers {
namespace {

// Files give intensity and colour in any range.
std::vector<std::uint16_t> stretched(const std::vector<double>& values, double least, double most) {
    return values | std::views::transform([&](double value) {
               const double share = (value - least) / (most - least);
               return static_cast<std::uint16_t>(share > 0.0 ? 65535.0 * std::min(share, 1.0) : 0.0);
           }) |
           std::ranges::to<std::vector>();
}

std::vector<Colour> colours_of(const PointColumns& table) {
    const std::array bands{table.find("red"), table.find("green"), table.find("blue")};
    if (std::ranges::contains(bands, nullptr)) return {};
    double brightest = 0.0;
    for (const PointColumns::Column* band : bands) brightest = std::max(brightest, std::ranges::max(band->values));
    std::vector<Colour> colours(table.size());
    for (int band = 0; band < 3; ++band) {
        for (int index = 0; const std::uint16_t value : stretched(bands[band]->values, 0.0, brightest))
            colours[index++][band] = value;
    }
    return colours;
}

}  // namespace

std::string plain_name(std::string_view name) {
    std::string plain = lower_case(name);
    std::erase_if(plain, [](char letter) { return letter == ' ' || letter == '_'; });
    // CloudCompare's prefix, and the short names of colours.
    if (plain.starts_with("scalar")) plain.erase(0, 6);
    for (const std::string_view colour : {"red", "green", "blue"}) {
        if (plain == colour.substr(0, 1)) return std::string(colour);
    }
    return plain;
}

bool are_whole(std::span<const double> values, double least, double most) {
    return std::ranges::all_of(
        values, [&](double value) { return value >= least && value <= most && value == std::floor(value); });
}

const PointColumns::Column* PointColumns::find(std::string_view name) const {
    const auto found = std::ranges::find(columns, name, [](const Column& column) { return plain_name(column.name); });
    return found == columns.end() ? nullptr : &*found;
}

const PointColumns::Column* PointColumns::find_whole(std::string_view name, double most) const {
    const Column* column = find(name);
    return column != nullptr && are_whole(column->values, 0.0, most) ? column : nullptr;
}

const PointColumns::Column* PointColumns::classification() const {
    const Column* column = find_whole("classification", 255.0);
    return column != nullptr || format.starts_with("PLY") ? column : find_whole("class", 255.0);
}

Cloud cloud_of(const PointColumns& table, const Settings& settings, const Path& path) {
    constexpr int sample_points = 2000;
    const int count = table.size();
    Cloud cloud{table.format};
    std::vector<Eigen::Vector3d> sample;
    for (int index = 0; index < count; ++index) {
        if (!table.place(index).allFinite())
            throw Error("{}: point {} has no position. Remove such points first.", path, index + 1);
        cloud.bounds.extend(table.place(index));
        if (index % (count / sample_points + 1) == 0) sample.push_back(table.place(index));
    }
    cloud.frame = frame_for(table.units, settings, sample, path);
    if (count == 0) return cloud;
    cloud.places.resize(count);
    for (int index = 0; index < count; ++index) cloud.places[index] = cloud.frame.to_local(table.place(index));

    const PointColumns::Column* classes = table.classification();
    for (const char* name : {"class", "semantic"}) {
        if (classes != nullptr) break;
        classes = table.find(name);
        if (classes != nullptr) cloud.legend = Legend::stpls3d;
    }
    // STPLS3D marks what it has not labelled with -100.
    const auto code_of = [](double value) {
        return static_cast<std::uint8_t>(value >= 0.0 && value < 255.0 ? value : 255.0);
    };
    if (classes != nullptr)
        cloud.classes = classes->values | std::views::transform(code_of) | std::ranges::to<std::vector>();
    if (const PointColumns::Column* flags = table.find_whole("withheld", 1.0); flags != nullptr && classes != nullptr)
        cloud.withheld = flags->values | std::views::transform(code_of) | std::ranges::to<std::vector>();
    const PointColumns::Column* number = table.find_whole("returnnumber", 15.0);
    if (const PointColumns::Column* of = table.find_whole("numberofreturns", 15.0);
        number != nullptr && of != nullptr) {
        for (int index = 0; index < count; ++index)
            cloud.echoes.push_back(echo_of(nearest_int(number->values[index]), nearest_int(of->values[index])));
    }
    if (const PointColumns::Column* intensity = table.find("intensity")) {
        const auto [least, most] = std::ranges::minmax(intensity->values);
        cloud.intensities = stretched(intensity->values, least, most);
    }
    cloud.colours = colours_of(table);
    return cloud;
}

PointColumns columns_of(const Cloud& cloud) {
    PointColumns table{.columns = {{"x"}, {"y"}, {"z"}, {"ReturnNumber"}, {"NumberOfReturns"}, {"Classification"}}};
    for (int index = 0; index < cloud.size(); ++index) {
        const Eigen::Vector3d place = cloud.frame.to_file(cloud.places[index]);
        const Echo echo = cloud.echo(index);
        const std::array<double, 6> row{rounded(place.x(), 3),
                                        rounded(place.y(), 3),
                                        rounded(place.z(), 3),
                                        echo == Echo::last ? 2.0 : 1.0,
                                        echo == Echo::last || echo == Echo::not_last ? 2.0 : 1.0,
                                        cloud.classes.empty() ? 0.0 : cloud.classes[index]};
        for (auto [column, value] : std::views::zip(table.columns, row)) column.values.push_back(value);
    }
    return table;
}

}  // namespace sonde::outliers
