#include "editor/balance/batch.h"
#include "editor/export/playable.h"
#include "runtime/base/hash.h"
#include "runtime/bots/bot_run.h"
#include "runtime/sim/api/snapshot.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

sim::EditContent editBetween(const Project& before, const Project& after) {
    const editor::ResolvedProject resolved(after);
    sim::EditContent edit;
    for (const editor::Patch& patch : patchesBetween(before, after)) {
        edit.changes.push_back(editor::playableRecord(resolved, patch.key));
    }
    return edit;
}

class DeterminismTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theSameSeedGivesTheSameHashAtAnyNumberOfJobs() {
        const auto hashesWith = [](int jobs) {
            std::vector<std::uint64_t> hashes;
            for (const auto& run :
                 must(editor::playBatch(contentOf(survivors()),
                                        {.setup = {}, .runs = 6, .maxTicks = 9000, .jobs = jobs}))
                     .runs) {
                hashes.push_back(run.stateHash);
            }
            return hashes;
        };
        const auto hashes = hashesWith(1);
        QCOMPARE(hashesWith(1), hashes);
        QCOMPARE(hashesWith(4), hashes);
        QCOMPARE(std::set(hashes.begin(), hashes.end()).size(), 6U);
    }

    /// A change to the sample or the bot moves this too. Any other change that does raises
    /// sim::version.
    void thePinnedRunKeepsItsTrace() {
        const auto run = must(
            bots::traceRun(contentOf(survivors()), {.seed = 1}, bots::skills().front(), 100'000));
        QCOMPARE(sim::version, 2);
        QCOMPARE(hashText(run.trace), "e72aa1f15882de26");
    }

    void aSnapshotSurvivesALiveEditThatAddsAndDeletesAnEnemyType() {
        const Project before = with(survivors(), "stats/max_health/base", "100000");
        Project after = withFile(before, "enemies/brute",
                                 R"({"extends": "walker", "multiply": {"max_health": 3}})");
        after = with(after, "wave_tables/main/waves",
                     R"([{"enemy_weights": {"brute": 1}, "max_alive": 500, "duration": 500}])");
        after = withFile(withFile(after, "enemies/tank", nullptr), "enemies/charger", nullptr);
        const sim::EditContent edit = editBetween(before, after);

        Run run(before, "sentinel", 15);
        run.play(400);
        QVERIFY(!run.enemies("tank").empty());
        const sim::Snapshot early = sim::takeSnapshot(run.simulation());
        must(run.simulation().apply(edit));
        run.play(200);
        const sim::Snapshot late = sim::takeSnapshot(run.simulation());
        run.play(200);
        QVERIFY(!run.enemies("tank").empty() && !run.enemies("brute").empty());
        const std::uint64_t hash = sim::stateHash(run.simulation());

        must(sim::restore(run.simulation(), early));
        QVERIFY(!run.world().content->find<content::EnemyDef>("brute"));
        must(run.simulation().apply(edit));
        run.play(400);
        QCOMPARE(sim::stateHash(run.simulation()), hash);

        must(sim::restore(run.simulation(), early));
        must(sim::restore(run.simulation(), late));
        run.play(200);
        QCOMPARE(sim::stateHash(run.simulation()), hash);
    }

    void aLiveEditKeepsEachEnemysShareOfHealth() {
        Run run(stillSurvivors());
        const sim::Row walker = run.spawn("walker", {900, 0});
        run.health(walker) = 23.0 / 4;
        must(run.simulation().apply(editBetween(
            stillSurvivors(), with(stillSurvivors(), "enemies/walker/max_health", "200"))));
        QCOMPARE(run.health(walker), 50.0);
    }

    void aRefusedEditChangesNothing() {
        Run run(survivors(), "sentinel");
        run.play(200);
        const std::uint64_t hash = sim::stateHash(run.simulation());
        const auto broken =
            std::make_shared<const Json>(Json{{"name", "Walker"}, {"max_health", "1 +"}});
        PLAYBENCH_CONTAINS(
            failureOf(run.simulation().apply(sim::EditContent{{{"enemies", "walker", broken}}})),
            "enemies/walker/max_health");
        QCOMPARE(sim::stateHash(run.simulation()), hash);
    }

    void oneSystemsLuckDoesNotMoveAnothers() {
        const auto spawnsWith = [](const char* goldChance) {
            Run run(with(survivors(), "enemies/walker/gold_chance", goldChance), "sentinel");
            run.play(1200);
            return run.events(sim::EventKind::Spawn).back().second.position;
        };
        QCOMPARE(spawnsWith("0.5"), spawnsWith("0"));
    }

    void aComparisonNamesTheFirstFieldThatDiffers() {
        Run left(survivors(), "sentinel");
        Run right(survivors(), "sentinel");
        QVERIFY(!sim::firstDifference(left.simulation(), right.simulation()));
        right.world().players[0].gold = 3;
        QCOMPARE(sim::firstDifference(left.simulation(), right.simulation()).value_or(""),
                 "players[0].gold");
    }
};

const Suite<DeterminismTest> determinismSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "determinism_test.moc"
