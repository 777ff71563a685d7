#include "runtime/sim/api/event.h"
#include "tests/support/field.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

class WorkloadTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aWeaponThatFiresItselfEndsAtALimit() {
        for (const std::string attack :
             {R"({"kind": "nova", "radius": 500})", R"({"kind": "strike", "count": 1000})",
              R"({"kind": "swing", "reach": 500, "arc": 360, "duration": 9})",
              R"({"kind": "projectile", "count": 1000, "pierce": 1000, "radius": 500,
                  "splash_radius": 500})"}) {
            Field run(R"({"characters/hero": {"weapons": ["zap"]}, "weapons/zap": {"damage": 0.001,
                "triggers": [{"on": "hit", "action": "fire:zap"}], "attack": )" +
                      attack + "}}");
            run.cheat("spawn:post(count=100)");
            for (int tick = 0; tick < 2; ++tick) {
                const std::uint64_t first = run.simulation().eventCount();
                run.simulation().step();
                const auto events = run.simulation().eventsSince(first);
                QVERIFY(std::ssize(events) < std::int64_t{2} * limits::hitsPerTick);
                QVERIFY(tick > 0 || std::ranges::count(events, sim::EventKind::LimitReached,
                                                       &sim::Event::kind) == 1);
            }
        }
    }

    void aRunawayChainDoesNotSwallowAnEnemysDeath() {
        Field run(R"({"characters/hero": {"weapons": ["zap"]},
            "weapons/zap": {"damage": 0.01, "attack": {"kind": "nova", "radius": 500},
                            "triggers": [{"on": "hit", "action": "fire:zap"}]},
            "enemies/keeper": {"extends": "dummy", "max_health": 19.95,
                               "triggers": [{"on": "death", "action": "other.give_gold:9"}]}})");
        run.cheat("spawn:post(count=99); spawn:keeper");
        run.simulation().step();
        QCOMPARE(run.gold(), 9);
    }

    void hugeCountsOfAnItemThatGivesItselfEndAtALimit() {
        Field run(R"json({"items/dust": {"name": "Dust", "max_count": 100000, "weapon": "zap",
            "triggers": [{"on": "gain", "action":
                "take_item:dust(count=100000); give_item:dust(count=1000000000)"}]}})json");
        run.cheat("give_item:dust");
        QCOMPARE(run.count("dust"), 100'000);
        QVERIFY(run.world().pickups.size() <= limits::pickups);
        QCOMPARE(
            std::ranges::count(run.latestEvents(), sim::EventKind::LimitReached, &sim::Event::kind),
            1);
    }

    void synergiesThatUndoEachOtherEndAtALimit() {
        Field run(R"({"modes/main": {"synergies": true},
            "items/day": {"name": "Day", "tags": ["day"]}, "items/night": {"name": "Night", "tags": ["night"]},
            "synergies/dusk": {"name": "Dusk", "needs": [{"tag": "day"}], "triggers": [
                {"on": "gain", "action": "take_item:day; give_item:night; give_gold:1"}]},
            "synergies/dawn": {"name": "Dawn", "needs": [{"tag": "night"}], "triggers": [
                {"on": "gain", "action": "take_item:night; give_item:day; give_gold:1"}]}})");
        run.cheat("give_item:day");
        QCOMPARE(run.gold(), limits::triggerChain);
    }
};

const Suite<WorkloadTest> workloadSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "workload_test.moc"
