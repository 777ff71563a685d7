#pragma once

#include "runtime/replay/recording.h"
#include "runtime/sim/api/questions/run.h"
#include "runtime/sim/api/simulation.h"

#include <map>

namespace playbench::bots {

struct RunResult {
    std::uint64_t seed = 0;
    /// Still Playing if the run was cut off.
    sim::Outcome outcome = sim::Outcome::Playing;
    /// The first player's, as are the level, kills, gold and picks.
    std::string character;
    int wave = 0;
    /// 0 in a mode without floors.
    int floor = 0;
    int ticks = 0;
    int level = 0;
    int kills = 0;
    /// Earned, whether or not it was spent.
    double gold = 0;
    double damageTaken = 0;
    /// Living enemies, summed over the ticks.
    std::int64_t enemyTicks = 0;
    std::int64_t skippedSpawns = 0;
    /// The first tick at which something was left out to stay within a limit, or -1.
    int limitTick = -1;
    std::uint64_t stateHash = 0;
    /// What landed the last hit of a run that was lost by a death.
    std::string killer;
    /// To enemies, by the name of what dealt it. It includes what a killing blow had to spare.
    std::map<std::string, double> damage;
    /// As of the end of each wave, from the first; 0 for those that were not played.
    std::vector<double> goldByWave;
    std::vector<double> levelByWave;
    /// In that wave alone.
    std::vector<double> skippedByWave;
    /// How often, by "upgrades/might".
    std::map<std::string, int> offered;
    std::map<std::string, int> picked;
};

/// Gathers a run's figures as it is played.
class Tally {
public:
    /// Before the choice is carried out.
    void noteChoice(const sim::Simulation& simulation, const sim::Choose& choice);
    /// After each command and step, with the events of that alone.
    void noteEvents(const sim::Simulation& simulation, std::span<const sim::Event> events);
    RunResult finish(const sim::Simulation& simulation);

private:
    struct Dealer {
        sim::Event hit;
        double damage = 0;
    };

    void noteWave(const sim::RunTotals& totals);

    RunResult result_;
    std::vector<Dealer> dealers_;
    std::optional<sim::Event> lastHit_;
    int heldGold_ = 0;

    /// Whether the open offer's options have been counted.
    bool hasSeenOffer_ = false;
};

} // namespace playbench::bots
