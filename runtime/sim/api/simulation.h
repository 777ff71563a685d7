#pragma once

#include "runtime/sim/api/command.h"
#include "runtime/sim/api/event.h"
#include "runtime/sim/api/profile.h"
#include "runtime/sim/api/saved_game.h"

#include <map>
#include <memory>
#include <optional>
#include <span>

namespace playbench::sim {

/// Raised whenever the same content, seed and commands give a different state.
constexpr int version = 2;

/// A weapon, upgrade or item at a level. Level 0 takes away a weapon that the character has.
struct BuildPart {
    /// "weapons", "upgrades", "items" or "defenders".
    std::string type;
    std::string id;
    int level = 1;

    friend bool operator==(const BuildPart&, const BuildPart&) = default;
};

/// What a player has on joining a run midway.
struct HeadStart {
    int level = 1;
    int gold = 0;
    std::vector<BuildPart> build = {};
};

struct RunSetup {
    std::uint64_t seed = 1;
    /// Empty plays the project's default mode.
    std::string mode = {};
    /// One entry a player, for one to four. An empty entry is offered a choice.
    std::vector<std::string> characters = {""};
    int firstWave = 1;
    /// For each player whose character is named.
    HeadStart headStart = {};
    /// These enemies are there from the start, within sight.
    std::vector<std::string> enemies = {};
    bool isInvulnerable = false;
    /// No wave comes, and the players have no weapons.
    bool isPractice = false;
    /// Empty plays the mode's level, from its player start.
    std::string level = {};
    std::optional<Vec2> start = {};
    /// The first player goes on from here. Its mode, level and character replace those above.
    std::optional<SavedGame> saved = {};
    /// This quest's prerequisites, and theirs, are complete from the start.
    std::string readyQuest = {};
    /// By player. A player without one has a new profile.
    std::vector<Profile> profiles = {};
    /// Begins on this floor; with 0, where the mode does.
    int floor = 0;
    /// For trying something out: no camp, the first loadout, and no change to any profile.
    bool isTrial = false;
};

enum class Outcome : std::uint8_t { Playing, Victory, Defeat };

struct World;
struct State;

/// A pure function of content, set-up and commands, at 60 ticks a second.
class Simulation {
public:
    static Result<Simulation> start(content::ContentPtr content, const RunSetup& setup);

    Simulation(Simulation&& other) noexcept;
    Simulation& operator=(Simulation&& other) noexcept;
    ~Simulation();

    /// Takes effect at once. A refused command changes nothing.
    Status apply(const Command& command);

    /// Plays one tick, unless an offer is open or the run is over.
    void step();

    /// What happened since the last call of clearEvents() or the start of the last step.
    std::span<const Event> events() const;
    void clearEvents();

    int tick() const;
    Outcome outcome() const;

    /// Everything, for drawing, bots and tools. Its layout is not a stable interface.
    const World& world() const { return *world_; }

    /// Goes to a state that was reached under a content version which this simulation has played.
    Status restore(State state, std::uint64_t contentVersion);

private:
    explicit Simulation(std::unique_ptr<World> world);

    std::unique_ptr<World> world_;
    std::map<std::uint64_t, content::ContentPtr> contentByVersion_;
};

} // namespace playbench::sim
