#pragma once

#include "runtime/sim/core/state/world.h"

#include <optional>
#include <string>
#include <vector>

namespace playbench::replay {

/// What a tester sees of one thing in a run.

/// A line of the view, with those below it.
struct Detail {
    std::string label;
    std::string value = {};
    /// "enemies/walker", or nothing.
    std::string record = {};
    std::vector<Detail> children = {};
};

/// An actor or an entity is followed. A shot, hazard or pickup has no lasting name, and is
/// described once.
struct Pick {
    sim::Handle actor = {};
    std::uint64_t entity = 0;
    std::optional<Detail> glimpse = {};
    /// Where and when that was.
    Vec2 spot = {};
    int tick = 0;
    /// Its place in the order of `pickAfter`, which goes on from there if it cannot be found again.
    int turn = -1;
};

/// What is drawn on top there, or else the place itself.
Pick pickAt(const sim::World& world, Vec2 spot);
/// All that can be picked in turn, from the first player outwards, and then the place.
Pick pickAfter(const sim::World& world, const Pick& last);
/// `nobody` unless it is an actor that is there.
sim::Row pickedRow(const sim::World& world, const Pick& pick);

Detail describe(const sim::World& world, const Pick& pick);
Detail describe(const sim::World& world, const sim::Projectile& shot);
Detail describe(const sim::World& world, const sim::Pickup& pickup);
Detail describe(const sim::World& world, const sim::Hazard& hazard);

std::string nameOf(const content::Content& all, sim::Source source);
std::string nameOf(const sim::World& world, sim::Row row);

/// "asleep", "charging" and so on, for an enemy.
std::string behaviorOf(const sim::World& world, sim::Row row);

} // namespace playbench::replay
