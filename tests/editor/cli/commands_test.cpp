#include "editor/balance/statistics.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

Finished cli(const Sandbox& sandbox, const QString& line) {
    return runProgram(sandbox, "playbench", line.split(' ', Qt::SkipEmptyParts));
}

class CommandsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aNewProjectIsCleanAndPlayable() {
        const Sandbox sandbox;
        QCOMPARE(cli(sandbox, "new game --dry-run").status, 0);
        QVERIFY(!std::filesystem::exists(sandbox.path("game")));
        QCOMPARE(cli(sandbox, "new game").status, 0);
        QCOMPARE(cli(sandbox, "validate game --strict").status, 0);
        QCOMPARE(cli(sandbox, "eval game project name").output, "game\n");
        QCOMPARE(cli(sandbox, "simulate game --max-ticks 100").status, 0);
        QCOMPARE(cli(sandbox, "new game").status, 2);
        PLAYBENCH_CONTAINS(cli(sandbox, "new other --from survivor").errors,
                           "Did you mean 'survivors'?");
    }

    void validateReportsAsJsonAndStrictFailsOnWarnings() {
        const Sandbox sandbox;
        sandbox.write("project/enemies/boss.json",
                      R"({"name": "B", "max_health": 9, "gold_min": 2, "weapons": ["volley"]})");
        QCOMPARE(cli(sandbox, "validate project").status, 0);
        const Finished strict = cli(sandbox, "validate project --strict --format json");
        QCOMPARE(strict.status, 1);
        Json first = Json::parse(strict.output)["diagnostics"][0];
        QCOMPARE(first.erase("message"), 1U);
        QCOMPARE(
            first,
            Json::parse(
                R"({"code": "crossed-bounds", "severity": "warning", "file": "enemies/boss.json", "line": 1, "column": 44, "pointer": "/gold_min"})"));
    }

    void invalidContentExitsOneAndLeavesTheLastGoodBundle() {
        const Sandbox sandbox;
        QCOMPARE(cli(sandbox, "export project -o game.zip").status, 0);
        const std::string good = sandbox.read("game.zip");
        sandbox.write("project/enemies/walker.json", "{");
        const Finished refused = cli(sandbox, "export project -o game.zip");
        QCOMPARE(refused.status, 1);
        PLAYBENCH_CONTAINS(refused.errors, "enemies/walker.json:1:1: error");
        QCOMPARE(sandbox.read("game.zip"), good);
        QCOMPARE(cli(sandbox, "verify game.zip").status, 0);
        QCOMPARE(cli(sandbox, "simulate project").status, 1);
    }

    void theSameContentGivesTheSameBytesFromAnyFolderAndTimeZone() {
        const Sandbox first;
        const Sandbox second;
        second.write("project/enemies/walker.json",
                     Json::parse(second.read("project/enemies/walker.json")).dump());
        cli(first, "export project -o a.zip");
        qputenv("TZ", "JST-9");
        cli(second, "export project -o b.zip");
        QCOMPARE(first.read("a.zip"), second.read("b.zip"));
    }

    void evalPrintsValues() {
        const Sandbox sandbox;
        QCOMPARE(cli(sandbox, "eval project enemies/walker max_health wave=10").output, "95\n");
        QCOMPARE(cli(sandbox, "eval project wave_tables/main waves.0.spawn_interval").output,
                 "2.5\n");
        QCOMPARE(
            cli(sandbox, "eval project modes/main combat.damage_taken amount=10 armor=3").output,
            "7\n");
        PLAYBENCH_CONTAINS(cli(sandbox, "eval project enemies/walker max_helth").errors,
                           "Did you mean 'max_health'?");
        PLAYBENCH_CONTAINS(cli(sandbox, "eval project enemies/walker max_health wvae=3").errors,
                           "Did you mean 'wave'?");
    }

    void aBundlePlaysAsItsProjectDoesAtAnyNumberOfJobs() {
        const Sandbox sandbox;
        cli(sandbox, "export project -o game.zip");
        const QString options = " --runs 3 --seed 7 --max-ticks 3000 --format json --jobs ";
        const Json result = Json::parse(cli(sandbox, "simulate project" + options + "1").output);
        QCOMPARE(Json::parse(cli(sandbox, "simulate game.zip" + options + "3").output), result);
        QCOMPARE(result["runs"][2]["seed"], Json(9));
        QCOMPARE(result["runs"][2]["outcome"], Json("timeout"));
        QCOMPARE(result["runs"][2]["ticks"], Json(3000));
    }

    void theWinRateHasAWilsonInterval() {
        const editor::Estimate rate = editor::rateOf(81, 263);
        PLAYBENCH_NEAR(rate.low, 0.2553, 1e-4);
        PLAYBENCH_NEAR(rate.high, 0.3662, 1e-4);
    }

    void wrongUsageAndMissingFilesExitTwo() {
        const Sandbox sandbox;
        for (const char* line :
             {"", "valdate project", "validate", "validate nowhere", "verify nothing.zip",
              "simulate project --runs 0", "simulate project --seed -1",
              "simulate project --bot clever", "simulate project --character nobody",
              "export project -o project"}) {
            const Finished finished = cli(sandbox, line);
            QVERIFY2(finished.status == 2 && finished.output.empty() && !finished.errors.empty(),
                     line);
        }
    }

    void theGraphicalProgramsSaveAScreenshot() {
        const Sandbox sandbox;
        cli(sandbox, "export project -o game.zip");
        QCOMPARE(runProgram(sandbox, "playbench-player",
                            {"game.zip", "--seed", "3", "--screenshot", "a.png"})
                     .status,
                 0);
        QCOMPARE(runProgram(sandbox, "playbench-editor",
                            {"project", "--open", "enemies/tank", "--screenshot", "b.png"})
                     .status,
                 0);
        QCOMPARE(sandbox.read("a.png").substr(1, 3), "PNG");
        QCOMPARE(sandbox.read("b.png").substr(1, 3), "PNG");
        QCOMPARE(runProgram(sandbox, "playbench-player", {"project/project.json"}).status, 1);
    }
};

const Suite<CommandsTest> commandsSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "commands_test.moc"
