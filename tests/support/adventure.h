#pragma once

#include "runtime/sim/api/handle.h"
#include "runtime/sim/api/kinds.h"
#include "runtime/sim/api/map/level_map.h"
#include "runtime/sim/api/offer.h"
#include "tests/support/run.h"

namespace playbench::tests {

/// The RPG sample on an open field with these entities, without critical hits or a weapon.
Project rpgField(const std::vector<Json>& entities = {});

/// A run of the RPG sample.
class Adventure : public Run {
public:
    explicit Adventure(const Project& project = rpgField()) : Run(project, "wanderer") {}

    /// Of the present level, by its id.
    const sim::PlacedEntity& entity(const std::string& id);
    /// Puts the player there, and plays a tick.
    void visit(const std::string& id);
    /// An enemy that stands still and outlives any test.
    sim::Row dummy(Vec2 offset, const std::string& enemy = "slime");
    double damageTo(sim::Row row) { return world().actors.maxHealth[row] - health(row); }

    sim::QuestStage stageOf(const std::string& quest);

    /// The id of the line that is shown; empty if none is.
    std::string line();
    /// Opens the inventory unless an offer is open, and takes the option for an item.
    Status handle(const std::string& item, sim::OptionKind kind);
};

} // namespace playbench::tests
