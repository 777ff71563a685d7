#pragma once

#include "runtime/sim/api/command.h"
#include "runtime/sim/api/simulation.h"

#include <map>
#include <string>
#include <vector>

namespace playbench::replay {

/// What happened in a run, in words and figures, for a tester.
class Chronicle {
public:
    /// All but the first two are marked on the timeline.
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
        /// The share that the first player has or, without a body, the weakest wall.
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

    /// Takes in the events of a step or a command, after a line that describes the command, unless
    /// that is empty.
    void observe(const sim::Simulation& simulation, std::span<const sim::Event> events,
                 int commands, const std::string& description);
    void forgetAfter(int tick, int commands);

    const std::vector<Line>& lines() const { return lines_; }
    /// Two a second.
    const std::vector<Sample>& samples() const { return samples_; }
    /// By source, the largest first. It is exact to half a second.
    std::vector<Total> damageUntil(int tick) const;
    /// The last death of a player or wall by that tick, after the hits of the ten seconds before
    /// it. Empty if there is none.
    std::vector<Line> recapAt(int tick) const;

private:
    struct Dealt {
        int tick = 0;
        int total = 0;
        double damage = 0;
        int hits = 0;
    };

    void noteHit(const sim::Simulation& simulation, const sim::Event& event);

    std::vector<Line> lines_;
    std::vector<Sample> samples_;
    /// Without their figures.
    std::vector<Total> totals_;
    std::map<std::tuple<bool, int, int, int, int>, int> totalBySource_;
    std::vector<Dealt> dealt_;
};

/// For the chronicle, before the command is carried out.
std::string describe(const sim::Simulation& simulation, const sim::Command& command);

/// What a hit came from: "Walker", "Bow of Archer", "Spikes".
std::string culpritOf(const content::Content& all, const sim::Event& hit);

} // namespace playbench::replay
