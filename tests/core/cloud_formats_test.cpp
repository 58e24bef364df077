#include "core/base/random.h"
#include "core/outliers/formats/cleaned_files.h"
#include "core/outliers/formats/cloud_files.h"
#include "core/outliers/formats/columns.h"
#include "core/outliers/formats/las_layout.h"
#include "core/outliers/outlier_settings.h"
#include "tests/support/cloud_samples.h"
#include "tests/support/testing.h"

using namespace sonde::outliers;
using namespace sonde::testing;
using namespace sonde;

namespace {

std::string record_of(std::string_view user, int id, const std::string& payload, bool is_extended = false) {
    std::string header(is_extended ? 60 : 54, '\0');
    user.copy(&header[2], user.size());
    put_field<std::uint16_t>(header, 18, id);
    put_field<std::uint16_t>(header, 20, payload.size());
    return header + payload;
}

std::string geotiff_record(const std::vector<std::array<int, 2>>& keys) {
    std::string payload(8 * (keys.size() + 1), '\0');
    for (std::size_t entry = 8; const auto& [key, value] : keys) {
        put_field<std::uint16_t>(payload, entry, key);
        put_field<std::uint16_t>(payload, entry + 6, value);
        entry += 8;
    }
    return record_of("LASF_Projection", 34735, payload);
}

// Written by hand from the specification, with every byte of every point random, and three extra bytes.
struct RawLas {
    RawLas(int minor, int point_format, int count, const std::string& record = record_of("someone", 7, "kept"),
           double scale = 0.01)
        : point_bytes(point_format_bytes.at(point_format) + 3), class_byte(point_format < 6 ? 15 : 16) {
        Random random(100 * minor + point_format);
        bytes.resize(std::array{227, 227, 227, 235, 375}.at(minor));
        bytes.replace(0, 4, "LASF");
        put_field<std::uint16_t>(bytes, 24, 1 + 256 * minor);
        put_field<std::uint16_t>(bytes, 94, bytes.size());
        bytes += record + "a gap";
        put_field<std::uint32_t>(bytes, 96, start = bytes.size());
        put_field<std::uint32_t>(bytes, 100, 1);
        put_field<std::uint8_t>(bytes, 104, point_format);
        put_field<std::uint16_t>(bytes, 105, point_bytes);
        put_field<std::uint32_t>(bytes, minor == 4 ? 247 : 107, count);
        for (int axis = 0; axis < 3; ++axis) put_field(bytes, 131 + 8 * axis, axis < 2 ? scale : 0.01);
        for (int index = 0; index < count; ++index) {
            for (std::size_t byte = 0; byte < point_bytes; ++byte)
                bytes += static_cast<char>(byte < 12 && byte % 4 >= 2 ? 0 : random.seed());
        }
        if (minor < 4) return;
        put_field<std::uint64_t>(bytes, 235, bytes.size());
        put_field<std::uint32_t>(bytes, 243, 1);
        bytes += record_of("someone", 8, "kept too", true);
    }

    [[nodiscard]] char& at(int index, std::size_t byte) { return bytes.at(start + index * point_bytes + byte); }

    std::string bytes;
    std::size_t start = 0;
    std::size_t point_bytes;
    std::size_t class_byte;
};

}  // namespace

class CloudFormatsTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    // By way of a file with the given ending.
    std::string cleaned(const Path& input, const Cleaning& cleaning, const char* ending) {
        write_cleaned(input, (scratch_ / "between").concat(ending), cleaning, {});
        write_cleaned((scratch_ / "between").concat(ending), scratch_ / "plain.las", {}, {});
        return content_of(scratch_ / "plain.las");
    }

    [[nodiscard]] Json described(const char* name, std::string_view content) const {
        return describe_cloud(scratch_.write(name, content));
    }

private slots:
    void only_the_class_changes_in_every_version_and_format() {
        for (int minor = 0; minor <= 4; ++minor) {
            for (int format = 0; format <= std::array{1, 1, 3, 5, 10}.at(minor); ++format) {
                RawLas las(minor, format, format == 6 ? 60'000 : 300);
                const Path input = scratch_.write("in.las", las.bytes);
                const int kept_bits = minor == 0 || format >= 6 ? 0 : 0xE0;
                las.at(1, las.class_byte) = static_cast<char>((las.at(1, las.class_byte) & kept_bits) | 7);
                las.at(3, las.class_byte) =
                    static_cast<char>((las.at(3, las.class_byte) & kept_bits) | (format < 6 ? 7 : 18));
                for (const char* ending : {".las", ".laz"})
                    QVERIFY2(cleaned(input, {{0, 7, 0, 18}}, ending) == las.bytes,
                             std::format("1.{} format {} {}", minor, format, ending).c_str());
                if (minor == 0) continue;
                for (const int index : {1, 3})
                    las.at(index, 15) = static_cast<char>(las.at(index, 15) | (format < 6 ? 0x80 : 0x04));
                QVERIFY(cleaned(input, {.classes = {0, 7, 0, 18}, .withholds = true}, ".laz") == las.bytes);
            }
        }
        VERIFY_ERROR("no withheld flag",
                     cleaned(scratch_.write("old.las", RawLas(0, 0, 9).bytes), {.withholds = true}, ".las"));
    }

    void dropping_and_separating_keep_the_other_points_whole() {
        RawLas las(4, 6, 100'002);
        const Path input = scratch_.write("in.las", las.bytes);
        const std::string rest = cleaned(input, {{7, 0, 18}, Cleaning::Keep::inliers}, ".laz");
        QCOMPARE(describe_cloud(scratch_ / "between.laz")["points"], 100'000);
        QVERIFY(rest.substr(las.start) == las.bytes.substr(las.start + las.point_bytes, las.point_bytes) +
                                              las.bytes.substr(las.start + 3 * las.point_bytes));
        QCOMPARE(read_las_layout(scratch_ / "plain.las").triple(las_field::bounds, 16).x(),
                 describe_cloud(scratch_ / "plain.las")["bounds"][3].get<double>());
        cleaned(input, {{7, 0, 18}, Cleaning::Keep::outliers}, ".laz");
        QCOMPARE(describe_cloud(scratch_ / "between.laz")["classes"], Json({{"7", 1}, {"18", 1}}));
        cleaned(input, {{}, Cleaning::Keep::outliers}, ".laz");
        QCOMPARE(describe_cloud(scratch_ / "between.laz")["points"], 0);
    }

    void units_come_from_the_reference_system() {
        const auto frame = [&](const std::string& record, double scale = 0.01, const Settings& settings = {}) {
            return read_cloud(scratch_.write("units.las", RawLas(2, 0, 50, record, scale).bytes), settings).frame;
        };
        QCOMPARE(frame(geotiff_record({{1024, 1}, {3072, 2994}})).metres_per_unit, Eigen::Vector3d::Constant(0.3048));
        const Frame mixed = frame(geotiff_record({{3072, 32632}, {4099, 9003}}));
        QCOMPARE(mixed.metres_per_unit, Eigen::Vector3d(1.0, 1.0, 1200.0 / 3937.0));
        QVERIFY(!mixed.description.contains("assumed"));
        const Frame degrees = frame(geotiff_record({{1024, 2}, {2048, 4326}}), 1e-7);
        VERIFY_NEAR(degrees.metres_per_unit.x(), 111'319.5, 1.0);
        VERIFY_NEAR(degrees.metres_per_unit.y(), 110'574.3, 1.0);
        const std::string none = record_of("someone", 1, "");
        QVERIFY(frame(none).description.contains("assumed in metres"));
        VERIFY_ERROR("look like degrees", frame(none, 1e-7));
        QVERIFY(frame(none, 1e-7, Settings().set(setting::unit, "degree")).is_in_degrees);
    }

    void damaged_files_are_refused_by_name() {
        RawLas las(4, 6, 60'000);
        write_cleaned(scratch_.write("whole.las", las.bytes), scratch_ / "whole.laz", {}, {});
        Random random(4);
        for (const char* ending : {".las", ".laz"}) {
            const std::string whole = content_of((scratch_ / "whole").concat(ending));
            for (int cut = 0; cut < 12; ++cut)
                VERIFY_ERROR("cut",
                             read_cloud(scratch_.write(std::string("cut") + ending,
                                                       whole.substr(0, static_cast<std::size_t>(
                                                                           random.log_uniform(5, whole.size() - 1.0)))),
                                        {}));
        }
        put_field<std::uint64_t>(las.bytes, las_field::count, 100);
        VERIFY_ERROR("more points than", described("stale.las", las.bytes));
        put_field<std::uint64_t>(las.bytes, las_field::count, 1ULL << 40U);
        VERIFY_ERROR("more than the limit", described("huge.las", las.bytes));
        VERIFY_ERROR("not a LAS", described("text.las", "some words"));
        VERIFY_ERROR("cut.ply", described("cut.ply",
                                          "ply\nformat ascii 1.0\nelement vertex 5\nproperty float x\nproperty float "
                                          "y\nproperty float z\nend_header\n1 2 3\n"));
        VERIFY_ERROR("bad.e57", described("bad.e57", "ASTM-E57 and no more"));
    }

    void text_reads_the_same_however_it_was_saved() {
        const Json clean = described("a.xyz", "1.5 20.25 3\n4 5.5 -6\n");
        QCOMPARE(clean["bounds"], Json({1.5, 5.5, -6.0, 4.0, 20.25, 3.0}));
        for (const char* text :
             {"X,Y,Z\r\n1.5,20.25,3\r\n4,5.5,-6\r\n", "\uFEFFSurvey of site\n\nx;y;z\n1,5;20,25;3\n;;\n4;5,5;-6;\n",
              "1,5\t20,25\t3\r4\t5,5\t-6", "1,5  20,25 3\n 4 5,5   -6\n",
              "Point,Northing (m),Easting (m),Elevation\n1,20.25,1.5,3\n2,5.5,4,-6\n",
              "//X, Y, Z\n\"1.5\", 20.25, +3\n4, 5.5, -6\n"})
            QVERIFY2(described("b.TXT", text)["bounds"] == clean["bounds"], text);
        QCOMPARE(described("c.pts", "1\n1.5 20.25 3 -5 1 2 3\n1\n4 5.5 -6 7 1 2 3\n")["bounds"], clean["bounds"]);
        VERIFY_ERROR("decimal commas", described("d.csv", "1,5,20,25,3,0\n4,0,5,5,6,0\n"));
        VERIFY_ERROR("decimal commas", described("d.csv", "x,y,z\n1,5,20,25,3,0\n"));
        VERIFY_ERROR("numbers the points", described("d.csv", "1,5.1,2,3\n2,4.2,5,6\n3,1.3,1,1\n"));
        VERIFY_ERROR("numbers the points", described("d.csv", "1,5.1,2,3\n4,4.2,5,6\n9,1.3,1,1\n"));
        VERIFY_ERROR("looks like a point", described("d.csv", "t,x,y,z\nNA,1.5,2,3\n7,4.2,5,6\n"));
        VERIFY_ERROR("do not name", described("d.csv", "time,first,second,third\n7.5,4.2,5,6\n"));
        QCOMPARE(described("e.txt", "//X Y Z Classification\n1\n1.5 2 3 6\n")["classes"], Json({{"6", 1}}));
        QCOMPARE(described("e.csv", "t,x,y,z\ns,m,m,m\n9,1.5,20.25,3\n8,4,5.5,-6\n")["bounds"], clean["bounds"]);
        for (const char* row : {"1 2 3 1693 16 130 93", "1 2 3 16 130 93 1693"})
            QCOMPARE(read_columns(scratch_.write("f.txt", row)).find("red")->values, std::vector{16.0});
        VERIFY_ERROR("line 2", described("d.xyz", "1 2 3\n4 5\n"));
        VERIFY_ERROR("cut off", described("d.pts", "3\n1 2 3\n"));
        VERIFY_ERROR("no position", described("d.xyz", "1 2 3\n4 nan 6\n"));
    }

    void other_formats_go_out_with_their_attributes() {
        const Path input =
            scratch_.write("in.csv",
                           "x,y,z,red,green,blue,intensity,echo "
                           "width\n500000.1234,6000000.5,3,1,2,255,-7,0.125\n500001,6000001,4.25,4,5,6,9,1e30\n");
        write_cleaned(input, scratch_ / "out.ply", {{0, 18}}, {});
        const PointColumns before = read_columns(input);
        const PointColumns after = read_columns(scratch_ / "out.ply");
        for (const PointColumns::Column& column : before.columns)
            QCOMPARE(after.find(plain_name(column.name))->values, column.values);
        QCOMPARE(points_of_class(scratch_ / "out.ply", 18), std::vector{1});

        write_cleaned(input, scratch_ / "out.las", {{0, 18}}, {});
        const Cloud cloud = read_cloud(scratch_ / "out.las", {});
        VERIFY_NEAR(cloud.bounds.min().x(), 500000.1234, 1e-9);
        QCOMPARE(cloud.colours.front(), (Colour{256, 512, 65280}));
        const std::string bytes = content_of(scratch_ / "out.las");
        QCOMPARE(ByteReader(bytes, {}).at<std::int32_t>(bytes.size() - 12), 9);
        QCOMPARE(ByteReader(bytes, {}).at<double>(bytes.size() - 8), 1e30);
    }

    void stpls3d_labels_follow_the_papers_map() {
        std::string ply =
            "ply\nformat ascii 1.0\nelement vertex 21\nproperty float x\nproperty float y\nproperty float z\nproperty "
            "uchar class\nend_header\n";
        for (int label = 0; label <= 20; ++label) ply += std::format("{0} {0} 1 {0}\n", label);
        const Cloud cloud = read_cloud(scratch_.write("stpls3d.ply", ply), {});
        std::string initials;
        for (const std::uint8_t code : cloud.classes)
            initials += kind_names.at(std::to_underlying(kind_of(code, cloud.legend).value_or(Kind::outlier)))[0];
        QCOMPARE(initials, "gbvvvccbcbbllbfggbggo");
        QCOMPARE(std::ranges::count(already_marked(cloud, {}), true), 1);
        write_cleaned(scratch_ / "stpls3d.ply", scratch_ / "both.ply", {{0, 18}}, {});
        QCOMPARE(points_of_class(scratch_ / "both.ply", 18), std::vector{1});
        QCOMPARE(read_columns(scratch_ / "both.ply").find("class")->values,
                 read_columns(scratch_ / "stpls3d.ply").find("class")->values);
    }

    void real_files_are_described_and_rewritten_whole() {
        SKIP_WITHOUT_SHARED_DATA();
        const Json expected = Json::parse(content_of(shared_data() / "lidar/expected.json"));
        for (const auto& [name, facts] : expected.items()) {
            const Path path = shared_data() / "lidar" / name;
            const Json found = describe_cloud(path);
            for (const char* key : {"format", "points", "classes"})
                QVERIFY2(found[key] == facts[key], (name + key).c_str());
            QCOMPARE(found["bounds"].size(), facts["bounds"].size());
            for (std::size_t index = 0; index < facts["bounds"].size(); ++index)
                VERIFY_NEAR(found["bounds"][index].get<double>(), facts["bounds"][index].get<double>(), 2e-6);
            if (!is_las_file(path)) continue;

            write_cleaned(path, scratch_ / "direct.las", {}, {});
            const std::string plain = content_of(scratch_ / "direct.las");
            QVERIFY2(extension_of(path) == ".laz" || facts["points"] == 0 || plain == content_of(path), name.c_str());
            const std::string changed = cleaned(path, {{7}}, ".laz");
            QVERIFY2(changed.size() == plain.size() &&
                         std::ranges::count(std::views::zip_transform(std::not_equal_to(), plain, changed), true) <= 1,
                     name.c_str());
            QCOMPARE(read_las_layout(scratch_ / "between.laz").is_copc(), name.contains("copc"));
            // A second rewrite follows the new index, and would refuse one that had not been brought up to date.
            if (name.contains("copc")) write_cleaned(scratch_ / "between.laz", scratch_ / "again.laz", {{0, 18}}, {});
        }
    }
};

QTEST_GUILESS_MAIN(CloudFormatsTest)
#include "cloud_formats_test.moc"
