#pragma once

#include "runtime/sim/api/simulation.h"

#include <set>
#include <string>

namespace playbench::replay {

/// The enemies, items, recipes, lines and quests that runs have met.
class Coverage {
public:
    /// "enemies/walker", or for a line "dialogues/elder/lines/3" with the line's id or else its
    /// position.
    struct Thing {
        std::string type;
        std::string id;
        std::string line = {};
        friend auto operator<=>(const Thing&, const Thing&) = default;
    };

    /// Call it after every step and command, with the events that it brought.
    void observe(const sim::Simulation& simulation, std::span<const sim::Event> events);
    void merge(const Coverage& other) { met_.insert(other.met_.begin(), other.met_.end()); }
    bool hasMet(const Thing& thing) const { return met_.contains(thing); }

private:
    std::set<Thing> met_;
};

/// Everything in the content that a run could meet.
std::vector<Coverage::Thing> thingsIn(const content::Content& all);

} // namespace playbench::replay
