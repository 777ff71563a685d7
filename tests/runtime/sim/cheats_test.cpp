#include "runtime/replay/inspection.h"
#include "runtime/sim/api/command.h"
#include "runtime/sim/api/handle.h"
#include "runtime/sim/api/kinds.h"
#include "runtime/sim/api/setup.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

namespace playbench::tests {

namespace {

using CheatKind = sim::Cheat::Kind;

namespace {

std::string textIn(const replay::Detail& detail) {
    std::string text = detail.label + "=" + detail.value + "<" + detail.record + ">\n";
    for (const replay::Detail& child : detail.children) {
        text += textIn(child);
    }
    return text;
}

} // namespace

class CheatsTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void theConsoleTakesAnyAction() {
        Run run(stillSurvivors());
        must(run.simulation().apply(
            sim::Cheat{CheatKind::Act, "give_gold:20 * 3; spawn:tank(count=4)"}));
        run.play(1);
        QCOMPARE(run.player().gold, 60);
        QCOMPARE(run.enemies("tank").size(), 4U);
    }

    void killAllCountsAsThePlayersKills() {
        Run run(stillSurvivors());
        run.spawn("tank", {500, 0});
        run.spawn("boss", {900, 0});
        must(run.simulation().apply(sim::Cheat{CheatKind::KillAll}));
        run.play(1);
        QVERIFY(run.enemies().empty());
        QCOMPARE(run.player().kills, 2);
    }

    void invulnerabilityGoesOnAndOff() {
        Run run(stillSurvivors());
        const double full = run.health(run.body());
        run.spawn("tank", {0, 0});
        must(run.simulation().apply(sim::Cheat{CheatKind::Invulnerable, {}, 1}));
        run.play(120);
        QCOMPARE(run.health(run.body()), full);
        must(run.simulation().apply(sim::Cheat{CheatKind::Invulnerable, {}, 0}));
        run.play(120);
        QVERIFY(run.health(run.body()) < full);
    }

    void goingToAWaveFloorOrLevel() {
        Run horde(survivors(), "sentinel");
        must(horde.simulation().apply(sim::Cheat{CheatKind::GoToWave, {}, 17}));
        QCOMPARE(horde.world().wave.number, 17);
        PLAYBENCH_CONTAINS(
            failureOf(horde.simulation().apply(sim::Cheat{CheatKind::GoToWave, {}, 21})),
            "no wave 21");
        Run cave(sample("roguelike"), sim::RunSetup{.characters = {"delver"}, .isTrial = true});
        must(cave.simulation().apply(sim::Cheat{CheatKind::GoToFloor, {}, 4}));
        QCOMPARE(cave.world().level.floor, 4);
        Run story(rpg(), "wanderer");
        must(story.simulation().apply(sim::Cheat{CheatKind::GoToLevel, "dungeon"}));
        QCOMPARE(story.world().place().name,
                 valueIn(rpg(), "levels/dungeon/name").get<std::string>());
    }

    void aQuestCanBeSetToEachStage() {
        Run run(rpg(), "wanderer");
        must(run.simulation().apply(sim::Cheat{CheatKind::SetQuest, "the_seal", 2}));
        QVERIFY(run.world().quests.at(0).complete);
        must(run.simulation().apply(sim::Cheat{CheatKind::SetQuest, "the_seal", 1}));
        QVERIFY(!run.world().quests.at(0).complete);
        must(run.simulation().apply(sim::Cheat{CheatKind::SetQuest, "the_seal", 0}));
        QVERIFY(run.world().quests.empty());
    }

    void aPickShowsTheRecordAndWhereAStatCameFrom() {
        Run run(withFile(
            stillSurvivors(), "upgrades/boots",
            R"({"name": "Boots", "modifiers": [{"stat": "move_speed", "operation": "flat", "value": 40}]})"));
        run.upgrade("boots");
        const sim::Row tank = run.spawn("tank", {300, 0});
        const auto textAt = [&](Vec2 spot) {
            return textIn(
                replay::describe(run.simulation(), replay::pickAt(run.simulation(), spot)));
        };
        PLAYBENCH_CONTAINS(textAt(run.world().actors.position(tank)), "<enemies/tank>");
        PLAYBENCH_CONTAINS(textAt(run.position()), "+40<upgrades/boots>");
    }

    void allThatAClickReachesComesInTurnFromThePlayerOutwards() {
        Run run(stillSurvivors());
        run.spawn("tank", {300, 0});
        run.world().pickups.push_back({sim::PickupKind::Xp, run.position() + Vec2{200, 0}, 5});
        run.world().projectiles.push_back(
            {.position = run.position() + Vec2{100, 0},
             .velocity = {},
             .owner = {},
             .weapon = run.world().content->find<content::WeaponDef>("projectile")});
        QStringList seen;
        for (auto pick = replay::pickAfter(run.simulation(), {}); pick.turn >= 0;
             pick = replay::pickAfter(run.simulation(), pick)) {
            seen += QString::fromStdString(replay::describe(run.simulation(), pick).label);
        }
        QCOMPARE(seen.join(", "), "Player 1, start, Bolt caster, XP orb, Tank");

        Run town(rpg(), sim::RunSetup{.characters = {"wanderer"}});
        std::string all;
        for (auto pick = replay::pickAfter(town.simulation(), {}); pick.turn >= 0;
             pick = replay::pickAfter(town.simulation(), pick)) {
            all += textIn(replay::describe(town.simulation(), pick));
        }
        PLAYBENCH_CONTAINS(all, "<npcs/");
    }
};

const Suite<CheatsTest> cheatsSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "cheats_test.moc"
