#include "tests/support/projects.h"
#include "tests/support/suite.h"

#include <QProcess>
#include <QStringEncoder>

namespace playbench::tests {

namespace {

namespace {

QStringList shortBatch(const QString& source) {
    return {"simulate", source,        "--runs", "7",        "--seed",
            "40",       "--max-ticks", "4000",   "--format", "json"};
}

void writePart(const Sandbox& sandbox, const std::string& file, const QStringList& more,
               const QString& source = "project") {
    sandbox.write(file, runProgram(sandbox, "playbench", shortBatch(source) + more).output);
}

} // namespace

class BalanceTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void shardsFromGnuParallelJoinIntoTheUnsplitResult() {
        const Sandbox sandbox;
        QCOMPARE(runProgram(sandbox, "playbench", {"export", "project", "-o", "game.zip"}).status,
                 0);
        QProcess parallel;
        parallel.setWorkingDirectory(QString::fromStdString(sandbox.path(".")));
        parallel.start("parallel",
                       QStringList{"-q", "--results", "part{}.out",
                                   QCoreApplication::applicationDirPath() + "/playbench"} +
                           shortBatch("game.zip") +
                           QStringList{"--shard", "{}/3", ":::", "1", "2", "3"});
        QVERIFY(parallel.waitForFinished() && parallel.exitCode() == 0);
        QCOMPARE(Json::parse(sandbox.read("part2.out")).at("runs").size(), 2U);
        const Finished joined =
            runProgram(sandbox, "playbench",
                       {"report", "part3.out", "part1.out", "part2.out", "--format", "json"});
        QCOMPARE(joined.errors, "");
        QVERIFY(joined.output == runProgram(sandbox, "playbench", shortBatch("project")).output);
    }

    void partsThatDoNotBelongTogetherAreRefused() {
        const Sandbox sandbox;
        const auto refusalOf = [&](const QStringList& files) {
            const Finished finished =
                runProgram(sandbox, "playbench", QStringList{"report"} + files);
            return finished.status == 1 ? finished.errors : "";
        };
        writePart(sandbox, "a.json", {"--shard", "1/2"});
        writePart(sandbox, "bot.json", {"--shard", "2/2", "--bot", "idle"});
        sandbox.write("project/enemies/walker.json", R"({"name": "Walker", "max_health": 999})");
        writePart(sandbox, "b.json", {"--shard", "2/2"});
        sandbox.write("cut.json", sandbox.read("a.json").substr(0, 500));
        Json mangled = Json::parse(sandbox.read("a.json"));
        mangled["runs"][1]["kills"] = "many";
        sandbox.write("mangled.json", mangled.dump());
        PLAYBENCH_CONTAINS(refusalOf({"a.json", "b.json"}), "different content");
        PLAYBENCH_CONTAINS(refusalOf({"a.json"}), "Shard 2/2");
        PLAYBENCH_CONTAINS(refusalOf({"a.json", "bot.json"}), "other options");
        PLAYBENCH_CONTAINS(refusalOf({"a.json", "a.json"}), "the same runs");
        PLAYBENCH_CONTAINS(refusalOf({"cut.json"}), "cut short");
        PLAYBENCH_CONTAINS(refusalOf({"mangled.json"}), "/runs/1/kills");
        QCOMPARE(runProgram(sandbox, "playbench", {"simulate", "project", "--shard", "0/2"}).status,
                 2);
    }

    void resultsAreReadWhateverTheirSizeLayoutAndEncoding() {
        const Sandbox sandbox;
        sandbox.write(
            "project/enemies/walker.json",
            Json{{"name", "\"runs\": [{ \\ é"}, {"max_health", 999}, {"contact_damage", 50}}
                .dump());
        writePart(sandbox, "plain.json", {"--bot", "idle"});
        const std::string plain = sandbox.read("plain.json");
        QCOMPARE(plain, Json::parse(plain).dump(2) + "\n");
        std::string huge = plain;
        for (std::size_t place = 0;
             (place = huge.find("\"state_hash\"", place)) != std::string::npos;) {
            constexpr std::size_t padding = 10 * limits::mebibyte;
            huge.insert(place, padding, ' ');
            place += padding + 1;
        }
        QVERIFY(huge.size() > limits::fileBytes);
        QStringEncoder utf16(QStringConverter::Utf16LE, QStringConverter::Flag::WriteBom);
        const QByteArray wide = utf16(QString::fromStdString(plain).replace("\n", "\r\n"));
        for (const std::string& bytes :
             {huge, Json::parse(plain).dump(), "\xEF\xBB\xBF" + plain, wide.toStdString()}) {
            sandbox.write("other.json", bytes);
            QVERIFY(runProgram(sandbox, "playbench", {"report", "other.json", "--format", "json"})
                        .output == plain);
        }
        writePart(sandbox, "expert.json", {"--bot", "expert"});
        const std::string both =
            runProgram(sandbox, "playbench",
                       {"report", "plain.json", "expert.json", "--format", "json"})
                .output;
        const Json batches =
            Json::array({Json::parse(plain), Json::parse(sandbox.read("expert.json"))});
        QVERIFY(both == Json({{"batches", batches}}).dump(2) + "\n");
    }

    void aRunThatEndsAtAnEarlierWaveThanItPlayedIsRead() {
        const Sandbox sandbox("crossover");
        Json mode = Json::parse(sandbox.read("project/modes/main.json"));
        for (Json& floor : mode["floors"]) {
            floor["first_wave"] = &floor == &mode["floors"].front() ? 3 : 1;
            floor["waves_to_outlive"] = 0;
        }
        sandbox.write("project/modes/main.json", mode.dump());
        writePart(sandbox, "runs.json", {});
        const Json runs = Json::parse(sandbox.read("runs.json")).at("runs");
        QVERIFY(std::ranges::any_of(
            runs, [](const Json& run) { return run.at("wave") < run.at("gold_by_wave").size(); }));
        QCOMPARE(
            runProgram(sandbox, "playbench", {"report", "runs.json", "-o", "runs.html"}).errors,
            "");
    }

    void compareSaysWhenItsRunsCannotDecideABound() {
        const Sandbox sandbox;
        const auto undecidedOn = [&](const char* runs) {
            return Json::parse(
                       runProgram(sandbox, "playbench",
                                  {"compare", "project", "project", "--runs", runs, "--max-ticks",
                                   "5", "--max-change", "win_rate=0.1", "--format", "json"})
                           .output)
                .at("undecided");
        };
        QCOMPARE(undecidedOn("3"), Json::array({"win_rate"}));
        QCOMPARE(undecidedOn("40"), Json::array());
    }

    void aReportIsOnePageOrASheetAndKeepsTextAsText() {
        const Sandbox sandbox;
        sandbox.write("project/enemies/walker.json",
                      R"({"name": "=<script>", "max_health": 999, "contact_damage": 50})");
        writePart(sandbox, "idle.json", {"--bot", "idle"});
        writePart(sandbox, "expert.json", {"--bot", "expert"});
        for (const char* file : {"out.html", "out.csv"}) {
            QCOMPARE(
                runProgram(sandbox, "playbench", {"report", "idle.json", "expert.json", "-o", file})
                    .status,
                0);
        }
        const QString page = QString::fromStdString(sandbox.read("out.html"));
        QVERIFY(page.contains("=&lt;script&gt;") && page.contains("Causes of death: idle") &&
                page.contains("Upgrades and items: expert"));
        QVERIFY(!page.contains(QRegularExpression("<script|src=|href=|nan")));
        QCOMPARE(std::ranges::count(sandbox.read("out.csv"), '\n'), 15);
        PLAYBENCH_CONTAINS(sandbox.read("out.csv"), ",defeat,'=<script>,");
    }

    void compareFailsOnlyPastTheBound() {
        const Sandbox sandbox;
        for (const QStringList& step :
             {QStringList{"init"}, QStringList{"add", "."}, QStringList{"commit", "-m", "First"}}) {
            QCOMPARE(runGit(sandbox, step).status, 0);
        }
        const QStringList compare = {"compare", "git:HEAD", "project",      "--runs",   "8",
                                     "--bot",   "idle",     "--max-change", "seconds=5"};
        const Finished same = runProgram(sandbox, "playbench", compare);
        QCOMPARE(same.status, 0);
        PLAYBENCH_CONTAINS(same.output, "The idle bot. No difference on 8 seeds.");
        sandbox.write("project/enemies/walker.json",
                      R"({"name": "Walker", "max_health": 999, "contact_damage": 50})");
        const Finished moved =
            runProgram(sandbox, "playbench", compare + QStringList{"--format", "json"});
        QCOMPARE(moved.status, 1);
        QCOMPARE(Json::parse(moved.output).at("metrics").at("seconds").at("verdict"), "lower");
        QCOMPARE(runProgram(sandbox, "playbench",
                            {"compare", "project", "project", "--max-change", "fun=1"})
                     .status,
                 2);
    }

    void tuneWritesOnlyWhenAskedTo() {
        const Sandbox sandbox;
        const auto before = sandbox.files();
        const QStringList tune = {
            "tune",     "project", "--bot", "idle",    "--character",
            "sentinel", "--runs",  "24",    "--field", "stats/max_health/base=1..400",
            "--target"};
        QCOMPARE(runProgram(sandbox, "playbench", tune + QStringList{"seconds=80"}).status, 0);
        const Finished hopeless =
            runProgram(sandbox, "playbench", tune + QStringList{"win_rate=0.9", "--apply"});
        QCOMPARE(hopeless.status, 1);
        PLAYBENCH_CONTAINS(hopeless.output, "out of reach");
        QVERIFY(sandbox.files() == before);
        const Json applied =
            Json::parse(runProgram(sandbox, "playbench",
                                   tune + QStringList{"seconds=80", "--apply", "--format", "json"})
                            .output);
        QCOMPARE(Json::parse(sandbox.read("project/stats/max_health.json")).at("base"),
                 applied.at("settings").at("stats/max_health/base"));
    }

    void aScenariosTargetFailsWhenBalanceDrifts() {
        const Sandbox sandbox;
        std::filesystem::remove_all(sandbox.path("project/scenarios"));
        sandbox.write(
            "project/scenarios/idle.json",
            R"({"name": "Idle", "bot": "idle", "runs": 20, "targets": [{"metric": "wave", "least": 2, "most": 8}]})");
        QCOMPARE(runProgram(sandbox, "playbench", {"test", "project"}).status, 0);
        sandbox.write(
            "project/enemies/walker.json",
            R"({"name": "Walker", "max_health": 999, "move_speed": 300, "contact_damage": 500})");
        const Finished drifted = runProgram(sandbox, "playbench", {"test", "project"});
        QCOMPARE(drifted.status, 1);
        PLAYBENCH_CONTAINS(drifted.output,
                           "the idle bot's wave reached is 1 (1 to 1), and should be at least 2.");
    }
};

const Suite<BalanceTest> balanceSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "balance_test.moc"
