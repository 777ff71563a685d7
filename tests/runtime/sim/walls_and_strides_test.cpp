#include "runtime/sim/api/questions/run.h"
#include "runtime/sim/core/state/state.h"
#include "tests/support/field.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

/// `changes` with a wall beside the hero, or without.
std::string walled(bool hasWall, const std::string& changes) {
    Json all = Json::parse(changes);
    all["wall"] = hasWall;
    return all.dump();
}

class WallsAndStridesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void noAttackReachesThroughAWall() {
        for (const bool hasWall : {false, true}) {
            for (const char* action :
                 {"fire:nova", "fire:ring", "give_weapon:ring", "fire:boulder", "blast:5",
                  "place_hazard:pool", "apply_status:burn(radius=90)"}) {
                Field run(walled(hasWall, R"({
                    "weapons/nova": {"name": "Nova", "damage": 5, "attack": {"kind": "nova"}},
                    "weapons/ring": {"name": "Ring", "damage": 5,
                                     "attack": {"kind": "orbital", "distance": 60}},
                    "weapons/boulder": {"name": "Boulder", "damage": 5,
                                        "attack": {"kind": "projectile", "aim": "aimed", "radius": 60}},
                    "hazards/pool": {"name": "Pool", "radius": 90},
                    "status_effects/burn": {"name": "Burn",
                                            "triggers": [{"on": "interval", "action": "self.damage:1"}]},
                    "things": [[60, {"kind": "enemy", "enemy": "post"}]]})"));
                run.cheat(action);
                run.play(90);
                QVERIFY2((run.damageTo("post") == 0) == hasWall, action);
            }
        }
    }

    void nothingIsTouchedThroughAWall() {
        for (const bool hasWall : {false, true}) {
            Field run(walled(hasWall, R"({"items/gem": {"name": "Gem"},
                "modes/main": {"player": {"body_radius": 30, "hurt_radius": 30}},
                "enemies/post": {"radius": 30, "contact_damage": 1},
                "things": [[50, {"kind": "enemy", "enemy": "post"}], [48, {"kind": "chest", "gold": 1}],
                           [48, {"kind": "pickup", "amount": 2}], [48, {"kind": "pickup", "item": "gem"}],
                           [40, {"kind": "trigger_area", "action": "give_gold:4"}, 50]]})"));
            run.hold({1, 0});
            run.play(30);
            run.cheat("give_xp:100");
            run.play(30);
            QCOMPARE(run.gold(), hasWall ? 0 : 7);
            QCOMPARE(run.count("gem"), hasWall ? 0 : 1);
            QCOMPARE(run.ownHealth() == 100, hasWall);
        }
    }

    void aChestThatIsSetIntoAWallStillOpens() {
        Field run(R"({"wall": true, "things": [[32, {"kind": "chest"}]]})");
        run.hold({1, 0});
        run.play(30);
        QCOMPARE(run.gold(), 25);
    }

    void minionsAndHazardsStayOnTheirSideOfAWall() {
        Field run(
            R"({"wall": true, "hazards/spark": {"name": "Spark", "drift_min": 5000, "drift_max": 5000}})");
        run.cheat("spawn:dummy(count=50); place_hazard:spark; place_hazard:spark");
        for (int tick = 0; tick < 120; ++tick) {
            run.play(1);
            for (const sim::Hazard& hazard : run.world().hazards) {
                QVERIFY(hazard.position.x < 1024);
            }
        }
        for (const sim::Row row : run.enemies()) {
            QVERIFY(run.world().actors.x[row] < 1024);
        }
    }

    void aFastPlayerSkipsNothingAndStopsAtAnExit() {
        Field run(R"({"characters/hero": {"stats": {"move_speed": 90000, "pickup_range": 0}},
            "levels/cave": {"name": "Cave"},
            "things": [[200, {"kind": "trigger_area", "action": "set_flag:open"}, 2],
                       [300, {"kind": "trigger_area", "when": "left", "action": "give_gold:1"}, 2],
                       [400, {"kind": "chest", "gold": 2}],
                       [600, {"kind": "exit", "level": "cave", "condition": "flag:open"}, 2],
                       [800, {"kind": "chest", "gold": 4}]]})");
        run.hold({1, 0});
        run.play(30);
        QCOMPARE(run.gold(), 3);
        QCOMPARE(run.world().place().name, "Cave");
    }

    void aFastPlayerSkipsNoPickupHazardOrEnemy() {
        Field run(
            R"({"characters/hero": {"stats": {"move_speed": 90000}}, "items/gem": {"name": "Gem"},
            "hazards/lava": {"name": "Lava", "interval": 0.01, "damage": 10, "player_share": 1},
            "enemies/post": {"contact_damage": 1},
            "things": [[200, {"kind": "pickup", "item": "gem"}], [400, {"kind": "pickup"}],
                       [600, {"kind": "hazard", "hazard": "lava"}],
                       [900, {"kind": "enemy", "enemy": "post"}]]})");
        run.hold({1, 0});
        run.play(1);
        run.hold({});
        run.play(300);
        QCOMPARE(run.count("gem"), 1);
        QCOMPARE(run.gold(), 5);
        QCOMPARE(run.ownHealth(), 89);
    }

    void knockbackSkipsNoArea() {
        Field run(R"({"modes/main": {"combat": {"knockback_decay": 1000000}},
            "enemies/post": {"contact_damage": 1, "knockback": 30000},
            "things": [[-20, {"kind": "enemy", "enemy": "post"}],
                       [200, {"kind": "trigger_area", "action": "give_gold:1"}, 2]]})");
        run.play(10);
        QVERIFY(run.position().x > 1400);
        QCOMPARE(run.gold(), 1);
    }

    void aFastEnemyDoesNotJumpOverThePlayer() {
        for (const std::string enemy :
             {R"("move_speed": 40000)", R"("behavior": {"kind": "charge", "speed": 40000})",
              R"("attack_range": 400, "moves": [{"rush_speed": 40000, "rush_time": 0.2}])"}) {
            Field run(R"({"things": [[250, {"kind": "enemy", "enemy": "post"}]],
                          "enemies/post": {"contact_damage": 1, )" +
                      enemy + "}}");
            run.play(35);
            QCOMPARE(run.ownHealth(), 99);
        }
    }

    void aFastShotAtAnAngleHitsAThinWallToDefend() {
        Field run(
            R"({"modes/main": {"defense": {"walls": true}}, "things": [[300, {"kind": "wall"}, 2]],
            "weapons/bolt": {"name": "Bolt", "damage": 5}})");
        run.world().projectiles.push_back(
            {.position = {1350, 950},
             .velocity = {-9000, 9000},
             .radius = 5,
             .damage = 5,
             .ticksLeft = 1,
             .team = sim::Team::Enemies,
             .owner = {},
             .weapon = run.world().content->find<content::WeaponDef>("bolt")});
        run.play(1);
        QCOMPARE(run.health(sim::rowOf(run.world(), run.world().structures.at(0))), 995);
    }

    void aFastMarcherStopsAtAThinWallToDefend() {
        const Project field = fieldWith(
            R"({"modes/main": {"defense": {"walls": true, "lanes": true}},
            "things": [[300, {"kind": "wall"}, 2], [0, {"kind": "lane"}]],
            "enemies/dummy": {"move_speed": 6000}})");
        Field run(with(field, "levels/field/layers/0/entities/2", R"({"role": {"kind": "lane"},
            "y": 1050, "outline": "line", "points": [{"x": 1550}, {"x": 100}]})"));
        const sim::Row marcher = run.spawn("dummy", {550, 50});
        run.world().actors.identity[marcher].lane = 0;
        run.world().actors.identity[marcher].lanePoint = 1;
        run.play(30);
        PLAYBENCH_NEAR(run.world().actors.x[marcher], 1301, run.world().actors.radius[marcher] + 1);
    }

    void aFastOrbitalSkipsNoEnemy() {
        // It goes a quarter turn in a tick, and the enemy stands between two of those spots.
        Field run(R"({"characters/hero": {"weapons": ["ring"]},
            "weapons/ring": {"name": "Ring", "damage": 5,
                             "attack": {"kind": "orbital", "distance": 200, "turn_rate": 94.2478}}})");
        run.spawn("post", {141, 141});
        run.play(10);
        QCOMPARE(run.damageTo("post"), 5);
    }
};

const Suite<WallsAndStridesTest> wallsAndStridesSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "walls_and_strides_test.moc"
