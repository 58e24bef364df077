#include "core/project/project.h"

#include "core/base/random.h"
#include "tests/support/testing.h"

using namespace sonde;
using namespace sonde::testing;
namespace fs = std::filesystem;

namespace {

Finding proposal_at(double trace) {
    return {.source = 1,
            .label = "pipe",
            .confidence = 0.7,
            .model = "m",
            .shape = Tube{{{trace, 0, 100}, {trace, 20, 100}}, 0.2}};
}

Project project_on(const Path& path, const Path& data) {
    Project project = Project::create(path, "pipes");
    project.commit(
        {.name = "Add", .sources = {{std::nullopt, Source{.id = 1, .name = "line", .files = {fingerprint(data)}}}}});
    return project;
}

}  // namespace

class ProjectTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

private slots:
    void undo_and_redo_restore_every_state_across_restarts() {
        const Path path = scratch_ / "history.sonde";
        Project project = project_on(path, scratch_.write("line.dzt", "data"));
        std::vector states{project.findings()};
        Random random(4);
        while (states.size() < 30) {
            Change<Finding> change{std::nullopt, proposal_at(random.uniform(0.0, 100.0))};
            if (!project.findings().empty() && random.chance(0.6)) {
                const Finding& old =
                    std::next(project.findings().begin(), random.integer(0, project.findings().size() - 1))->second;
                Finding moved = old;
                pipes::tube_of(moved).top[0].sample = random.uniform(0.0, 200.0);
                moved.note = "'); DROP TABLE findings; --";
                change = random.chance(0.3) ? Change<Finding>{old, std::nullopt} : corrected(old, moved);
            }
            project.commit({.name = "Step", .findings = {change}});
            states.push_back(project.findings());
        }
        for (std::size_t index = states.size() - 1; index > 0; --index) {
            project = Project::open(path);
            QVERIFY(project.findings() == states[index]);
            project.undo();
        }
        for (std::size_t index = 1; index < states.size(); ++index) {
            project.redo();
            QVERIFY(project.findings() == states[index]);
        }
        QVERIFY(!project.redo());
    }

    void detecting_again_spares_what_a_person_decided() {
        Project project = project_on({}, scratch_.write("line.dzt", "data"));
        const std::array proposals{proposal_at(10), proposal_at(50), proposal_at(90), proposal_at(130)};
        const auto detect = [&] {
            project.commit(
                {.findings = merge_proposals(project.findings_of(1), proposals, pipes::same_pipe_test(street()))});
        };
        detect();
        Finding moved = project.findings().at(3);
        moved.shape = proposal_at(110).shape;
        project.commit({.findings = {decided(project.findings().at(1), Status::accepted),
                                     decided(project.findings().at(2), Status::rejected),
                                     corrected(project.findings().at(3), moved)}});
        const auto before = project.findings();
        detect();
        QCOMPARE(project.findings().size(), 4U);
        for (const FindingId id : {1, 2, 3}) QVERIFY(project.findings().at(id) == before.at(id));
        QCOMPARE(project.findings().at(3).status, Status::accepted);
    }

    void moved_data_is_found_and_changed_data_noticed() {
        static_cast<void>(project_on(scratch_ / "site/p.sonde", scratch_.write("site/raw/line.dzt", "data")));
        fs::rename(scratch_ / "site", scratch_ / "moved");
        fs::rename(scratch_ / "moved/raw", scratch_ / "moved/renamed");
        const Source source = Project::open(scratch_ / "moved/p.sonde").sources().at(1);
        QCOMPARE(verified_paths(source).front(), scratch_ / "moved/renamed/line.dzt");
        write_file(source.files.front().path, "date");
        VERIFY_ERROR("has changed", verified_paths(source));
    }

    void two_programs_never_overwrite_each_other() {
        Project first = project_on(scratch_ / "shared.sonde", scratch_.write("line.dzt", "data"));
        Project second = Project::open(first.path());
        first.commit({.findings = {{std::nullopt, proposal_at(1)}}});
        VERIFY_ERROR("another program", second.commit({.findings = {{std::nullopt, proposal_at(2)}}}));
        QVERIFY(second.refresh());
        QVERIFY(second.findings() == first.findings());
        VERIFY_ERROR("exists already", first.save_copy(second.path()));
    }

    void foreign_and_newer_files_are_refused_by_name() {
        VERIFY_ERROR("text.sonde",
                     Project::open(scratch_.write("text.sonde", "not a database, but long enough to be looked at")));
        std::string bytes = content_of(fixtures() / "project-1/site.sonde");
        constexpr std::size_t user_version_low_byte = 63;
        bytes[user_version_low_byte] = Project::format_version + 1;
        VERIFY_ERROR("newer Sonde", Project::open(scratch_.write("newer.sonde", bytes)));
    }

    void a_project_of_format_1_opens_whole() {
        fs::copy(fixtures() / "project-1", scratch_ / "project-1");
        Project project = Project::open(scratch_ / "project-1/site.sonde");
        const Source& source = project.sources().at(1);
        QCOMPARE(verified_paths(source).front().filename(), "simulated-line-1.tif");
        QCOMPARE(source.settings.values().at("permittivity"), "9");
        QVERIFY(source.is_checked);
        QVERIFY(project.derived(1).contains("facts"));

        const Finding& labelled = std::prev(project.findings().end())->second;
        QCOMPARE(labelled.status, Status::accepted);
        QCOMPARE(labelled.type, "gas");
        QCOMPARE(labelled.note, "Zürich, \"old\"");
        QCOMPARE(labelled.reviewer, "fixture");
        QCOMPARE(pipes::tube_of(labelled).top.at(0).trace, 30.0);
        QCOMPARE(pipes::tube_of(labelled).diameter_m.value_or(0.0), 0.11);
        QCOMPARE(project.findings().begin()->second.status, Status::rejected);
        project.undo();
        QCOMPARE(project.findings().begin()->second.status, Status::proposed);
        QCOMPARE(project.undo_name().value_or(""), "Detect");
    }
};

QTEST_GUILESS_MAIN(ProjectTest)
#include "project_test.moc"
