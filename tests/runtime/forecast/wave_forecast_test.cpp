#include "runtime/base/wording.h"
#include "runtime/forecast/director.h"
#include "runtime/forecast/waves.h"
#include "runtime/sim/api/wave_table.h"
#include "runtime/sim/combat/damage.h"
#include "runtime/sim/core/stats.h"
#include "runtime/sim/rules/waves/waves.h"
#include "tests/runtime/forecast/random_games.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

constexpr int wavesInARandomTable = 8;

Json randomRow(ContentDice& dice) {
    return {{"enemy_weights", {{"rat", dice.oneOf({1, 1, 1, 3, 0})}}},
            {"spawn_interval", dice.oneOf({0.001, 0.05, 0.3, 1, 2.25, 30})},
            {"group_size", dice.oneOf({0, 1, 3, 7, 40})},
            {"max_alive", dice.oneOf({1, 5, 22, 60})},
            {"min_alive", dice.oneOf({0, 0, 4, 30, 100})},
            {"total", dice.oneOf({0, 0, 2, 25, 90})},
            {"bosses",
             dice.oneOf({Json::array(), Json::array({"king"}), Json::array({"king", "rat"})})},
            {"duration", dice.oneOf({0.01, 2, 4.5, 9})}};
}

Json randomDirector(ContentDice& dice) {
    return {{"enabled", true},
            {"build_up_time", dice.oneOf({0, 1, 3})},
            {"peak_time", dice.oneOf({0, 0.5, 2})},
            {"rest_time", dice.oneOf({0, 1, 4})},
            {"peak_rate", dice.oneOf({0.5, 2, 5})},
            {"rest_rate", dice.oneOf({0.1, 0.25, 1})},
            {"stress_decay", dice.oneOf({0.02, 0.5})}};
}

/// Rows and then rules or repeats, in an endless mode with any way of ending a wave.
content::ContentPtr randomSchedule(int seed, bool hasDirector = false) {
    ContentDice dice(seed);
    Json table = {{"waves", Json::array()}};
    for (int row = 0; row < wavesInARandomTable - 2; ++row) {
        table["waves"].push_back(randomRow(dice));
    }
    if (dice.chance(0.5)) {
        table["rules"] = {{"last_wave", wavesInARandomTable - 1},
                          {"spawn_interval", "4 / wave"},
                          {"group_size", "wave - 4"},
                          {"max_alive", "3 * wave"},
                          {"total", dice.oneOf({0, "2 * wave"})},
                          {"duration", "wave"},
                          {"members", {{{"enemy", "rat"}}}},
                          {"boss_rules", {{{"enemy", "king"}, {"from_wave", 8}}}}};
    }
    Json mode = {{"wave_table", "main"},
                 {"defense", {{"lanes", dice.chance(0.3)}}},
                 {"waves",
                  {{"endless", true},
                   {"ends", dice.oneOf({"on_timer", "when_cleared"})},
                   {"boss_delay", dice.oneOf({0, 1, 3})}}}};
    if (hasDirector) {
        mode["director"] = randomDirector(dice);
    }
    return contentOf(smallGame({{"enemies/rat", strawEnemy()},
                                {"enemies/king", strawEnemy()},
                                {"wave_tables/main", table},
                                {"modes/main", mode}}));
}

/// Enemies with elites, loot and minions, under a mode with scripts of its own.
content::ContentPtr randomRewards(int seed) {
    ContentDice dice(seed);
    const auto enemy = [&](const Json& triggers) {
        return strawEnemy({{"max_health", std::to_string(dice.from(5, 60)) + " + 3 * wave"},
                           {"xp_value", dice.from(0, 6)},
                           {"gold_chance", dice.oneOf({0, 0.4, 1})},
                           {"gold_min", 1},
                           {"gold_max", dice.from(1, 9)},
                           {"triggers", triggers}});
    };
    const auto trigger = [&](const char* event, const std::vector<Json>& actions) {
        return Json{
            {"on", event}, {"chance", dice.oneOf({1, 1, 0.3})}, {"action", dice.oneOf(actions)}};
    };
    const std::vector<Json> spawns = {"spawn:imp(count=2, health=0.5)", "spawn:imp(up_to=4)"};
    Json records = {
        {"enemies/imp", enemy(Json::array())},
        {"enemies/rat",
         enemy(Json::array({trigger("death", {"other.give_gold:7", "other.give_xp:3"})}))},
        {"enemies/ooze",
         enemy(Json::array({trigger(dice.chance(0.5) ? "death" : "gain", spawns)}))},
        {"enemies/king", enemy(Json::array())},
        {"items/bone", {{"name", "Bone"}, {"sell_price", 3}}},
        {"loot_tables/bones",
         {{"name", "Bones"}, {"gold_max", 12}, {"xp", 4}, {"entries", {{{"item", "bone"}}}}}},
        {"elites/big",
         {{"name", "Big"},
          {"weight", dice.from(1, 4)},
          {"modifiers", {{{"stat", "max_health"}, {"operation", "multiply"}, {"value", 3}}}}}},
        {"elites/split",
         {{"name", "Split"}, {"triggers", Json::array({trigger("death", spawns)})}}},
        {"characters/hero", {{"stats", {{"xp_gain", dice.oneOf({1, 1.5})}}}}}};
    records["enemies/rat"]["loot"] = "bones";
    records["enemies/king"]["phases"] = {{{"health", 0.5}, {"action", "spawn:ooze(count=3)"}}};
    const Json row = {{"enemy_weights", {{"rat", dice.from(1, 5)}, {"ooze", dice.from(0, 3)}}},
                      {"spawn_interval", 0.5},
                      {"group_size", dice.from(1, 5)},
                      {"min_alive", dice.oneOf({0, 8})},
                      {"max_alive", 500},
                      {"elite_chance", dice.oneOf({0, 0.2, 1})},
                      {"bosses", Json::array({"king"})},
                      {"duration", 4.2}};
    records["wave_tables/main"] = {{"waves", Json(3, row)}};
    records["modes/main"] = {
        {"wave_table", "main"},
        {"waves", {{"boss_delay", dice.oneOf({0, 2})}}},
        {"combat", {{"enemy_health", dice.oneOf({1, "1 + wave / 4"})}}},
        {"pickups", {{"xp_orbs", dice.chance(0.5)}, {"gold_orbs", dice.chance(0.5)}}},
        {"triggers",
         {trigger("kill", {"give_gold:1", "give_xp:2"}),
          trigger("wave_start", {"spawn:rat(count=wave)", "give_xp:20"}),
          trigger("wave_end", {"give_gold:10 * wave"}),
          {{"on", "interval"},
           {"every", 0.8},
           {"action", dice.oneOf({"spawn:imp", "give_gold:5"})}}}}};
    return contentOf(smallGame(records));
}

forecast::WaveForecast forecastOfWave(sim::Sandbox& sandbox, int number) {
    return forecast::forecastWave(
        sandbox, sim::waveAt(sim::tableOf(sandbox.content(), sandbox.rules()), number), number);
}

/// Plays the present wave's combat, with `afterTick` between ticks. Returns its own spawns.
int playCombat(sim::Simulation& run, const std::function<void(sim::World&)>& afterTick,
               int mostTicks = 200'000) {
    sim::World& world = sim::worldOf(run);
    while (world.wave.phase == sim::WavePhase::Combat && world.tick < mostTicks) {
        run.step();
        afterTick(world);
    }
    return world.wave.came;
}

/// What came in one wave in which everything was killed at once.
struct WaveTotals {
    double health = 0;
    double xp = 0;
    double gold = 0;
    double elites = 0;
    double minions = 0;
};

WaveTotals playedTotals(const content::ContentPtr& all, int seed, int wave) {
    auto run = heroRun(all, seed, wave);
    WaveTotals totals;
    const auto sweep = [&](sim::World& world) {
        slayEverything(world);
        for (sim::Row row = 0; row < world.actors.size(); ++row) {
            totals.health += world.actors.identity[row].enemy ? world.actors.maxHealth[row] : 0;
            totals.elites += world.actors.identity[row].elite ? 1 : 0;
        }
        sim::removeDeadEnemies(world);
    };
    sweep(sim::worldOf(run));
    const int own = playCombat(run, sweep);
    const sim::World& world = sim::worldOf(run);
    const double gain =
        sim::statOf(world, sim::rowOf(world, world.players[0].body), content::EngineStat::XpGain);
    totals.minions = static_cast<double>(world.wave.spawned) - own - 1;
    totals.xp = world.players[0].xp;
    totals.gold = world.players[0].gold;
    for (const sim::Pickup& pickup : world.pickups) {
        totals.xp += pickup.kind == sim::PickupKind::Xp ? pickup.amount * gain : 0;
        totals.gold += pickup.kind == sim::PickupKind::Gold ? pickup.amount : 0;
    }
    return totals;
}

content::ContentPtr oneWaveGame(const Json& row, const Json& records = Json::object()) {
    Json all = {{"enemies/rat", strawEnemy()},
                {"modes/main", {{"wave_table", "main"}}},
                {"wave_tables/main", {{"waves", Json::array({row})}}}};
    all["wave_tables/main"]["waves"][0].emplace("enemy_weights", Json{{"rat", 1}});
    all.merge_patch(records);
    return contentOf(smallGame(all));
}

class WaveForecastTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void minAliveIsToppedUpWithEveryGroup() {
        auto sandbox = sandboxOf(oneWaveGame(
            {{"spawn_interval", 0.5}, {"group_size", 1}, {"min_alive", 100}, {"max_alive", 500}}));
        const forecast::WaveForecast wave = forecastOfWave(sandbox, 1);
        QCOMPARE(wave.spawns.value, 40 * 100);
        QCOMPARE(wave.health.value, 40 * 100 * 10);
        QCOMPARE(wave.spawnsIfNoneDie.value, 100 + 39);
    }

    void theMostSpawnsAreWhatKillingAtOnceGives() {
        for (int seed = 1; seed <= 25; ++seed) {
            const auto all = randomSchedule(seed);
            auto sandbox = sandboxOf(all);
            for (int wave = 1; wave <= wavesInARandomTable; ++wave) {
                auto run = heroRun(all, seed, wave);
                const int played = playCombat(run, slayEverything);
                const forecast::WaveForecast expected = forecastOfWave(sandbox, wave);
                QCOMPARE(expected.spawns.value, played);
                QCOMPARE(expected.health.value,
                         10.0 * static_cast<double>(sim::worldOf(run).wave.spawned));
            }
        }
    }

    void theCapThrottlesWhenAndAsMuchAsItIsSaidTo() {
        for (int seed = 1; seed <= 25; ++seed) {
            const auto all = randomSchedule(seed);
            auto sandbox = sandboxOf(all);
            for (int wave = 1; wave <= wavesInARandomTable; ++wave) {
                auto run = heroRun(all, seed, wave);
                const forecast::WaveForecast expected = forecastOfWave(sandbox, wave);
                const double capSecond = expected.capReached ? expected.capReached->value : -1;
                double skipSecond = -1;
                const auto watch = [&](sim::World& world) {
                    skipSecond = skipSecond < 0 && world.wave.skipped > 0
                                     ? secondsFor(world.tick - 1)
                                     : skipSecond;
                };
                // A wave that waits to be cleared would go on for ever.
                const content::WaveDef& def = sim::currentWave(sim::worldOf(run));
                const int ticks =
                    ticksFor(def.duration) + (def.total > 0 ? 61 * ticksFor(def.spawnInterval) : 0);
                QCOMPARE(expected.spawnsIfNoneDie.value, playCombat(run, watch, ticks));
                QCOMPARE(capSecond, skipSecond);
            }
        }
    }

    void noPlayUnderADirectorHasMoreThanTheMostAndSomeComeClose() {
        double played = 0;
        double bound = 0;
        for (int seed = 1; seed <= 15; ++seed) {
            const auto all = randomSchedule(seed, true);
            auto sandbox = sandboxOf(all);
            ContentDice dice(seed);
            for (int wave = 1; wave <= wavesInARandomTable; ++wave) {
                const double most = forecastOfWave(sandbox, wave).spawns.value;
                int best = 0;
                for (int play = 0; play < 6; ++play) {
                    auto run = heroRun(all, play, wave);
                    for (int ticks = dice.from(0, 540); ticks > 0; --ticks) {
                        sim::worldOf(run).director.advance(sim::worldOf(run).rules().director);
                    }
                    best = std::max(best, playCombat(run, [&](sim::World& world) {
                                        world.director.stress +=
                                            play % 2 == 1 && dice.chance(0.01) ? 0.2 : 0;
                                        if (play != 5 || dice.chance(0.05)) {
                                            slayEverything(world);
                                        }
                                    }));
                }
                QVERIFY2(best <= most, qPrintable(QString("seed %1, wave %2").arg(seed).arg(wave)));
                played += most > 0 ? best / most : 0;
                bound += most > 0 ? 1 : 0;
            }
        }
        QVERIFY2(played > 0.85 * bound, qPrintable(QString::number(played / bound)));
    }

    void healthXpGoldElitesAndMinionsAreTheMeansOfPlay() {
        for (int seed = 1; seed <= 20; ++seed) {
            const auto all = randomRewards(seed);
            auto sandbox = sandboxOf(all);
            const forecast::WaveForecast expected = forecastOfWave(sandbox, 3);
            std::vector<WaveTotals> plays(40);
            for (int play = 0; play < std::ssize(plays); ++play) {
                plays[play] = playedTotals(all, play, 3);
            }
            for (const auto& [figure, derived] : {std::pair{&WaveTotals::health, expected.health},
                                                  {&WaveTotals::xp, expected.xp},
                                                  {&WaveTotals::gold, expected.gold},
                                                  {&WaveTotals::elites, expected.elites},
                                                  {&WaveTotals::minions, expected.minions}}) {
                PlayedMean mean;
                for (const WaveTotals& totals : plays) {
                    mean.add(totals.*figure);
                }
                const std::string fault = mean.disagreementWith(derived.value, 0.03);
                QVERIFY2(fault.empty(), (fault + "\n" + derived.working).c_str());
                QCOMPARE(derived.bound, forecast::Bound::None);
            }
            QCOMPARE(expected.damagePerSecond.value, expected.health.value / 4.2);
        }
    }

    void minionsOnATimerLeaveTheTotalsOpenAndFillTheCapSooner() {
        for (int seed = 1; seed <= 12; ++seed) {
            ContentDice dice(seed);
            const Json summons = {
                {"on", "interval"}, {"every", dice.from(1, 3)}, {"action", "spawn:imp(count=2)"}};
            const auto all = oneWaveGame({{"group_size", dice.from(1, 3)},
                                          {"spawn_interval", 1},
                                          {"max_alive", dice.from(30, 70)}},
                                         {{"enemies/imp", strawEnemy()},
                                          {"enemies/rat", {{"triggers", Json::array({summons})}}}});
            auto sandbox = sandboxOf(all);
            const forecast::WaveForecast expected = forecastOfWave(sandbox, 1);
            QCOMPARE(expected.health.bound, forecast::Bound::AtLeast);
            auto run = heroRun(all);
            int ticks = 0;
            const int played = playCombat(
                run, [&](sim::World& world) { ticks += world.wave.skipped == 0 ? 1 : 0; });
            QCOMPARE(expected.spawnsIfNoneDie.value, played);
            QCOMPARE(expected.capReached.value_or(forecast::Derived()).value, secondsFor(ticks));
        }
    }

    void theDirectorsCurveIsTheRateOfARealRun() {
        for (int seed = 1; seed <= 12; ++seed) {
            ContentDice dice(seed);
            const forecast::ExamplePlayer player = {dice.from(5, 10) / 10.0, dice.from(0, 4) / 10.0,
                                                    dice.from(0, 200)};
            const Json hit = {
                {"on", "interval"},
                {"every", secondsFor(player.hitTick + 1)},
                {"condition", "not flag:hit"},
                {"action", "set_flag:hit; self.damage:" + formatNumber(player.hit * 100)}};
            const auto all = oneWaveGame(
                {{"group_size", 0}, {"duration", 60}},
                {{"modes/main",
                  {{"director", randomDirector(dice)}, {"triggers", Json::array({hit})}}}});
            auto run = must(sim::Simulation::start(all, {.characters = {"hero"}}));
            sim::World& world = sim::worldOf(run);
            const sim::Row body = sim::rowOf(world, world.players[0].body);
            world.actors.health[body] *= player.health;
            const auto rates = forecast::directorRates(world.rules().director, player, 900);
            run.step();
            for (int tick = 1; tick < std::ssize(rates); ++tick) {
                world.wave.sinceGroup = 0;
                run.step();
                PLAYBENCH_NEAR(world.wave.sinceGroup, rates[tick], 1e-9);
            }
        }
    }

    void theLargestWavesAndEndlessChainsOfMinionsGiveAnAnswer() {
        const Json row = {{"spawn_interval", 0.0001},
                          {"group_size", 100'000},
                          {"max_alive", 100'000},
                          {"duration", 86'400}};
        auto plain = sandboxOf(oneWaveGame(row));
        QCOMPARE(forecastOfWave(plain, 1).spawns.value, 86'400.0 * 60 * 100'000);
        QCOMPARE(forecastOfWave(plain, 1).capReached.value_or(forecast::Derived()).value,
                 secondsFor(1));
        for (const char* event : {"death", "gain", "interval"}) {
            const Json splits = {{"on", event}, {"action", "spawn:rat(count=1000)"}};
            auto sandbox = sandboxOf(
                oneWaveGame(row, {{"enemies/rat", {{"triggers", Json::array({splits})}}}}));
            QCOMPARE(forecastOfWave(sandbox, 1).health.bound, forecast::Bound::AtLeast);
        }
    }

    void theSpikeAdviceGoesByWhatPlaySpawns() {
        int spikes = 0;
        for (int seed = 1; seed <= 30; ++seed) {
            ContentDice dice(seed);
            Json rows = Json::array();
            for (int row = 0; row < 6; ++row) {
                rows.push_back(randomRow(dice));
                rows.back()["bosses"] = Json::array();
            }
            const Json bulk = {{"stat", "max_health"}, {"value", dice.from(0, 20)}};
            const Project project =
                smallGame({{"enemies/rat", strawEnemy({{"modifiers", Json::array({bulk})}})},
                           {"wave_tables/main", {{"waves", rows}}},
                           {"modes/main",
                            {{"wave_table", "main"},
                             {"waves", {{"clear_time", 0}, {"announce_time", 1}}},
                             {"combat", {{"enemy_health", dice.oneOf({1, "pow(2, wave)"})}}}}}});
            const auto all = contentOf(project);
            std::set<std::string> played;
            double hardest = 0;
            for (int wave = 1; wave <= 6; ++wave) {
                auto run = heroRun(all, seed, wave);
                while (sim::worldOf(run).wave.phase != sim::WavePhase::Combat) {
                    run.step();
                }
                const int start = run.tick();
                double each = 0;
                const int spawns = playCombat(run, [&](sim::World& world) {
                    each = world.actors.size() > 1 ? world.actors.maxHealth.back() : each;
                    slayEverything(world);
                });
                const double pressure = spawns * each / secondsFor(run.tick() - start);
                if (hardest > 0 && pressure > (wave <= 3 ? 3 : 2) * hardest) {
                    played.insert("/waves/" + std::to_string(wave - 1));
                }
                hardest = std::max(hardest, pressure);
            }
            std::set<std::string> advised;
            const editor::Analysis analysis(project);
            for (const editor::Diagnostic& diagnostic : analysis.diagnostics()) {
                if (diagnostic.code == "difficulty-spike") {
                    advised.insert(diagnostic.pointer);
                }
            }
            QCOMPARE(advised, played);
            spikes += static_cast<int>(played.size());
        }
        QVERIFY(spikes > 10);
    }
};

const Suite<WaveForecastTest> waveForecastSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "wave_forecast_test.moc"
