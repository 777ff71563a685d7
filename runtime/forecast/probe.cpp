#include "runtime/forecast/probe.h"

#include "runtime/sim/actors/holdings.h"
#include "runtime/sim/combat/damage.h"
#include "runtime/sim/run.h"
#include "runtime/sim/waves/spawning.h"
#include "runtime/sim/weapons/weapons.h"

#include <limits>

namespace playbench::forecast {
namespace {

std::string describe(const sim::World& world, const sim::StatContribution& part) {
    const std::string name =
        sim::visitSource(*world.content, part.source, [](const auto& def) { return def.name; });
    if (part.operation == content::Operation::Multiply) {
        return "× " + brief(part.value) + " from " + name;
    }
    const bool isFlat = part.operation == content::Operation::Flat;
    return (part.value < 0 ? "" : "+") + (isFlat ? brief(part.value) : percent(part.value)) +
           " from " + name;
}

} // namespace

Result<Probe> Probe::open(content::ContentPtr content, const sim::RunSetup& setup) {
    auto world = std::make_unique<sim::World>();
    world->content = std::move(content);
    if (const Status started = sim::startRun(*world, setup); !started) {
        return started.error();
    }
    return Probe(std::move(world));
}

const sim::World& Probe::worldAt(int wave) {
    world_->wave.number = wave;
    return *world_;
}

Derived Probe::explain(const Specimen& specimen, content::EngineStat stat) {
    const sim::Row row = place(specimen);
    const sim::StatExplanation parts = sim::explainStat(*world_, row, content::refOf(stat));
    std::string working = brief(parts.base) + " for " + world()[specimen.enemy].name + " at wave " +
                          std::to_string(specimen.wave);
    if (stat == content::EngineStat::XpValue && specimen.elite) {
        working +=
            ", with the mode's × " + brief(world().rules().waves.eliteXpFactor) + " for elites";
    }
    for (const sim::StatContribution& part : parts.contributions) {
        working += "\n" + describe(*world_, part);
    }
    return {parts.value,
            working + (parts.contributions.empty() ? "" : "\n= " + brief(parts.value))};
}

double Probe::measure(const Specimen& specimen, content::EngineStat stat) {
    const sim::Row row = place(specimen);
    return sim::statOf(*world_, row, stat);
}

Derived Probe::timeToKill(const Specimen& specimen) {
    const sim::Row enemy = place(specimen);
    const sim::World& still = *world_;
    const sim::Row body = sim::rowOf(still, still.players.front().body);
    const double chance =
        std::clamp(statOf(still, body, content::EngineStat::CritChance), 0.0, 1.0);
    double perSecond = 0;
    std::string working;
    for (const sim::Holding& held : sim::findKit(still, body)->holdings) {
        if (held.source.kind != sim::SourceKind::Weapon) {
            continue;
        }
        const sim::Wielded wielded(still, body, held);
        const content::WeaponDef& weapon = still[wielded.weapon];
        const sim::Blow blow{sim::Cause::Weapon, body, weapon.damage(wielded.context)};
        const double hit = (1 - chance) * sim::damageOf(still, enemy, blow, false) +
                           chance * sim::damageOf(still, enemy, blow, true);
        const auto* shots = std::get_if<content::ProjectileDef>(&weapon.attack);
        const int count = shots != nullptr ? sim::countWithExtras(still, wielded, shots->count) : 1;
        const double cooldown = secondsFor(sim::cooldownTicks(still, wielded));
        perSecond += hit * count / cooldown;
        working += weapon.name + ": " + std::to_string(count) + " × " + brief(hit) +
                   " damage every " + brief(cooldown) + " s\n";
    }
    if (perSecond <= 0) {
        return {std::numeric_limits<double>::infinity(), "This character deals no damage."};
    }
    const double health = still.actors.maxHealth[enemy];
    return {health / perSecond, working + brief(health) + " health / " + brief(perSecond) +
                                    " a second = " + brief(health / perSecond) +
                                    " s, if every attack lands. Critical hits are averaged in."};
}

sim::Row Probe::place(const Specimen& specimen) {
    sim::World& still = *world_;
    sim::vanish(still, placed_);
    sim::removeDeadEnemies(still);
    still.wave.number = specimen.wave;
    placed_ = sim::spawnEnemy(still, {specimen.enemy, {}, specimen.elite});
    still.actors.identity[placed_].speedRoll = 0;
    still.events.clear();
    still.scratch.pending.clear();
    return placed_;
}

} // namespace playbench::forecast
