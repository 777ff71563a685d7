#include "runtime/forecast/enemies.h"
#include "runtime/forecast/status.h"
#include "runtime/sim/combat/statuses.h"
#include "runtime/sim/core/stats.h"
#include "runtime/sim/rules/waves/spawning.h"
#include "tests/runtime/forecast/random_games.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

constexpr float orbitOfTests = 70;

Json randomWeapon(ContentDice& dice, const std::string& kind) {
    Json attack = {{"kind", kind}};
    if (kind == "projectile") {
        attack.update({{"count", dice.from(1, 4)},
                       {"spread", dice.oneOf({0, 0.15, 1})},
                       {"pierce", dice.from(0, 3)},
                       {"hit_again", dice.oneOf({0, 0.05})},
                       {"speed", dice.oneOf({150, 600})},
                       {"draw_time", dice.oneOf({0, 0.3})},
                       {"splash_radius", dice.oneOf({0, 90})},
                       {"aim", dice.oneOf({"nearest", "aimed"})}});
    } else if (kind == "orbital") {
        attack.update({{"count", dice.from(1, 4)}, {"distance", orbitOfTests}});
    } else if (kind == "strike") {
        attack["count"] = dice.from(1, 7);
    } else if (kind == "nova" && dice.chance(0.5)) {
        attack["leaves"] = "embers";
    }
    const Json trigger = dice.oneOf({{{"on", "hit"}, {"action", "apply_status:burn"}},
                                     {{"on", "hit"}, {"chance", 0.3}, {"action", "damage:8"}},
                                     {{"on", "deal"}, {"action", "set_damage:amount + 5"}},
                                     {{"on", "kill"}, {"action", "heal:1"}}});
    return {{"name", "Weapon"},
            {"damage", dice.from(8, 20)},
            {"cooldown", dice.oneOf({0.2, 0.5, 1})},
            {"manual", kind != "orbital" && dice.chance(0.3)},
            {"knockback", 0},
            {"attack", attack},
            {"triggers", Json::array({trigger})}};
}

/// The hero has one weapon of this kind, and the ogre stands still.
content::ContentPtr randomDuel(int seed, const std::string& kind) {
    ContentDice dice(seed);
    const Json habit = dice.oneOf({{{"on", "interval"}, {"every", 1}, {"action", "heal:2"}},
                                   {{"on", "gain"}, {"action", "self.apply_status:hide"}},
                                   {{"on", "death"}, {"action", "spawn:imp(count=2)"}},
                                   {{"on", "hurt"}, {"action", "heal:1"}}});
    // Minions appear around the ogre, where only these reach them without a step being taken.
    const bool isFair = habit["on"] != "death" || kind == "strike" || kind == "nova";
    return contentOf(smallGame(
        {{"weapons/arm", randomWeapon(dice, kind)},
         {"stats/armor", {{"name", "Armor"}}},
         {"hazards/embers", {{"name", "Embers"}, {"radius", 150}, {"damage", 4}, {"duration", 2}}},
         {"status_effects/burn",
          {{"name", "Burn"},
           {"triggers",
            {{{"on", "interval"}, {"every", 0.5}, {"action", "self.damage:3 * level"}}}}}},
         {"status_effects/hide",
          {{"name", "Hide"}, {"modifiers", {{{"stat", "armor"}, {"value", 3}}}}}},
         {"enemies/imp", strawEnemy({{"max_health", 60}})},
         {"enemies/ogre",
          strawEnemy({{"max_health", std::to_string(dice.from(50, 300)) + " + 10 * wave"},
                      {"radius", 20},
                      {"stats", {{"armor", dice.from(0, 3)}}},
                      {"triggers", isFair ? Json::array({habit}) : Json::array()}})},
         {"characters/hero",
          {{"weapons", Json::array({"arm"})},
           {"stats",
            {{"crit_chance", dice.oneOf({0, 0, 0.3})},
             {"attack_speed", dice.oneOf({1, 1.6})},
             {"extra_projectiles", dice.from(0, 1)}}}}},
         {"modes/main",
          {{"player", {{"hurt_radius", 10}}},
           {"combat",
            {{"order", dice.oneOf({"enemies_first", "players_first"})},
             {"damage_taken",
              dice.oneOf({"max(1, amount - armor)", "amount * 10 / (10 + armor)"})}}}}}}));
}

sim::Row spawnBesideHero(sim::Simulation& run, const std::string& enemy, float distance,
                         const std::string& elite = {}) {
    sim::World& world = sim::worldOf(run);
    return sim::spawnEnemy(world, {world.content->find<content::EnemyDef>(enemy),
                                   world.level.start + Vec2{distance, 0},
                                   world.content->find<content::EliteDef>(elite)});
}

double secondsToClear(const content::ContentPtr& all, int seed, float distance, int wave = 1) {
    auto run = heroRun(all, seed);
    sim::worldOf(run).wave.number = wave;
    spawnBesideHero(run, "ogre", distance);
    must(run.apply(sim::Cheat{sim::Cheat::Kind::Invulnerable, "", 1}));
    const sim::Input input = {.aim = sim::Stick::of({1, 0}), .attack = true};
    while (sim::worldOf(run).livingEnemies > 0 && run.tick() < 60'000) {
        run.step({&input, 1});
    }
    return secondsFor(run.tick());
}

forecast::Derived timeToKillOgre(const content::ContentPtr& all, int wave = 1) {
    auto sandbox = sandboxOf(all);
    return forecast::timeToKill(sandbox, {all->find<content::EnemyDef>("ogre"), wave});
}

/// A strike of 10 a second against an ogre with 200 health, unless `changes` say otherwise.
content::ContentPtr plainDuel(const Json& changes) {
    Json records = {{"weapons/zap",
                     {{"name", "Zap"},
                      {"damage", 10},
                      {"cooldown", 1},
                      {"knockback", 0},
                      {"attack", {{"kind", "strike"}}}}},
                    {"characters/hero", {{"weapons", Json::array({"zap"})}}},
                    {"enemies/imp", strawEnemy({{"max_health", 50}})},
                    {"enemies/ogre", strawEnemy({{"max_health", 200}})}};
    records.merge_patch(changes);
    return contentOf(smallGame(records));
}

Json ogreThat(const char* event, const char* action) {
    return {{"enemies/ogre", {{"triggers", {{{"on", event}, {"action", action}}}}}}};
}

content::ContentPtr randomStatus(int seed) {
    ContentDice dice(seed);
    const Json pulse = {
        {"on", "interval"},
        {"every", dice.oneOf({0.25, 1})},
        {"action", dice.oneOf({"self.damage:2 * level", "self.damage:0.01 * max_health",
                               "self.damage:0.1 * health", "self.stun:0.1; self.damage:4"})}};
    const Json slow = {
        {"stat", "move_speed"}, {"operation", "percent"}, {"value", -dice.from(0, 5) / 10.0}};
    const Json aura = {{"on", "interval"}, {"action", "heal:1"}};
    return contentOf(smallGame(
        {{"status_effects/hex",
          {{"name", "Hex"},
           {"duration", dice.from(1, 4)},
           {"duration_per_stack", dice.oneOf({0, 0.5})},
           {"max_stacks", 4},
           {"at_cap", dice.oneOf({"", "self.damage:30; self.stun:2", "self.apply_status:rot"})},
           {"modifiers", Json::array({slow})},
           {"triggers", Json::array({pulse})}}},
         {"status_effects/rot",
          {{"name", "Rot"}, {"triggers", {{{"on", "interval"}, {"action", "self.damage:9"}}}}}},
         {"characters/hero", {{"triggers", Json::array({aura})}}},
         {"modes/main",
          {{"combat", {{"damage_taken", dice.oneOf({"amount", "max(1, amount - 1)"})}}}}},
         {"enemies/ogre", strawEnemy({{"max_health", dice.oneOf({25, 900})},
                                      {"move_speed", 50},
                                      {"speed_variation", 0}})}}));
}

class FightForecastTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void timeToKillIsThatOfPlayForEveryKindOfWeapon() {
        int seed = 0;
        for (const std::string kind : {"projectile", "orbital", "nova", "swing", "strike"}) {
            for (int round = 0; round < 10; ++round) {
                const auto all = randomDuel(++seed, kind);
                PlayedMean mean;
                for (int play = 0; play < 12; ++play) {
                    mean.add(secondsToClear(all, play, kind == "orbital" ? orbitOfTests : 30, 4));
                }
                const forecast::Derived time = timeToKillOgre(all, 4);
                const std::string fault = mean.disagreementWith(time.value, 0.05);
                QVERIFY2(fault.empty(),
                         (std::to_string(seed) + ": " + fault + "\n" + time.working).c_str());
                QCOMPARE(time.bound, forecast::Bound::None);
            }
        }
    }

    void aStrikesCountAndAllMinionsCount() {
        // The first blow lands at once, so twenty take nineteen seconds.
        PLAYBENCH_NEAR(timeToKillOgre(plainDuel(Json::object())).value, 19, 0.05);
        PLAYBENCH_NEAR(
            timeToKillOgre(plainDuel({{"weapons/zap", {{"attack", {{"count", 5}}}}}})).value, 3,
            0.05);
        PLAYBENCH_NEAR(timeToKillOgre(plainDuel(ogreThat("death", "spawn:imp(count=2)"))).value, 29,
                       0.05);
        const auto helped =
            plainDuel({{"defenders/wisp", {{"name", "Wisp"}, {"weapons", Json::array({"zap"})}}},
                       {"characters/hero", {{"defenders", Json::array({"wisp"})}}}});
        PLAYBENCH_NEAR(timeToKillOgre(helped).value, 9, 0.05);
        PLAYBENCH_NEAR(timeToKillOgre(helped).value, secondsToClear(helped, 1, 60), 0.05);
    }

    void aFightWithoutAnEndGivesNoTime() {
        for (const auto& [event, action] : {std::pair{"interval", "heal"},
                                            {"interval", "spawn:imp(count=1000)"},
                                            {"death", "spawn:ogre(count=2)"}}) {
            QCOMPARE(timeToKillOgre(plainDuel(ogreThat(event, action))).bound,
                     forecast::Bound::AtLeast);
        }
        QVERIFY(std::isinf(timeToKillOgre(plainDuel(ogreThat("interval", "vanish"))).value));
        QVERIFY(std::isinf(
            timeToKillOgre(plainDuel({{"characters/hero", {{"weapons", Json::array()}}}})).value));
    }

    void aWinOrALevelUpDoesNotStopTheFight() {
        const Json gifts = {{"on", "interval"}, {"action", "give_xp:5"}};
        const auto all = plainDuel({{"upgrades/might", {{"name", "Might"}}},
                                    {"modes/main",
                                     {{"win_condition", "time > 1"},
                                      {"level_ups", {{"xp_needed", 1}}},
                                      {"triggers", Json::array({gifts})}}}});
        PLAYBENCH_NEAR(timeToKillOgre(all).value, 19, 0.05);
    }

    void everyCharacterOfEverySampleCanKill() {
        for (const char* id : {"survivors", "rpg", "arena", "siege", "roguelike", "crossover"}) {
            const auto all = contentOf(sample(id));
            for (const auto character : all->all<content::CharacterDef>()) {
                auto sandbox =
                    must(sim::Sandbox::open(all, {.characters = {all->idOf(character)}}));
                for (const auto enemy : all->all<content::EnemyDef>()) {
                    const forecast::Derived time = forecast::timeToKill(sandbox, {enemy});
                    QVERIFY2(time.value > 0 && std::isfinite(time.value),
                             (all->idOf(character) + ": " + time.working).c_str());
                }
            }
        }
    }

    void anEnemysStatsAreThoseOfOneInPlay() {
        using content::EngineStat;
        for (int seed = 1; seed <= 15; ++seed) {
            ContentDice dice(seed);
            const auto modifiers = [&] {
                Json list = Json::array();
                for (const char* stat :
                     {"max_health", "move_speed", "scale", "contact_damage", "xp_value"}) {
                    list.push_back({{"stat", stat},
                                    {"operation", dice.oneOf({"flat", "percent", "multiply"})},
                                    {"value", dice.oneOf({0.5, 2, 3})}});
                }
                return list;
            };
            Json records = ogreThat("gain", "self.apply_status:rage");
            records.merge_patch(
                {{"enemies/ogre",
                  {{"move_speed", "40 + wave"},
                   {"speed_variation", 0},
                   {"xp_value", "wave"},
                   {"contact_damage", 5},
                   {"modifiers", modifiers()}}},
                 {"elites/big", {{"name", "Big"}, {"modifiers", modifiers()}}},
                 {"status_effects/rage", {{"name", "Rage"}, {"modifiers", modifiers()}}},
                 {"characters/hero", {{"weapons", Json::array()}}},
                 {"modes/main",
                  {{"combat", {{"enemy_health", "wave"}, {"enemy_damage", "1 + wave / 2"}}}}}});
            const auto all = plainDuel(records);
            const std::string elite = dice.chance(0.5) ? "big" : "";
            const sim::EnemyVariant variant = {all->find<content::EnemyDef>("ogre"),
                                               dice.from(1, 30),
                                               all->find<content::EliteDef>(elite)};
            auto run = heroRun(all);
            sim::worldOf(run).wave.number = variant.wave;
            const sim::Row row = spawnBesideHero(run, "ogre", 900, elite);
            run.step();
            auto sandbox = sandboxOf(all);
            QCOMPARE(forecast::enemyStat(sandbox, variant, EngineStat::MaxHealth).value,
                     sim::worldOf(run).actors.maxHealth[row]);
            PLAYBENCH_NEAR(forecast::enemyStat(sandbox, variant, EngineStat::MoveSpeed).value,
                           sim::worldOf(run).actors.speed[row], 1e-3);
            for (const EngineStat stat :
                 {EngineStat::Scale, EngineStat::ContactDamage, EngineStat::XpValue}) {
                QCOMPARE(sandbox.measureStat(variant, stat),
                         sim::statOf(sim::worldOf(run), row, stat));
            }
        }
    }

    void aStatusHasTheTimelineThatItDoesInPlay() {
        for (int seed = 1; seed <= 25; ++seed) {
            const auto all = randomStatus(seed);
            const auto status = all->find<content::StatusEffectDef>("hex");
            for (int stacks = 1; stacks <= 4; ++stacks) {
                const auto timeline =
                    must(forecast::statusTimeline(all, {.characters = {"hero"}}, status, stacks,
                                                  all->find<content::EnemyDef>("ogre")));
                auto run = heroRun(all);
                sim::World& world = sim::worldOf(run);
                const sim::Row row = spawnBesideHero(run, "ogre", 900);
                for (int stack = 0; stack < stacks; ++stack) {
                    sim::applyStatus(world, row, status, sim::rowOf(world, world.players[0].body));
                }
                const double share = world.actors.speed[row] / 50;
                must(run.apply(sim::Cheat{sim::Cheat::Kind::Invulnerable, "", 1}));
                double damage = 0;
                int stunned = 0;
                sim::EventReader events;
                for (std::size_t tick = 0;; ++tick) {
                    for (const sim::Event& event : events.read(run)) {
                        damage += event.kind == sim::EventKind::Hit ? event.amount : 0;
                    }
                    PLAYBENCH_NEAR(timeline.damage[std::min(tick, timeline.damage.size() - 1)],
                                   damage, 1e-6);
                    if (world.livingEnemies == 0 || tick == 600) {
                        break;
                    }
                    stunned += world.tick + 1 < sim::kitOf(world, row).stunnedUntil ? 1 : 0;
                    run.step();
                }
                QCOMPARE(timeline.deathSecond.value_or(10), secondsFor(world.tick));
                if (!timeline.deathSecond) {
                    PLAYBENCH_NEAR(timeline.speedShare, share, 1e-6);
                    PLAYBENCH_NEAR(timeline.stunSeconds, secondsFor(stunned), 1e-6);
                }
            }
        }
    }
};

const Suite<FightForecastTest> fightForecastSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "fight_forecast_test.moc"
