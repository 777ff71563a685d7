#include "runtime/base/files.h"
#include "runtime/bundle/archive.h"
#include "tests/support/projects.h"
#include "tests/support/suite.h"

#include <QXmlStreamReader>

namespace playbench::tests {

namespace {

namespace {

/// A sample with the recording of one short bot run in "runs".
class RecordedRun {
public:
    RecordedRun()
        : played(Json::parse(
                     runProgram(sandbox, "playbench",
                                {"simulate", "project", "--seed", "3", "--runs", "2", "--max-ticks",
                                 "1500", "--record", "runs", "--format", "json"})
                         .output)
                     .at("runs")
                     .at(0)) {}

    /// Replaces the first match in one of the file's entries.
    void change(const std::string& entry, const QString& pattern, const std::string& text) const {
        bundle::Entries entries = must(bundle::unzip(sandbox.path("runs/seed_3.pbrec")));
        const auto match =
            QRegularExpression(pattern).match(QString::fromStdString(entries.at(entry)));
        entries[entry].replace(match.capturedStart(), match.capturedLength(), text);
        sandbox.write("runs/seed_3.pbrec", must(bundle::zip(entries)));
    }

    /// The JSON output, with the exit status as "status".
    Json replay(const QStringList& more = {}) const {
        const Finished finished =
            runProgram(sandbox, "playbench",
                       QStringList{"replay", "runs/seed_3.pbrec", "--format", "json"} + more);
        Json result = Json::parse(finished.output);
        result["status"] = finished.status;
        return result;
    }

    Sandbox sandbox;
    Json played;
};

} // namespace

class ReplayTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void eachSimulatedRunIsAFileThatPlaysWithoutTheProject() {
        const RecordedRun run;
        std::filesystem::remove_all(run.sandbox.path());
        QVERIFY(std::filesystem::exists(run.sandbox.path("runs/seed_4.pbrec")));
        const Json result = run.replay();
        QCOMPARE(result.at("status"), 0);
        QCOMPARE(result.at("state_hash"), run.played.at("state_hash"));
    }

    void changingOneCommandFailsAtTheNextCheck() {
        const RecordedRun run;
        run.change("log.txt", "(?m)^610 input .*$", "610 input 0 5 -120 0 0");
        const Json result = run.replay();
        QCOMPARE(result.at("status"), 1);
        QCOMPARE(result.at("result"), "damaged");
        QCOMPARE(result.at("divergence").at("tick"), 660);
        PLAYBENCH_CONTAINS(result.at("divergence").at("parts").dump(), "bodies");
    }

    void aFileThatIsCutOrMangledIsDamaged() {
        const RecordedRun run;
        run.change("log.txt", "input", "inptu");
        QCOMPARE(run.replay().at("result"), "damaged");
        PLAYBENCH_CONTAINS(run.replay().at("error").dump(), "log.txt, line ");
        run.sandbox.write("runs/seed_3.pbrec",
                          run.sandbox.read("runs/seed_3.pbrec").substr(0, 900));
        QCOMPARE(run.replay().at("result"), "damaged");
        QCOMPARE(run.replay().at("status"), 1);
        QCOMPARE(runProgram(run.sandbox, "playbench", {"replay", "missing.pbrec"}).status, 2);
    }

    void aTickFarBeyondTheLastCheckIsDamage() {
        const RecordedRun run;
        run.change("log.txt", "\\d+ end", "900000000 end");
        PLAYBENCH_CONTAINS(run.replay().at("error").dump(), "too long after the last check");
    }

    void anotherVersionPlaysAndIsNamedIfItDiverges() {
        const RecordedRun run;
        run.change("recording.json", "\"" PLAYBENCH_VERSION "\"", "\"0.0.7\"");
        QCOMPARE(run.replay().at("result"), "same");
        run.change("log.txt", "(?<=\n120 check )\\w+", "0");
        QCOMPARE(run.replay().at("result"), "other_version");
        const Finished text = runProgram(run.sandbox, "playbench", {"replay", "runs/seed_3.pbrec"});
        PLAYBENCH_CONTAINS(text.output + text.errors, "Playbench 0.0.7");
        PLAYBENCH_CONTAINS(text.output + text.errors, "this is " PLAYBENCH_VERSION);
    }

    void changedContentIsNamed() {
        const RecordedRun run;
        QCOMPARE(run.replay({"--content", "project"}).at("result"), "same");
        run.sandbox.write("project/enemies/walker.json",
                          R"({"name": "Walker", "max_health": 999})");
        const Json result = run.replay({"--content", "project"});
        QCOMPARE(result.at("status"), 1);
        QCOMPARE(result.at("result"), "changed_content");
        QCOMPARE(result.at("changed"), Json::array({"enemies/walker"}));
    }

    void aFailedScenarioIsInTheJunitFileAndLeavesARecording() {
        const Sandbox sandbox;
        sandbox.write(
            "project/scenarios/rich.json",
            R"({"name": "<Rich> & quick", "seconds": 10, "expectations": [{"at": "first", "when": "time >= 5", "that": "gold > 900"}]})");
        QCOMPARE(runProgram(sandbox, "playbench",
                            {"test", "project", "--junit", "out.xml", "--record", "failed"})
                     .status,
                 1);
        QXmlStreamReader xml(QByteArray::fromStdString(sandbox.read("out.xml")));
        QString name;
        QStringList failed;
        for (auto token = xml.readNext(); !xml.atEnd(); token = xml.readNext()) {
            if (token == QXmlStreamReader::StartElement && xml.name() == u"failure") {
                failed += name;
            }
            name = token == QXmlStreamReader::StartElement
                       ? xml.attributes().value("name").toString()
                       : name;
        }
        QVERIFY(!xml.hasError());
        QCOMPARE(failed, QStringList{"<Rich> & quick"});
        QCOMPARE(Json::parse(runProgram(sandbox, "playbench",
                                        {"replay", "failed/rich.pbrec", "--format", "json"})
                                 .output)
                     .at("ticks"),
                 300);
    }

    void aProjectWithNoScenariosDoesNotPass() {
        const Sandbox sandbox;
        std::filesystem::remove_all(sandbox.path("project/scenarios"));
        QCOMPARE(runProgram(sandbox, "playbench", {"test", "project", "--junit", "out.xml"}).status,
                 1);
        PLAYBENCH_CONTAINS(sandbox.read("out.xml"), "failures=\"1\"");
    }
};

const Suite<ReplayTest> replaySuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "replay_test.moc"
