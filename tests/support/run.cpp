#include "tests/support/run.h"

#include "runtime/content/loader.h"
#include "runtime/script/parser.h"
#include "runtime/sim/api/questions/run.h"
#include "runtime/sim/combat/damage.h"
#include "runtime/sim/core/holdings.h"
#include "runtime/sim/core/stats.h"
#include "runtime/sim/rules/waves/spawning.h"
#include "runtime/sim/tick/actions/perform.h"
#include "runtime/sim/tick/script_runner.h"
#include "runtime/sim/tick/world_access.h"
#include "tests/support/killing.h"

namespace playbench::tests {

const Project& stillSurvivors() {
    static const Project project = [] {
        const Json wave = {
            {"enemy_weights", {{"walker", 1}}}, {"group_size", 0}, {"duration", 600}};
        Project still = with(survivors(), "wave_tables/main/waves", Json(20, wave).dump());
        still = withFile(still, "characters/unarmed", R"({"name": "Unarmed"})");
        still = with(still, "modes/main/characters", "[]");
        still = with(still, "modes/main/waves/announce_time", "0");
        return with(still, "stats/crit_chance/base", "0");
    }();
    return project;
}

void killByHazard(sim::World& world, sim::Row victim) {
    sim::strike(world, victim, {sim::Cause::Hazard, sim::nobody, 1e8});
}

Run::Run(const Project& project, const std::string& character, int wave, std::uint64_t seed)
    : simulation_(must(sim::Simulation::start(
          contentOf(project), {.seed = seed, .characters = {character}, .firstWave = wave}))) {}

Run::Run(const Project& project, const sim::RunSetup& setup)
    : simulation_(must(sim::Simulation::start(contentOf(project), setup))) {}

sim::World& Run::world() {
    return sim::worldOf(simulation_);
}

double Run::stat(sim::Row row, const std::string& id) {
    return sim::statOf(world(), row, world().content->find<content::StatDef>(id));
}

void Run::play(int ticks, bool answersOffers) {
    for (int played = 0; played < ticks; ++played) {
        while (answersOffers && !world().offers.empty()) {
            choose(static_cast<int>(world().offers.front().options.size()) - 1);
        }
        lastStep_ = simulation_.eventCount();
        simulation_.step();
        for (const sim::Event& event : latestEvents()) {
            events_.emplace_back(simulation_.tick(), event);
        }
    }
}

void Run::hold(Vec2 direction, bool dash) {
    input({sim::Stick::of(direction), {}, dash});
}

void Run::input(const sim::Input& held) {
    world().players.front().input = held;
}

void Run::choose(int option) {
    must(simulation_.apply(sim::Choose{0, option}));
}

sim::Row Run::spawn(const std::string& enemy, Vec2 offset, const std::string& elite) {
    sim::Spawn spawn{world().content->find<content::EnemyDef>(enemy), position() + offset};
    spawn.elite = world().content->find<content::EliteDef>(elite);
    return sim::spawnEnemy(world(), spawn);
}

std::vector<sim::Row> Run::enemies(const std::string& id) {
    std::vector<sim::Row> rows;
    for (sim::Row row = 0; row < world().actors.size(); ++row) {
        const auto enemy = world().actors.identity[row].enemy;
        if (enemy && (id.empty() || world().content->idOf(enemy) == id)) {
            rows.push_back(row);
        }
    }
    return rows;
}

void Run::kill(sim::Row enemy) {
    sim::strike(world(), enemy, {sim::Cause::Weapon, body(), 1e8, position()});
    play(1, false);
}

void Run::upgrade(const std::string& id, int levels) {
    sim::gain(world(), body(), source<content::UpgradeDef>(sim::SourceKind::Upgrade, id), levels);
}

std::vector<std::pair<int, sim::Event>> Run::events(sim::EventKind kind) const {
    auto found = events_;
    std::erase_if(found, [&](const auto& entry) { return entry.second.kind != kind; });
    return found;
}

void Run::placeAt(Vec2 position) {
    world().actors.place(body(), position);
}

void Run::act(const std::string& actions, sim::Row other) {
    script::Actions parsed;
    content::Loader loader(*world().content);
    content::read(loader, actions, parsed, {});
    if (loader.failure()) {
        qFatal("%s", loader.failure()->c_str());
    }
    sim::perform(world(), parsed, {body(), other});
    sim::runTriggers(world());
}

int Run::count(const std::string& item) {
    return sim::levelOf(world(), body(), source<content::ItemDef>(sim::SourceKind::Item, item));
}

void Run::leave() {
    choose(static_cast<int>(offer().options.size()) - 1);
}

} // namespace playbench::tests
