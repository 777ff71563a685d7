#include "runtime/sim/api/questions/run.h"
#include "runtime/sim/combat/damage.h"
#include "runtime/sim/core/holdings.h"
#include "runtime/sim/rules/levels/floors.h"
#include "runtime/sim/rules/players/profiles.h"
#include "runtime/sim/rules/waves/waves.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

namespace playbench::tests {

namespace {

/// With no critical hits and, unless `isHaunted`, nothing on the floors but bosses.
Project dungeon(bool isHaunted = false) {
    Project project = with(sample("roguelike"), "stats/crit_chance/base", "0");
    if (!isHaunted) {
        project = with(project, "wave_tables/depths/rules/group_size", "0");
        project = with(project, "modes/main/floors/0/guards", "0");
    }
    return project;
}

class Delve : public Run {
public:
    explicit Delve(const Project& project = dungeon(), std::uint64_t seed = 1, int floor = 0)
        : Run(project,
              sim::RunSetup{
                  .seed = seed, .characters = {"delver"}, .floor = floor, .isTrial = true}) {}

    template <class Role>
    Vec2 spotOf() {
        return std::ranges::find_if(
                   world().map.entities,
                   [](const sim::PlacedEntity& one) { return one.as<Role>() != nullptr; })
            ->area.centre();
    }
    void descend() {
        const int floor = world().level.floor;
        placeAt(spotOf<content::ExitDef>());
        for (int tick = 0; tick < 30 && world().level.floor == floor; ++tick) {
            play(1);
        }
    }
    /// The walls, and all that stands between them.
    std::string plan() {
        std::string text;
        for (int index = 0; index < world().place().width * world().place().height; ++index) {
            text += world().map.walls.isSolid(
                        {index % world().place().width, index / world().place().width})
                        ? '#'
                        : '.';
        }
        for (const sim::PlacedEntity& placed : world().map.entities) {
            const auto* role = placed.as<content::EnemyRoleDef>();
            text += std::to_string(placed.entity->x) + std::to_string(placed.entity->y) +
                    std::to_string(role != nullptr ? role->enemy.slot : -1);
        }
        return text;
    }
    /// What a blow of 10 takes from an unhurt or a hurt golem.
    double blow(bool isHurt) {
        const sim::Row golem = spawn("golem", {});
        const double before = health(golem) -= isHurt ? 1 : 0;
        sim::strike(world(), golem, {sim::Cause::Weapon, body(), 10});
        return before - health(golem);
    }
    bool holds(const std::string& synergy) {
        play(1);
        return sim::levelOf(world(), body(),
                            source<content::SynergyDef>(sim::SourceKind::Synergy, synergy)) > 0;
    }
};

class RoguelikeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theSampleHasItsRoomsEnemiesRelicsAndSynergies() {
        const auto all = contentOf(sample("roguelike"));
        QVERIFY(sim::roomsFor(*all, (*all)[all->find<content::GeneratorDef>("halls")]).size() >=
                12);
        QVERIFY(all->all<content::EnemyDef>().size() >= 10);
        QVERIFY(all->all<content::SynergyDef>().size() >= 6);
        const auto& relics = (*all)[all->find<content::LootTableDef>("relics")].entries;
        QVERIFY(relics.size() >= 30);
        std::set<std::string> effects;
        for (const content::EntryDef& relic : relics) {
            QVERIFY(!(*all)[relic.item].description.empty());
            const std::string name = "items/" + all->idOf(relic.item);
            effects.insert(Json::array({valueIn(sample("roguelike"), name + "/triggers"),
                                        valueIn(sample("roguelike"), name + "/modifiers"),
                                        valueIn(sample("roguelike"), name + "/weapon")})
                               .dump());
        }
        QCOMPARE(effects.size(), relics.size());
        const content::GeneratorDef& caves = (*all)[all->find<content::GeneratorDef>("caves")];
        const auto& walker = std::get<content::WalkerDef>(caves.method);
        QCOMPARE(std::tuple(caves.width, caves.height, walker.steps, walker.endChance,
                            walker.splitChance, walker.mostWalkers),
                 std::tuple(50, 50, 500, 0.25, 0.25, 5));
    }

    void theSameSeedGivesTheSameFloorsWhateverHappenedBefore() {
        Delve busy(dungeon(true), 77);
        busy.world().playersAreInvulnerable = true;
        busy.act("give_item:powder_keg; give_item:moth_lantern");
        busy.play(1500);
        busy.descend();
        Delve direct(dungeon(true), 77, 2);
        QCOMPARE(busy.world().level.floor, 2);
        QCOMPARE(busy.plan(), direct.plan());
        QCOMPARE(busy.world().random.drops.position, direct.world().random.drops.position);
        QVERIFY(Delve(dungeon(true), 78, 2).plan() != direct.plan());
    }

    void everyPlayedFloorIsConnectedAndInsideItsBounds() {
        const auto all = contentOf(sample("roguelike"));
        const content::ModeDef& mode = (*all)[all->project().defaultMode];
        for (int round = 0; round < 240; ++round) {
            const content::LevelDef level = sim::makeFloor(*all, mode, round / 6, 1 + round % 6);
            sim::LevelMap stage;
            stage.update(*all, level, "floor", {});
            for (const sim::PlacedEntity& placed : stage.entities) {
                if (placed.as<content::RoomDoorDef>() == nullptr) {
                    QCOMPARE(stage.walls.regionAt(placed.area.centre()), 1);
                }
            }
            for (int x = 0; x < level.width; ++x) {
                QVERIFY(stage.walls.isSolid({x, 0}) && stage.walls.isSolid({x, level.height - 1}));
            }
        }
    }

    void enemiesFindTheirWayOnAGeneratedFloor() {
        for (const int floor : {1, 2}) {
            Delve run(dungeon(), 5, floor);
            for (const sim::Row row : run.enemies()) {
                sim::vanish(run.world(), row);
            }
            run.play(1);
            const Vec2 far = run.spotOf<content::ExitDef>();
            QVERIFY(run.world().map.walls.hides(far, run.position()));
            run.spawn("rat", far - run.position());
            for (int second = 0; second < 60 && run.events(sim::EventKind::Hit).empty(); ++second) {
                run.play(60);
            }
            QVERIFY(run.health(run.body()) < 120);
        }
    }

    void floorsGrowHarderBossesLockTheWayAndTheLastFloorWins() {
        Delve run;
        run.world().playersAreInvulnerable = true;
        double former = 0;
        for (int floor = 1; floor <= 6; ++floor) {
            QCOMPARE(run.world().level.floor, floor);
            const double health = run.health(run.spawn("rat", {}));
            QVERIFY(health > std::exchange(former, health));
            if (const auto bosses = run.enemies(floor == 3 ? "brood_mother" : "well_king");
                floor % 3 == 0) {
                run.descend();
                QCOMPARE(std::pair(run.world().level.floor, run.simulation().outcome()),
                         std::pair(floor, sim::Outcome::Playing));
                run.kill(run.enemies(floor == 3 ? "brood_mother" : "well_king").at(0));
            } else {
                QVERIFY(bosses.empty());
            }
            run.descend();
        }
        QCOMPARE(run.simulation().outcome(), sim::Outcome::Victory);
    }

    void luckIsAnsweredByAShopWithRerollsAndAChoiceInEachChest() {
        Delve run(dungeon(), 3, 2);
        run.world().playersAreInvulnerable = true;
        run.world().players[0].gold = 100;
        run.placeAt(run.spotOf<content::ChestDef>());
        run.play(1, false);
        QCOMPARE(run.offer().options.size(), 3);
        const sim::Source relic = run.offer().options[1].source;
        run.choose(1);
        QCOMPARE(sim::levelOf(run.world(), run.body(), relic), 1);
        run.placeAt(run.spotOf<content::ExitDef>());
        run.play(1, false);
        QCOMPARE(run.offer().kind, sim::OfferKind::Shop);
        run.choose(static_cast<int>(run.offer().options.size()) - 2);
        QCOMPARE(run.offer().rerolls, 1);
    }

    void skillsNeedTheirPrerequisitesAndUnlockWeaponsForTheLoadout() {
        Run run(dungeon(), sim::RunSetup{.characters = {"delver"}, .profiles = {{.bank = 150}}});
        const auto learn = [&](const char* skill) {
            const auto& options = run.offer().options;
            const auto option = std::ranges::find(
                options, run.source<content::SkillDef>(sim::SourceKind::Skill, skill),
                &sim::Option::source);
            return bool(
                run.simulation().apply(sim::Choose{0, static_cast<int>(option - options.begin())}));
        };
        QVERIFY(!learn("pyromancy"));
        QVERIFY(learn("edge") && learn("pyromancy"));
        QVERIFY(!learn("endurance"));
        run.leave();
        QCOMPARE(run.offer().kind, sim::OfferKind::Loadout);
        QVERIFY(!run.simulation().apply(sim::Choose{0, 4}));
        run.choose(3);
        QCOMPARE(
            sim::levelOf(run.world(), run.body(),
                         run.source<content::WeaponDef>(sim::SourceKind::Weapon, "ember_staff")),
            1);
        QCOMPARE(sim::profileOf(run.world(), 0, {}),
                 (sim::Profile{.bank = 10,
                               .skills = {{"edge", 1}, {"pyromancy", 1}},
                               .unlocked = {"ember_staff"}}));
    }

    void theRunIsDiscardedAndTheMetaStateKept() {
        const sim::Profile before = {.bank = 7,
                                     .runs = 3,
                                     .skills = {{"endurance", 2}, {"removed", 1}},
                                     .unlocked = {"storm_rod"}};
        Run run(dungeon(), sim::RunSetup{.characters = {"delver"}, .profiles = {before}});
        run.leave();
        run.choose(0);
        QCOMPARE(run.health(run.body()), 120 + 2 * 8);
        run.act("give_item:ox_heart; give_gold:40; self.damage:1000");
        run.play(1);
        sim::Profile expected = before;
        expected.bank += 15 + 40 / 4;
        ++expected.runs;
        QCOMPARE(sim::settledProfileOf(run.world(), 0, before), expected);
    }

    void relicsHookIntoPickupDamageAndKills() {
        Delve run;
        run.health(run.body()) = 50;
        run.act("give_item:vampirism");
        run.kill(run.spawn("rat", {}));
        QCOMPARE(run.health(run.body()), 55);
        const int gold = run.player().gold;
        run.act("give_item:lodestone");
        QCOMPARE(run.player().gold, gold + 30);
        QCOMPARE(run.blow(false), 10);
        run.act("give_item:ambush_cloak");
        QCOMPARE(run.blow(false), 18);
        QCOMPARE(run.blow(true), 10);
        run.health(run.body()) = 10;
        run.act("give_item:last_stand");
        PLAYBENCH_NEAR(run.blow(false), 10 * 1.8 * 1.6, 1e-9);
    }

    void aSynergyHoldsOnlyWhileItsTagsAreHeld() {
        Delve run;
        run.act("give_item:pale_wisp; give_item:moth_lantern");
        QVERIFY(!run.holds("menagerie"));
        run.act("give_item:bottled_imp");
        QVERIFY(run.holds("menagerie"));
        QCOMPARE(run.stat(run.body(), "extra_projectiles"), 1);
        QVERIFY(!run.holds("meteor"));
        run.act("give_item:tinderbox; take_item:pale_wisp");
        QVERIFY(run.holds("meteor") && !run.holds("menagerie"));
        QCOMPARE(run.stat(run.body(), "extra_projectiles"), 0);
        Delve off(with(dungeon(), "modes/main/synergies", "false"));
        off.act("give_item:pale_wisp; give_item:moth_lantern; give_item:bottled_imp");
        QVERIFY(!off.holds("menagerie"));
    }

    void theDirectorBuildsUpPeaksAndRestsAndEasesForAHurtPlayer() {
        Project project = with(
            dungeon(), "wave_tables/depths/rules",
            R"({"group_size": 1, "spawn_interval": 0.5, "duration": 600, "max_alive": 999, "members": [{"enemy": "golem"}]})");
        project = with(project, "enemies/golem/detection_range", "1");
        const auto spawnsIn = [](Delve& run, int seconds) {
            const std::int64_t before = run.world().wave.spawned;
            run.play(seconds * 60);
            return static_cast<double>(run.world().wave.spawned - before);
        };
        Delve calm(project);
        const double early = spawnsIn(calm, 12);
        QVERIFY(spawnsIn(calm, 13) > 1.5 * early);
        PLAYBENCH_NEAR(spawnsIn(calm, 10), 20 * 2, 1);
        PLAYBENCH_NEAR(spawnsIn(calm, 12), 24 * 0.25, 1);
        QCOMPARE(calm.world().director.phase, sim::DirectorPhase::BuildUp);

        Delve weak(project);
        weak.health(weak.body()) = 60;
        weak.play(25 * 60);
        PLAYBENCH_NEAR(spawnsIn(weak, 10), 20 * 2 * 0.7, 1.5);

        Delve struck(project);
        struck.act("self.damage:60");
        struck.play(15 * 60);
        QCOMPARE(struck.world().director.phase, sim::DirectorPhase::Rest);
        struck.play(3 * 60);
        QCOMPARE(struck.world().director.phase, sim::DirectorPhase::BuildUp);
    }

    void aFloorWithWavesToOutliveOpensAfterThemAndItsStartRoomCanHoldAWall() {
        Project project = withFile(
            dungeon(), "levels/post",
            R"({"name": "Post", "width": 7, "height": 5, "layers": [{"kind": "entities", "entities": [{"role": {"kind": "wall", "health": 100}, "x": 50, "y": 50, "width": 250, "height": 20}]}]})");
        project = with(with(project, "generators/caves/start_room", R"("post")"),
                       "modes/main/defense/walls", "true");
        project = with(with(project, "modes/main/floors/0/waves_to_outlive", "2"),
                       "wave_tables/depths/rules/duration", "5");
        Delve run(project);
        run.placeAt(run.spotOf<content::ExitDef>());
        run.spawn("rat", run.spotOf<content::WallDef>() + Vec2{100, 60} - run.position());
        run.play(599);
        QVERIFY(!sim::isWayDownOpen(run.world()));
        const auto bites = run.events(sim::EventKind::Hit);
        QCOMPARE(bites.at(1).first - bites.at(0).first, 72);
        run.play(25);
        QCOMPARE(run.world().level.floor, 2);
        QVERIFY(run.world().structures.empty());
    }

    void theWaveReachedStopsAtTheFloorsLast() {
        Delve run(with(with(dungeon(), "modes/main/floors/0/waves_to_outlive", "2"),
                       "wave_tables/depths/rules/duration", "5"));
        QCOMPARE(sim::waveReached(run.world()), 1);
        run.play(700);
        QVERIFY(sim::isWayDownOpen(run.world()));
        QCOMPARE(sim::waveReached(run.world()), 2);
    }

    void anEditThatTakesThePresentFloorAwayIsRefused() {
        Delve run(dungeon(), 1, 2);
        const auto mode = std::make_shared<const Json>(
            Json::parse(R"({"name": "Short", "floors": [{"generator": "caves"}]})"));
        PLAYBENCH_CONTAINS(
            failureOf(run.simulation().apply(sim::EditContent{{{"modes", "main", mode}}})),
            "Restart");
        run.play(10);
        QCOMPARE(run.world().level.floor, 2);
    }
};

const Suite<RoguelikeTest> roguelikeSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "roguelike_test.moc"
