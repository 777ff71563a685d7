#include "runtime/forecast/probe.h"

#include "runtime/sim/core/holdings.h"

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

/// Play keeps health and speed within bounds of its own, whatever the stat comes to.
double valueInPlay(const sim::World& world, sim::Row row, content::EngineStat stat) {
    const double value = sim::statOf(world, row, stat);
    if (stat == content::EngineStat::MoveSpeed) {
        return static_cast<float>(value) == world.actors.speed[row] ? value
                                                                    : world.actors.speed[row];
    }
    return stat == content::EngineStat::MaxHealth ? world.actors.maxHealth[row] : value;
}

} // namespace

Result<Probe> Probe::open(const content::ContentPtr& content, const sim::RunSetup& setup) {
    auto rehearsal = Rehearsal::open(content, setup);
    if (!rehearsal) {
        return rehearsal.error();
    }
    return Probe(std::move(*rehearsal));
}

Derived Probe::explain(const Specimen& specimen, content::EngineStat stat) {
    const sim::Row row = place(specimen);
    const sim::StatExplanation parts = sim::explainStat(world(), row, content::refOf(stat));
    std::string working = brief(parts.base) + " for " + world()[specimen.enemy].name + " at wave " +
                          std::to_string(specimen.wave);
    if (stat == content::EngineStat::XpValue && specimen.elite) {
        working +=
            ", with the mode's × " + brief(world().rules().waves.eliteXpFactor) + " for elites";
    }
    for (const sim::StatContribution& part : parts.contributions) {
        working += "\n" + describe(world(), part);
    }
    const double value = valueInPlay(world(), row, stat);
    return {value, working + (value == parts.base ? "" : "\n= " + brief(value))};
}

double Probe::measure(const Specimen& specimen, content::EngineStat stat) {
    const sim::Row row = place(specimen);
    return valueInPlay(world(), row, stat);
}

sim::Row Probe::place(const Specimen& specimen) {
    const sim::World& field = rehearsal_.begin(specimen.wave);
    const sim::Row row = rehearsal_.spawn(specimen, field.level.start);
    // Enough for its own scripts. Its minions are not measured, and there may be thousands.
    constexpr int allowance = 64;
    rehearsal_.runScripts(allowance);
    return row;
}

} // namespace playbench::forecast
