#include <ogrsf_frmts.h>

#include "core/base/gdal_access.h"
#include "core/gpr/formats/radar_files.h"
#include "core/pipes/exchange/exports.h"
#include "core/pipes/exchange/findings_file.h"
#include "core/pipes/exchange/labels.h"
#include "tests/support/testing.h"

using namespace sonde;
using namespace sonde::pipes;
using namespace sonde::testing;

namespace {

const Polyline course{{1.0, 0.0, 0.8}, {2.5, 1.0, 0.9}, {2.5, 2.0, 1.0}};

std::array<Sheet, 1> reviewed() {
    Finding finding = finding_from({course, 0.3}, street());
    finding.id = 7;
    finding.status = Status::accepted;
    finding.type = "=gas\\P\"{x}";
    finding.note = "one, two;\nthree";
    return {Sheet{{.name = "Street.tif"}, street(), {finding}}};
}

}  // namespace

class PipeExchangeTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    [[nodiscard]] std::vector<Finding> imported(std::string_view table) const {
        return read_labels(std::array{scratch_.write("labels.csv", table)}, reviewed()).at(0);
    }

private slots:
    void exports_read_back_onto_the_same_echo_at_any_velocity() {
        write_csv(scratch_ / "out.csv", reviewed());
        write_findings_file(scratch_ / "out.json", reviewed());
        const Finding original = reviewed()[0].findings[0];
        std::array<Sheet, 1> revised = reviewed();
        revised[0].calibration.velocity_m_per_ns = 0.13;
        for (const char* name : {"out.csv", "out.json"}) {
            QVERIFY(content_of(scratch_ / name).contains("setting"));
            const Finding back = read_labels(std::array{scratch_ / name}, revised).at(0).at(0);
            QCOMPARE(back.type, original.type);
            QCOMPARE(back.note, original.note);
            QCOMPARE(tube_of(back).diameter_m, tube_of(original).diameter_m);
            VERIFY_NEAR(tube_of(back).top.at(2).sample, tube_of(original).top.at(2).sample, 0.01);
        }
    }

    void drawings_hold_the_top_in_three_dimensions() {
        write_dxf(scratch_ / "out.dxf", reviewed());
        write_geopackage(scratch_ / "out.gpkg", reviewed());
        for (const char* name : {"out.dxf", "out.gpkg"}) {
            const GDALDatasetUniquePtr file = open_with_gdal(scratch_ / name, GDAL_OF_VECTOR, {"DXF", "GPKG"});
            const OGRFeatureUniquePtr feature(file->GetLayer(0)->GetNextFeature());
            const OGRLineString& line = *feature->GetGeometryRef()->toLineString();
            QCOMPARE(line.getNumPoints(), 3);
            VERIFY_NEAR((Point3(line.getX(1), line.getY(1), -line.getZ(1)) - course[1]).norm(), 0.0, 1e-6);
            if (extension_of(name) == ".gpkg") QCOMPARE(feature->GetFieldAsString("velocity_from"), "setting");
        }
        const std::string drawing = content_of(scratch_ / "out.dxf");
        QVERIFY(drawing.contains("setting"));
        QVERIFY(!drawing.contains("\\P"));
    }

    void the_label_tiff_lies_over_the_source() {
        write_label_tiff(scratch_ / "labels.tif", reviewed()[0]);
        const Volume labels = read_radargram(std::array{scratch_ / "labels.tif"}).samples;
        QVERIFY(labels.grid == street().grid);
        QCOMPARE(labels(15, 50, 108), 255.0F);
        QCOMPARE(labels(15, 50, 94), 0.0F);
    }

    void label_tables_in_any_dress_give_the_same_pipe_data() {
        QTest::addColumn<QByteArray>("table");
        QTest::newRow("clean") << QByteArray("id,x,y,z,diameter\n1,1,0,0.8,0.3\n1,2.5,1,0.9,0.3\n1,2.5,2,1,0.3\n");
        QTest::newRow("merged cells") << QByteArray(
            "As built\n\nPipe;Along (m);Across (m);Depth (cm);Diameter (mm)\nA;1;0;80;300\n;2,5;1;90;\n;2,5;2;100;\n");
        QTest::newRow("heights") << QByteArray(
            "ID\tX\tY\tZ\tD\tSource\n1\t1\t0\t-0.8\t0.3\tSTREET\n1\t2.5\t1\t-0.9\t\tSTREET\n1\t2.5\t2\t-1\t\tSTREET\n");
    }

    void label_tables_in_any_dress_give_the_same_pipe() {
        QFETCH(QByteArray, table);
        const std::vector<Pipe> found = placed(imported(table.toStdString()), street());
        QCOMPARE(found.size(), 1U);
        QCOMPARE(found[0].diameter_m.value_or(0.0), 0.3);
        for (std::size_t index = 0; index < course.size(); ++index)
            VERIFY_NEAR((found[0].top.at(index) - course[index]).norm(), 0.0, 1e-9);
    }

    void doubtful_labels_are_refused_with_the_cause() {
        VERIFY_ERROR("diameter (mm)", imported("id,x,y,z,diameter\n1,1,0,0.8,300\n"));
        VERIFY_ERROR("'id' column", imported("x,y,z\n1,0,0.8\n1,2,0.8\n"));
        VERIFY_ERROR("'across' column", imported("id,x,z\n1,1,0.8\n"));
        VERIFY_ERROR("far outside", imported("id,x,y,z\n1,500000,4100000,0.8\n"));
        VERIFY_ERROR("far outside", imported("id,x,y,z\n1,1,0,0.8\n1,1,1,11\n"));
        VERIFY_ERROR("are in px", imported("id,x (px),y,z (px)\n1,1,0,1\n"));
        VERIFY_ERROR("fits no source", imported("id,x,y,z\n"));
        VERIFY_ERROR("some negative", imported("id,x,y,z\n1,1,0,0.8\n1,1,1,-0.8\n"));
        VERIFY_ERROR("fits no source", imported("source,id,x,y,z\nelsewhere.dzt,1,1,0,0.8\n"));
    }

    void merged_cells_keep_each_row_with_its_pipe() {
        const std::vector<Finding> found = imported(
            "source,id,x,y,z,status,note\nstreet,A,1,0,1,,\n,,1,2,1,,late\n,B,3,0,1,rejected,\n,,3,2,1,,\n,C,5,0,1,,"
            "\n");
        QCOMPARE(found.size(), 2U);
        QCOMPARE(tube_of(found[0]).top.size(), 2U);
        QCOMPARE(found[0].note, "late");
    }

    void a_label_corrects_the_accepted_pipe_that_it_matches() {
        const std::vector<Finding> twice = imported(
            "id,x,y,z,diameter\n1,1,0,0.85,0.4\n1,2.5,1,0.9,\n1,2.5,2,1,\n2,1,0,0.85,0.4\n2,2.5,1,0.9,\n2,2.5,2,1,\n");
        const auto changes = merge_labels(reviewed()[0].findings, twice, same_pipe_test(street()));
        QCOMPARE(changes.size(), 1U);
        const Finding after = changes[0].after.value_or(Finding());
        QCOMPARE(after.id, 7);
        QCOMPARE(after.note, reviewed()[0].findings[0].note);
        QCOMPARE(tube_of(after).diameter_m.value_or(0.0), 0.4);
    }

    void yolo_boxes_pair_with_pictures_by_name() {
        const Calibration pixels{.grid = {{1}, {200}, {100}}, .period_samples = 10.0};
        const std::array sheets{Sheet{{.name = "a.PNG"}, pixels}, Sheet{{.name = "b.png"}, pixels},
                                Sheet{{.name = "c.png"}, pixels}};
        const std::array files{scratch_.write("yolo/A.txt", "0 0.5 0.4 0.2 0.4\n\n"), scratch_.write("yolo/b.txt", ""),
                               scratch_.write("yolo/classes.txt", "Rebar\npipe\n")};
        const Labels labels = read_labels(std::array{files[0].parent_path()}, sheets);
        QCOMPARE(labels.size(), 2U);
        QVERIFY(labels.at(1).empty());
        QCOMPARE(labels.at(0).at(0).label, "rebar");
        const Box box = tube_of(labels.at(0).at(0)).box.value_or(Box());
        VERIFY_NEAR(
            (Eigen::Vector4d(box.left, box.top, box.right, box.bottom) - Eigen::Vector4d(80, 20, 120, 60)).norm(), 0.0,
            1e-9);
        VERIFY_ERROR("line 1", read_labels(std::array{scratch_.write("yolo/c.txt", "0 100 40 40 40\n")}, sheets));
    }
};

QTEST_GUILESS_MAIN(PipeExchangeTest)
#include "pipe_exchange_test.moc"
