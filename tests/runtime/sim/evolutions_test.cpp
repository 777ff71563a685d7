#include "runtime/sim/combat/weapons/weapons.h"
#include "runtime/sim/core/holdings.h"
#include "runtime/sim/rules/items/shop.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

int weaponLevel(Run& run, const std::string& id) {
    return sim::levelOf(run.world(), run.body(),
                        run.source<content::WeaponDef>(sim::SourceKind::Weapon, id));
}

Project delivering(const char* delivery) {
    return with(stillSurvivors(), "modes/main/evolutions/delivery", Json(delivery).dump());
}

/// With bosses that stand still and do nothing.
Project armedWith(const char* weapon) {
    return withFile(
        with(stillSurvivors(), "characters/sentinel/weapons/0", Json(weapon).dump()),
        "enemies/boss",
        R"({"name": "Target", "max_health": 580, "move_speed": 0, "knockback_resistance": 1})");
}

class EvolutionsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachRecipeIsOfferedAtCatalystLevelThreeAndReplacesTheWeapon() {
        for (const auto& [character, weapon, catalyst, result] :
             std::vector<std::array<std::string, 4>>{
                 {"sentinel", "projectile", "multi_shot", "piercing_barrage"},
                 {"warden", "orbital", "armor", "radiant_barrier"},
                 {"arcanist", "nova", "might", "supernova"}}) {
            Run run(stillSurvivors(), character);
            run.upgrade(catalyst, 2);
            run.play(1, false);
            QVERIFY(run.world().offers.empty());
            run.upgrade(catalyst);
            run.play(1, false);
            run.choose(0);
            QCOMPARE(weaponLevel(run, weapon), 0);
            QCOMPARE(weaponLevel(run, result), 1);
        }
    }

    void aRecipeThatWasDeclinedIsNotOfferedAgain() {
        Run run(stillSurvivors(), "arcanist");
        run.upgrade("might", 3);
        run.play(1, false);
        run.choose(1);
        run.upgrade("haste");
        run.play(1, false);
        QVERIFY(run.world().offers.empty());
        QCOMPARE(weaponLevel(run, "nova"), 1);
    }

    void aPurchaseCanSetOneOffAndTheShopIsStillThere() {
        Run run(with(stillSurvivors(), "shops/main/items", R"(["nova_shard"])"));
        run.upgrade("might", 3);
        run.world().players[0].gold = 100;
        sim::openShop(run.world(), *run.world().rules().shop);
        run.choose(0);
        QCOMPARE(run.world().offers.at(0).kind, sim::OfferKind::Evolution);
        run.choose(0);
        run.choose(1);
        run.choose(0);
        QCOMPARE(weaponLevel(run, "supernova"), 2);
        QCOMPARE(weaponLevel(run, "nova"), 0);
    }

    void aModeCanEvolveAtOnce() {
        Run run(delivering("at_once"), "arcanist");
        run.upgrade("might", 3);
        run.play(1, false);
        QCOMPARE(weaponLevel(run, "supernova"), 1);
    }

    void aModeCanEvolveFromAChestWhichOtherwiseHoldsGold() {
        Run run(with(with(delivering("chest"), "enemies/walker/chest_chance", "1"),
                     "enemies/walker/gold_chance", "0"),
                "arcanist");
        run.upgrade("might", 3);
        run.play(5, false);
        QCOMPARE(weaponLevel(run, "supernova"), 0);
        for (const int gold : {0, 25}) {
            run.kill(run.spawn("walker", {100, 0}));
            run.play(60);
            QCOMPARE(weaponLevel(run, "supernova"), 1);
            QCOMPARE(run.player().gold, gold);
        }
    }

    void aSecondWeaponAtItsLevelCanBeTheCatalystAndIsUsedUp() {
        Run run(with(delivering("at_once"), "evolutions/supernova/catalyst",
                     R"({"kind": "weapon", "weapon": "orbital", "level": 2})"),
                "arcanist");
        for (const int evolved : {0, 1}) {
            sim::gain(run.world(), run.body(),
                      run.source<content::WeaponDef>(sim::SourceKind::Weapon, "orbital"));
            run.play(1);
            QCOMPARE(weaponLevel(run, "supernova"), evolved);
        }
        QCOMPARE(weaponLevel(run, "orbital"), 0);
    }

    void piercingBarragePiercesFourAndIsFaster() {
        Run run(armedWith("piercing_barrage"), "sentinel");
        for (int index = 0; index < 7; ++index) {
            run.spawn("boss", {100 + 50.0F * static_cast<float>(index), 0});
        }
        run.play(1);
        const auto& base = std::get<content::ProjectileDef>(
            run.world()[run.world().content->find<content::WeaponDef>("projectile")].attack);
        QVERIFY(length(run.world().projectiles.at(0).velocity) > base.speed(script::Bindings()));
        run.play(50);
        QCOMPARE(std::ranges::count_if(run.enemies(),
                                       [&](sim::Row row) { return run.health(row) < 580; }),
                 5);
    }

    void radiantBarrierHasFourLargeOrbitalsThatPulse() {
        Run run(armedWith("radiant_barrier"), "sentinel");
        const auto orbit = [&] {
            const sim::Wielded wielded(run.world(), run.body(),
                                       sim::findKit(run.world(), run.body())->holdings.at(0));
            return sim::orbitOf(run.world(), wielded,
                                std::get<content::OrbitalDef>(run.world()[wielded.weapon].attack));
        };
        const sim::Orbit first = orbit();
        run.play(12);
        QCOMPARE(first.count, 4);
        QVERIFY(first.bodyRadius > 20 && orbit().bodyRadius > first.bodyRadius * 1.2F);
    }

    void supernovaIsWiderAndLeavesGroundThatBurnsTwiceASecond() {
        Run run(armedWith("supernova"), "sentinel");
        run.spawn("boss", {100, 0});
        run.play(70);
        QVERIFY(run.events(sim::EventKind::Burst).at(0).second.amount > 120);
        const auto hits = run.events(sim::EventKind::Hit);
        QCOMPARE(hits.at(2).first - hits.at(1).first, 30);
        QCOMPARE(run.health(run.body()), 100.0);
    }
};

const Suite<EvolutionsTest> evolutionsSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "evolutions_test.moc"
