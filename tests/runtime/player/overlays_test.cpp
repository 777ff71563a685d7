#include "runtime/sim/api/questions/overlays.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

class OverlaysTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void rangesAreThoseOfTheWeaponsAndOfCollecting() {
        Run run(with(with(stillSurvivors(), "stats/pickup_range/base", "77"),
                     "characters/unarmed/weapons", R"(["nova"])"));
        const std::vector<sim::Range> ranges = sim::playerRanges(run.simulation());
        QCOMPARE(ranges.size(), 2U);
        QCOMPARE(ranges[0].kind, sim::Range::Kind::Weapon);
        QVERIFY(ranges[0].centre == run.position() && ranges[0].radius > 0);
        QCOMPARE(ranges[1].kind, sim::Range::Kind::Pickup);
        QCOMPARE(ranges[1].radius, 77.0);
    }

    void wavesAppearInARingRoundThePlayer() {
        Run run(with(with(stillSurvivors(), "modes/main/waves/spawn_distance_min", "300"),
                     "modes/main/waves/spawn_distance_max", "400"));
        const std::vector<sim::SpawnRing> rings = sim::spawnRings(run.simulation());
        QCOMPARE(rings.size(), 1U);
        QVERIFY(rings[0].centre == run.position());
        QCOMPARE(std::pair(rings[0].innerRadius, rings[0].outerRadius), std::pair(300.0, 400.0));
    }

    void inTheOpenAnEnemyGoesStraightUnlessItSleeps() {
        Run run(stillSurvivors());
        const std::vector<sim::Row> enemies = {run.spawn("walker", {500, 0}),
                                               run.spawn("walker", {0, 500})};
        run.world().actors.identity[enemies[1]].wakeRange = 100;
        const auto paths = sim::enemyPaths(run.simulation(), enemies);
        QVERIFY(paths.at(0) == (std::vector{run.position() + Vec2{500, 0}, run.position()}));
        QCOMPARE(paths.at(1).size(), 1U);
    }
};

const Suite<OverlaysTest> overlaysSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "overlays_test.moc"
