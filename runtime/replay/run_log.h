#pragma once

#include "runtime/sim/api/command.h"
#include "runtime/sim/api/simulation.h"

#include <map>
#include <string>
#include <vector>

namespace playbench::replay {

/// The log of a run, with its graphs and damage totals, as a tester reads them.
class RunLog {
public:
    /// The timeline marks all but Detail and Hurt.
    enum class Kind : std::uint8_t { Detail, Hurt, Wave, LevelUp, Quest, Death };
    struct Line {
        int tick = 0;
        /// The commands that had been sent by then.
        int commands = 0;
        Kind kind = Kind::Detail;
        std::string text;
    };
    struct Sample {
        int tick = 0;
        /// From 0 to 1: the first player's, or the weakest wall's in a mode without bodies.
        double health = 0;
        int enemies = 0;
    };
    struct Total {
        std::string source;
        /// Whether the players' side took it.
        bool isTaken = false;
        double damage = 0;
        int hits = 0;
    };

    static Sample sampleOf(const sim::Simulation& simulation);

    /// Logs the events of one step or command. A `description` of the command is logged first.
    void observe(const sim::Simulation& simulation, std::span<const sim::Event> events,
                 int commands, const std::string& description);
    void eraseAfter(int tick, int commands);

    const std::vector<Line>& lines() const { return lines_; }
    /// Two a second.
    const std::vector<Sample>& samples() const { return samples_; }
    /// By source, the largest first. It is exact to half a second.
    std::vector<Total> damageUntil(int tick) const;
    /// The last death of a player or wall by that tick, after the hits of the ten seconds before
    /// it. Empty if there is none.
    std::vector<Line> recapAt(int tick) const;

private:
    /// The damage of one source in half a second. `total` is a position in `totals_`.
    struct DamageSlice {
        int tick = 0;
        int total = 0;
        double damage = 0;
        int hits = 0;
    };

    void countHit(const sim::Simulation& simulation, const sim::Event& event);

    std::vector<Line> lines_;
    std::vector<Sample> samples_;
    /// One for each source, with no damage or hits: `damageUntil` adds those up.
    std::vector<Total> totals_;
    std::map<std::tuple<bool, int, int, int, int>, int> totalBySource_;
    std::vector<DamageSlice> slices_;
};

/// The log line for a command, or nothing. Call it before the command is applied.
std::string describe(const sim::Simulation& simulation, const sim::Command& command);

/// What a hit came from: "Walker", "Bow of Archer", "Spikes".
std::string damageSourceOf(const content::Content& all, const sim::Event& hit);

} // namespace playbench::replay
