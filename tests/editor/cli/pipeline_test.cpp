#include "editor/project/refactor/upgrade.h"
#include "editor/project/store/folder_lock.h"
#include "runtime/bundle/bundle.h"
#include "tests/support/projects.h"
#include "tests/support/suite.h"

#include <QProcess>
#include <QXmlStreamReader>

namespace playbench::tests {
namespace {

class PipelineTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void sarifPathsAreRelativeToTheRepository() {
        const Sandbox sandbox;
        sandbox.write("project/enemies/walker.json",
                      "{\"name\": \"W\", \"max_health\": 5,\n \"weapons\": [\"spti\"]}");
        const auto firstResultIn = [&](const QString& project) {
            return Json::parse(
                       runProgram(sandbox, "playbench", {"validate", project, "--format", "sarif"})
                           .output)
                .at("/runs/0/results/0"_json_pointer);
        };
        const Json result = firstResultIn("project");
        QCOMPARE(result.at("ruleId"), "unknown-reference");
        QCOMPARE(result.at("level"), "error");
        QCOMPARE(
            result.at("/locations/0/physicalLocation"_json_pointer),
            R"({"artifactLocation": {"uri": "enemies/walker.json"}, "region": {"startLine": 2, "startColumn": 14}})"_json);

        std::filesystem::create_directory(sandbox.path(".git"));
        std::filesystem::rename(sandbox.path(), sandbox.path("my игра"));
        QCOMPARE(firstResultIn("my игра/project.json")
                     .at("/locations/0/physicalLocation/artifactLocation/uri"_json_pointer),
                 "my%20%D0%B8%D0%B3%D1%80%D0%B0/enemies/walker.json");
        QCOMPARE(
            runProgram(sandbox, "playbench", {"validate", "my игра", "--format", "sarif"}).status,
            1);
        QCOMPARE(runProgram(sandbox, "playbench", {"fmt", "my игра", "--format", "sarif"}).status,
                 2);
    }

    void sarifLeavesOutTheLeastSevereResultsPastItsLimitAndSaysSo() {
        const Sandbox sandbox;
        std::filesystem::remove_all(sandbox.path());
        sandbox.write("project/project.json", "{}");
        sandbox.write("project/aaa/stray.json", "{}");
        sandbox.write("project/schemas/things.schema.json",
                      R"({"properties": {"list": {"items": {"type": "string"}}}})");
        for (int number = 0; number < 250; ++number) {
            sandbox.write("project/things/" + std::to_string(number) + ".json",
                          Json{{"list", std::vector(101, 0)}}.dump());
        }
        const Finished run =
            runProgram(sandbox, "playbench", {"validate", "project", "--format", "sarif"});
        const Json log = Json::parse(run.output).at("runs").at(0);
        QCOMPARE(run.status, 1);
        QCOMPARE(log.at("results").size(), 25'000);
        QCOMPARE(log.at("results").back().at("level"), "error");
        PLAYBENCH_CONTAINS(run.errors, " and 1 warning");
        PLAYBENCH_CONTAINS(log.at("invocations").dump(), "Left out");
    }

    void aJunitFailureHasItsCauseInItsBody() {
        const Sandbox sandbox;
        const auto body = [&] {
            runProgram(sandbox, "playbench", {"test", "project", "--junit", "out.xml"});
            QXmlStreamReader xml(QByteArray::fromStdString(sandbox.read("out.xml")));
            while (!xml.atEnd() && xml.name() != u"failure") {
                xml.readNext();
            }
            return xml.readElementText().toStdString();
        };
        std::filesystem::remove_all(sandbox.path("project/scenarios"));
        sandbox.write("project/scenarios/rich.json",
                      R"({"name": "Rich", "seconds": 1, "expectations": [
                          {"description": "<Gold>\u0001&\uffffmore", "that": "gold > 900"}]})");
        const std::string failed = body();
        PLAYBENCH_CONTAINS(failed, "<Gold> & more fails");
        PLAYBENCH_CONTAINS(failed, "scenarios/rich.json");
        sandbox.write("project/enemies/walker.json", "{");
        PLAYBENCH_CONTAINS(body(), "enemies/walker.json:1");
    }

    void namesThatWindowsCannotStoreAreWarnedOf() {
        const Sandbox sandbox;
        const std::set<std::string> unportable = {
            "schemas/aux.schema.json", "schemas/Enemies.schema.json", "aux/COM1.json",
            "assets/nul.tar.gz",       "assets/ui/what?.png",         "assets/ui/end.",
            "assets/ui/étoile.png",    "mappings/Prn .json"};
        for (const std::string& file : unportable) {
            sandbox.write("project/" + file, "{}");
        }
        for (const std::string file :
             {"aux/conjurer.json", "aux/com10.json", "assets/a.con", "assets/ui/Étoile.png"}) {
            sandbox.write("project/" + file, "{}");
        }
        const Json report = Json::parse(
            runProgram(sandbox, "playbench", {"validate", "project", "--format", "json"}).output);
        std::set<std::string> named;
        for (const Json& one : report.at("diagnostics")) {
            if (one.at("code") == "unportable-name" && one.at("severity") == "warning") {
                named.insert(textOf(one, "file"));
            }
        }
        QCOMPARE(Json(named), Json(unportable));
    }

    void aLockThatIsNeverReleasedEndsInAMessage() {
        using editor::FolderLock;
        const Sandbox sandbox;
        const auto failureToLock = [&](FolderLock::For purpose) {
            return failureOf(FolderLock(sandbox.path(), purpose, std::chrono::seconds(0)).status());
        };
        const FolderLock held(sandbox.path(), FolderLock::For::Reading);
        QCOMPARE(failureToLock(FolderLock::For::Reading), "");
        PLAYBENCH_CONTAINS(failureToLock(FolderLock::For::Writing), "Another program has kept");

        const auto before = sandbox.files();
        const Finished run =
            runProgram(sandbox, "playbench", {"rename", "project", "enemies/walker", "stroller"});
        QCOMPARE(run.status, 2);
        PLAYBENCH_CONTAINS(run.errors, "locked for 15 seconds");
        QVERIFY(sandbox.files() == before);
    }

    void watchingKeepsTheLastGoodBundleFresh() {
        const Sandbox sandbox;
        QProcess watcher;
        watcher.setWorkingDirectory(QDir(sandbox.path("")).path());
        watcher.setProcessChannelMode(QProcess::MergedChannels);
        watcher.start(QCoreApplication::applicationDirPath() + "/playbench",
                      {"export", "project", "-o", "game.zip", "--watch"});
        QString said;
        const auto log = [&](const char* text, int times) {
            said += watcher.readAll();
            return said.count(text) == times;
        };

        const auto enemies = [&] {
            return must(bundle::read(sandbox.path("game.zip"))).entries.at("content/enemies.json");
        };
        QTRY_VERIFY_WITH_TIMEOUT(log("Exported", 1), 30'000);
        sandbox.write("project/enemies/walker.json", "{");
        QTRY_VERIFY_WITH_TIMEOUT(log("Nothing was exported", 1), 30'000);
        PLAYBENCH_CONTAINS(enemies(), "Walker");
        sandbox.write("project/enemies/walker.json", R"({"name": "Stroller", "max_health": 5})");
        QTRY_VERIFY_WITH_TIMEOUT(log("Exported", 2), 30'000);
        PLAYBENCH_CONTAINS(enemies(), "Stroller");
        sandbox.write("project/assets/new.txt", "An asset");
        QTRY_VERIFY_WITH_TIMEOUT(log("Exported", 3), 30'000);
        watcher.terminate();
        QVERIFY(watcher.waitForFinished() && watcher.exitStatus() == QProcess::NormalExit);
        QCOMPARE(watcher.exitCode(), 0);
    }

    void theDocumentedJobPassesOnAFolderWithAnyName() {
        const Sandbox sandbox;
        const QString project = "我的 game's #1";
        for (const QStringList& step : {QStringList{"new", project},
                                        {"fmt", project, "--check"},
                                        {"validate", project, "--strict", "--format", "sarif"},
                                        {"test", project, "--junit", "итог 1.xml"},
                                        {"export", project, "-o", "ゲーム 1.zip"},
                                        {"verify", "ゲーム 1.zip"}}) {
            QCOMPARE(runProgram(sandbox, "playbench", step).status, 0);
        }
    }

    void aFileThatGitLfsHasNotFetchedIsNamedAsThat() {
        const Sandbox sandbox;
        const std::string pointer = "version https://git-lfs.github.com/spec/v1\nsize 12\n";
        for (const char* name : {"a.csv", "a.xlsx", "a.po", "a.tmx", "a.ldtk"}) {
            sandbox.write(name, pointer);
            PLAYBENCH_CONTAINS(runProgram(sandbox, "playbench", {"import", "project", name}).errors,
                               "Git LFS pointer");
        }
        sandbox.write("project/enemies/tank.json", pointer);
        PLAYBENCH_CONTAINS(runProgram(sandbox, "playbench", {"validate", "project"}).output,
                           "Git LFS pointer");
    }

    void migrationTakesEachStepThatIsDue() {
        const std::array<editor::Upgrade, 2> steps = {
            [](const editor::RecordKey& key, Json& value) {
                if (key.type == "enemies") {
                    value["notes"] = "two";
                }
            },
            [](const editor::RecordKey& key, Json& value) {
                if (key.id == "walker") {
                    value["notes"] = textOf(value, "notes") + "three";
                }
            }};
        const Project upgraded = after(survivors(), editor::upgradeProject(survivors(), steps));
        QCOMPARE(valueIn(upgraded, "enemies/walker/notes"), "twothree");
        QCOMPARE(valueIn(upgraded, "project/project/format"), 3);
        QCOMPARE(
            must(editor::upgradeProject(with(survivors(), "project/project/format", "2"), steps))
                .patches.size(),
            2);
        QVERIFY(must(editor::upgradeProject(upgraded, steps)).patches.empty());
        PLAYBENCH_CONTAINS(
            failureOf(editor::upgradeProject(withFile(survivors(), "enemies/tank", "{"), steps)),
            "enemies/tank.json must be repaired");
    }

    void migrateLeavesAPresentProjectAloneAndRefusesANewerOne() {
        const Sandbox sandbox;
        const auto before = sandbox.files();
        PLAYBENCH_CONTAINS(runProgram(sandbox, "playbench", {"migrate", "project"}).output,
                           "already has format 1");
        QVERIFY(sandbox.files() == before);
        sandbox.write("project/project.json",
                      R"({"format": 99, "name": "Later", "default_mode": "main"})");
        PLAYBENCH_CONTAINS(runProgram(sandbox, "playbench", {"migrate", "project"}).errors,
                           "Use a newer Playbench");
    }
};

const Suite<PipelineTest> pipelineSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "pipeline_test.moc"
