#include "tests/runtime/forecast/random_games.h"

#include "editor/balance/statistics.h"
#include "editor/project/text/record_text.h"
#include "runtime/base/wording.h"
#include "runtime/sim/combat/damage.h"
#include "runtime/sim/tick/script_runner.h"

namespace playbench::tests {

Project smallGame(const Json& records) {
    Json all = Json::parse(R"({
        "project": {"format": 1, "name": "Game", "default_mode": "main"},
        "modes/main": {"name": "Main", "level": "field", "waves": {"announce_time": 0},
                       "level_ups": {"xp_needed": 1000000}},
        "characters/hero": {"name": "Hero"},
        "levels/field": {"name": "Field", "width": 40, "height": 40, "tile_size": 50, "layers": [
            {"kind": "entities", "entities": [
                {"role": {"kind": "player_start"}, "x": 1000, "y": 1000},
                {"role": {"kind": "lane"}, "x": 1900, "y": 1000, "outline": "line",
                 "points": [{"x": 0, "y": 0}, {"x": -800, "y": 0}]}]}]}})");
    all.merge_patch(records);
    std::vector<editor::RecordPtr> files;
    for (const auto& record : all.items()) {
        files.push_back(
            editor::readRecord(editor::RecordKey::parse(record.key()), record.value().dump()));
    }
    return Project(std::move(files));
}

Json strawEnemy(const Json& changes) {
    Json enemy = {{"name", "Straw"},     {"max_health", 10}, {"move_speed", 0},
                  {"contact_damage", 0}, {"xp_value", 0},    {"gold_chance", 0}};
    enemy.merge_patch(changes);
    return enemy;
}

sim::Sandbox sandboxOf(const content::ContentPtr& all) {
    return must(sim::Sandbox::open(all, {.characters = {"hero"}}));
}

sim::Simulation heroRun(const content::ContentPtr& all, int seed, int wave) {
    return must(sim::Simulation::start(all, {.seed = static_cast<std::uint64_t>(seed) + 1000,
                                             .characters = {"hero"},
                                             .firstWave = wave,
                                             .isInvulnerable = true}));
}

void slayEverything(sim::World& world) {
    const sim::Row body = sim::rowOf(world, world.players.front().body);
    for (sim::Row row = 0; row < world.actors.size(); ++row) {
        for (const double share : {0.99, 100.0}) {
            if (world.actors.identity[row].enemy) {
                sim::strike(world, row,
                            {sim::Cause::Script, body, world.actors.health[row] * share});
                sim::runTriggers(world);
            }
        }
    }
}

std::string PlayedMean::disagreementWith(double forecast, double slack) const {
    const editor::Estimate mean = editor::meanOf(values_);
    const double room = mean.high - mean.low + (slack + 1e-9) * std::fabs(mean.value) + 1e-9;
    return std::isfinite(room) && std::fabs(forecast - mean.value) <= room
               ? ""
               : "The forecast is " + formatNumber(forecast) + ", and play gives " +
                     formatNumber(mean.value) + " ± " + formatNumber(room);
}

} // namespace playbench::tests
