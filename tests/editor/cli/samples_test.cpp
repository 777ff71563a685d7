#include "editor/project/store/samples.h"
#include "runtime/bots/bot.h"
#include "runtime/bots/bot_run.h"
#include "runtime/sim/api/snapshot.h"
#include "tests/support/projects.h"
#include "tests/support/suite.h"

namespace playbench::tests {

namespace {

class SamplesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachIsAStartingPointPassesStrictlyAndBotsFinishIt_data() {
        QTest::addColumn<QString>("id");
        for (const editor::Sample& one : editor::listSamples()) {
            QTest::newRow(one.id.c_str()) << QString::fromStdString(one.id);
        }
    }

    void eachIsAStartingPointPassesStrictlyAndBotsFinishIt() {
        QFETCH(const QString, id);
        const Sandbox sandbox(id.toStdString());
        QCOMPARE(runProgram(sandbox, "playbench", {"fmt", "project", "--check"}).status, 0);
        QCOMPARE(runProgram(sandbox, "playbench", {"new", "game", "--from", id}).status, 0);
        QCOMPARE(runProgram(sandbox, "playbench", {"validate", "game", "--strict"}).status, 0);
        QCOMPARE(runProgram(sandbox, "playbench", {"test", "game"}).status, 0);
        QCOMPARE(runProgram(sandbox, "playbench", {"export", "game", "-o", "game.zip"}).status, 0);
        QCOMPARE(runProgram(sandbox, "playbench-player", {"game.zip", "--screenshot", "game.png"})
                     .status,
                 0);
        const Json runs =
            Json::parse(runProgram(sandbox, "playbench",
                                   {"simulate", "game.zip", "--runs", "6", "--format", "json"})
                            .output)
                .at("runs");
        QCOMPARE(runs.size(), 6);
        for (const Json& run : runs) {
            QVERIFY(run.at("outcome") != "timeout");
        }
    }

    void aFastBotFindsItsWayThroughNarrowDoors() {
        const content::ContentPtr caves = contentOf(sample("crossover"));
        for (const std::uint64_t seed : {28, 50, 284}) {
            const bots::RunResult run =
                must(bots::playRun(caves, {.seed = seed}, bots::skills().front(), 40'000));
            QVERIFY(run.outcome != sim::Outcome::Playing);
        }
    }

    void aSnapshotOfEachGoesOnAsTheRunDid() {
        for (const editor::Sample& one : editor::listSamples()) {
            auto played = must(sim::Simulation::start(contentOf(sample(one.id)), {.seed = 4}));
            auto restored = must(sim::Simulation::start(contentOf(sample(one.id)), {.seed = 4}));
            bots::Bot bot(bots::skills().front(), 0, 4);
            replay::HeldInputs inputs = {};
            for (int tick = 0; tick < 6000; ++tick) {
                if (tick % 1500 == 700) {
                    must(sim::restore(restored, sim::takeSnapshot(played)));
                }
                const auto command = bot.decide(played);
                for (sim::Simulation* simulation : {&played, &restored}) {
                    // Between restores the second one is kept away from the first, so that its
                    // caches go stale.
                    if (simulation == &played || (tick + 800) % 1500 < 300) {
                        QVERIFY(!command || replay::send(*command, *simulation, inputs) ||
                                tick < 700);
                        simulation->step(inputs);
                    }
                }
                if (tick % 1500 == 999) {
                    QCOMPARE(sim::firstDifference(played, restored).value_or(one.id), one.id);
                }
            }
        }
    }
};

const Suite<SamplesTest> samplesSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "samples_test.moc"
