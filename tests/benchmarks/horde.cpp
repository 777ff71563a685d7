#include "tests/benchmarks/horde.h"

#include "runtime/sim/tick/world_access.h"

#include <benchmark/benchmark.h>

namespace playbench::tests {

Project hordeProject(int enemies, double radius) {
    const int tiles = static_cast<int>(radius * 2.2 / 50) + 1;
    const Json wave = {{"enemy_weights", {{"chaser", 1}}},
                       {"spawn_interval", 0.001},
                       {"group_size", 0},
                       {"min_alive", enemies},
                       {"max_alive", enemies},
                       {"duration", 86400}};
    const Json waves = {{"announce_time", 0},
                        {"spawn_around", "center"},
                        {"spawn_distance_min", radius / 2},
                        {"spawn_distance_max", radius}};
    const std::map<std::string, Json> records = {
        {"project", {{"format", 1}, {"name", "Horde"}, {"default_mode", "main"}}},
        {"levels/field", {{"name", "Field"}, {"width", tiles}, {"height", tiles}}},
        {"wave_tables/main", {{"waves", Json::array({wave})}}},
        {"modes/main",
         {{"name", "Horde"},
          {"level", "field"},
          {"wave_table", "main"},
          {"waves", waves},
          {"player", {{"hurt_radius", 18}, {"hit_invulnerability", 0}}},
          {"pickups", {{"health_orb_chance", 0}}}}},
        {"characters/runner",
         {{"name", "Runner"},
          {"weapons", Json::array({"spray"})},
          {"stats", {{"max_health", 1e9}, {"move_speed", 0.15 * radius}}}}},
        {"weapons/spray", R"({"name": "Spray", "damage": 1, "cooldown": 0.001, "knockback": 0,
            "attack": {"kind": "projectile", "aim": "random", "speed": 500, "lifetime": 1,
                       "radius": 4, "count": 2, "spread": 2}})"_json},
        {"enemies/chaser", R"({"name": "Chaser", "max_health": 3, "move_speed": 90,
            "speed_variation": 0.3333, "radius": 12, "contact_damage": 1, "xp_value": 0,
            "gold_chance": 0, "look": {"color": "#e5565f"},
            "triggers": [{"on": "hit", "action": "vanish"}]})"_json}};
    Project project;
    for (const auto& [name, value] : records) {
        project = withFile(project, name, value.dump().c_str());
    }
    return project;
}

namespace {

/// The workload of the Godot baseline: 300 ticks to warm up, then 600 that count.
void horde(benchmark::State& state) {
    const auto enemies = static_cast<int>(state.range(0));
    const float radius = 40 * std::sqrt(static_cast<float>(enemies));
    auto simulation = must(sim::Simulation::start(
        contentOf(with(hordeProject(enemies, radius), "modes/main/combat/separation",
                       std::to_string(state.range(1)))),
        {.characters = {"runner"}}));
    auto& world = sim::worldOf(simulation);
    world.actors.x[0] += 0.3F * radius;
    sim::EventReader events;
    double hits = 0;
    double contacts = 0;
    double shots = 0;
    const auto tick = [&] {
        const Vec2 tangent = rotated({0, 1}, 0.5F * static_cast<float>(secondsFor(world.tick)));
        simulation.step(std::array{sim::Input{sim::Stick::of(tangent)}});
        for (const sim::Event& event : events.read(simulation)) {
            (event.enemy ? hits : contacts) += event.kind == sim::EventKind::Hit ? 1 : 0;
        }
        shots += static_cast<double>(world.projectiles.size());
    };
    while (world.tick < 300) {
        tick();
    }
    hits = contacts = shots = 0;
    while (state.KeepRunning()) {
        tick();
    }
    state.counters = {{"hits", hits},
                      {"contacts", contacts},
                      {"shots", {shots, benchmark::Counter::kAvgIterations}}};
}

BENCHMARK(horde)->ArgsProduct({{1000, 10'000, 100'000}, {0, 60}})->Iterations(600);

/// All of them crowd round a player who stands still, and none ever goes.
void clump(benchmark::State& state) {
    Project project = with(hordeProject(10'000, 300), "modes/main/combat/separation", "60");
    project =
        with(with(project, "enemies/chaser/triggers", "[]"), "characters/runner/weapons", "[]");
    auto simulation = must(sim::Simulation::start(contentOf(project), {.characters = {"runner"}}));
    for (int tick = 0; tick < 300; ++tick) {
        simulation.step();
    }
    while (state.KeepRunning()) {
        simulation.step();
    }
    state.counters = {{"enemies", sim::worldOf(simulation).livingEnemies}};
}
BENCHMARK(clump)->Iterations(600);

} // namespace
} // namespace playbench::tests
