#include "core/base/byte_reader.h"
#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/base/table.h"
#include "core/gpr/radar_settings.h"
#include "tests/support/testing.h"

using namespace sonde;
using namespace sonde::testing;

class BaseTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    std::array<Column, 2> columns_{Column{{"name"}, true}, Column{{"depth"}, true}};

private slots:
    void tables_as_users_save_them_read_alike_data() {
        QTest::addColumn<QByteArray>("content");
        QTest::newRow("clean") << QByteArray("name,depth\nmain,1.25\nside,0.5\n");
        QTest::newRow("decimal comma") << QByteArray("name;depth\nmain;1,25\nside;0,5");
        QTest::newRow("quoted comma") << QByteArray("name,depth\nmain,\"1,25\"\nside,\"0,5\"");
        QTest::newRow("tabs and Windows lines") << QByteArray("\xEF\xBB\xBFName\tDEPTH\r\nmain\t1.25\r\nside\t0.5\r\n");
        QTest::newRow("title and empty rows")
            << QByteArray("Site 4; north, 2026\n\n;\nname;Depth (m)\n\nmain;1.25\n;\nside;0.5\n");
        QTest::newRow("centimetres") << QByteArray("depth [cm]|name\n125|main\n50|side\n");
        QTest::newRow("unit in words") << QByteArray("Names,Depth in cm\nmain,125\nside,50\n");
        QTest::newRow("aligned by blanks") << QByteArray("name   depth_mm\nmain   1250\nside    500\n");
    }

    void tables_as_users_save_them_read_alike() {
        QFETCH(QByteArray, content);
        const Table table(scratch_.write("table.csv", content.toStdString()), columns_);
        QCOMPARE(table.rows().size(), 2U);
        QCOMPARE(table.text(table.rows()[1], 0), "side");
        QCOMPARE(table.length_m(table.rows()[0], 1).value_or(0.0), 1.25);
        QCOMPARE(table.length_m(table.rows()[1], 1).value_or(0.0), 0.5);
    }

    void unclear_tables_name_the_cause() {
        VERIFY_ERROR("decimal commas", Table(scratch_.write("a.csv", "name,depth\nmain,1,25\n"), columns_));
        VERIFY_ERROR("name, depth", Table(scratch_.write("b.csv", "who,what\n1,2\n"), columns_));
        VERIFY_ERROR("decimal commas", Table(scratch_.write("a.csv", "name,depth,type,note\nmain,1,25\n"), columns_));
        VERIFY_ERROR("UTF-8", Table(scratch_.write("a.csv", "name,depth\nW\xE4rme,1\n"), columns_));
        const Table grouped(scratch_.write("a.csv", "name;depth (mm);depthin\n# 1;1.440\n"), columns_);
        VERIFY_ERROR("thousands", grouped.length_m(grouped.rows().at(0), 1));
        QCOMPARE(joined(grouped.unread_headings()), "depthin");
        const Table table(scratch_.write("c.csv", "name,depth\nmain,deep\n"), columns_);
        VERIFY_ERROR("line 2: 'deep'", table.number(table.rows()[0], 1));
    }

    void any_text_survives_a_csv_cell_and_is_no_formula() {
        Random random(1);
        constexpr std::string_view letters = "=+-@,;\"ab1 \n";
        for (int round = 0; round < 200; ++round) {
            std::string text;
            for (int count = random.integer(1, 6); count > 0; --count)
                text += letters[random.integer(0, letters.size() - 1)];
            text = std::string(trimmed(text)) + "x";
            const std::string cell = csv_text(text);
            QVERIFY(!std::string_view("=+-@").contains(cell[cell.starts_with('"') ? 1 : 0]));
            const Table table(scratch_.write("cell.csv", "name,depth\n" + cell + ",1\n"), columns_);
            QCOMPARE(table.text(table.rows().at(0), 0), text);
        }
    }

    void settings_are_checked_against_their_declaration() {
        const auto parsed = [](const std::string& word) { return Settings::parse(std::array{word}, setting::radar); };
        QCOMPARE(parsed("Line_Spacing_M = 0,2").number(setting::line_spacing_m), 0.2);
        QCOMPARE(parsed("migration=2D").text(setting::migration), "2d");
        QCOMPARE(Settings().text(setting::migration), "3d");
        VERIFY_ERROR("from 1 to 81", parsed("permittivity=0"));
        VERIFY_ERROR("from 1 to 81", parsed("permittivity=nan"));
        VERIFY_ERROR("no setting 'speed'", parsed("speed=1"));
    }

    void a_failed_write_leaves_the_old_file() {
        const Path path = scratch_.write("kept/file.txt", "old");
        VERIFY_ERROR("full", write_atomically(path, [](const Path& temporary) {
                         write_file(temporary, "half");
                         throw Error("full");
                     }));
        QCOMPARE(content_of(path), "old");
        QCOMPARE(std::distance(std::filesystem::directory_iterator(path.parent_path()), {}), 1);
    }

    void names_sort_as_people_number_them() {
        std::vector<std::string> names{"Line10.dzt", "line2.dzt", "line1.dzt"};
        std::ranges::sort(names, natural_less);
        QCOMPARE(joined(names), "line1.dzt, line2.dzt, Line10.dzt");
    }

    void reading_past_the_end_names_the_file() {
        VERIFY_ERROR("short.bin", ByteReader("abc", "short.bin").at<std::uint32_t>(0));
    }

    void parallel_work_can_be_cancelled() {
        std::stop_source stop;
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, parallel_for(100, [](int) {}, Progress({}, stop.get_token())));
    }
};

QTEST_GUILESS_MAIN(BaseTest)
#include "base_test.moc"
