#pragma once

#include "runtime/sim/api/simulation.h"

#include <optional>
#include <string>
#include <vector>

namespace playbench::replay {

/// The inspector: selecting a thing in a run, and describing it to a tester.

/// A row of the inspector's tree.
struct Detail {
    std::string label;
    std::string value = {};
    /// "enemies/walker", or nothing.
    std::string record = {};
    std::vector<Detail> children = {};
};

/// The inspector's selection; an empty one selects the level. An actor or an entity is followed as
/// play goes on. A shot, hazard or pickup has no handle, so it is described once, when it is
/// picked.
struct Pick {
    sim::Handle actor = {};
    std::uint64_t entity = 0;
    std::optional<Detail> description = {};
    /// Where and when it was picked.
    Vec2 spot = {};
    int tick = 0;
    /// Its position in the order of `pickAfter`, which goes on from there once the thing is gone.
    int turn = -1;
};

/// What is drawn on top there, or else the level.
Pick pickAt(const sim::Simulation& simulation, Vec2 spot);
/// Cycles through all that can be picked, from the first player outwards, and then the level.
Pick pickAfter(const sim::Simulation& simulation, const Pick& last);
/// `nobody` unless it is an actor that is there.
sim::Row pickedRow(const sim::Simulation& simulation, const Pick& pick);

Detail describe(const sim::Simulation& simulation, const Pick& pick);
/// These take an element of the present frame.
Detail describe(const sim::Simulation& simulation, const sim::ShotView& shot);
Detail describe(const sim::Simulation& simulation, const sim::PickupView& pickup);
Detail describe(const sim::Simulation& simulation, const sim::HazardView& hazard);

std::string nameOf(const content::Content& all, sim::Source source);
std::string nameOf(const sim::Simulation& simulation, sim::Row row);

/// "asleep", "charging" and so on, for an enemy.
std::string behaviorOf(const sim::Simulation& simulation, sim::Row row);

} // namespace playbench::replay
