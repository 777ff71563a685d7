#pragma once

#include "playbench/bundle.h"

#include <cstdint>
#include <optional>

namespace playbench {

/// The simulation that the editor plays, at 60 ticks a second. The same bundle, set-up and calls
/// give the same run on every machine. Distances are pixels, and players count from 0.
///
/// Later versions may add fields at the end of these structures, and more kinds.
class Simulation {
public:
    struct Setup {
        std::uint64_t seed = 1;
        /// Empty plays the project's default mode.
        std::string mode = {};
        /// One for each player. For an empty one, the player is offered a choice.
        std::vector<std::string> characters = {""};
    };

    /// The sticks go from -1 to 1, with y downwards.
    struct Input {
        float moveX = 0;
        float moveY = 0;
        float aimX = 0;
        float aimY = 0;
        bool dash = false;
        bool attack = false;
    };

    struct Option {
        /// "take", "reroll", "leave", "answer", "use", "equip", "unequip" or "sell".
        std::string kind;
        /// The path in the bundle of what it is about, such as "upgrades/might"; it may be empty.
        std::string path;
        int price = 0;
        bool isAvailable = true;
    };

    /// A decision that play waits for.
    struct Offer {
        /// "character", "level_up", "pick", "treasure", "loadout", "evolution", "shop", "camp",
        /// "dialogue", "inventory" or "trade".
        std::string kind;
        /// The path of a dialogue's line or of a recipe; otherwise empty.
        std::string path;
        std::vector<Option> options = {};
    };

    /// Something to draw.
    struct Body {
        /// "player", "enemy", "defender", "wall", "projectile", "hazard" or "pickup".
        std::string_view kind;
        /// Of its character, enemy, defender, weapon, hazard or item, if it has one. It lasts until
        /// the next `update`.
        std::string_view id;
        float x = 0;
        float y = 0;
        float radius = 0;
        double health = 0;
        double maxHealth = 0;
        /// Stays the same while a player, enemy, defender or wall lives; 0 for the others.
        std::uint64_t handle = 0;
    };

    enum class Outcome : std::uint8_t { Playing, Victory, Defeat };

    static Result<Simulation> start(const Bundle& bundle, const Setup& setup);

    Simulation(Simulation&& other) noexcept;
    Simulation& operator=(Simulation&& other) noexcept;
    ~Simulation();

    /// Holds until the player's next one.
    Status setInput(int player, const Input& input);
    Status choose(int player, int option);
    /// Speaks to the NPC within reach.
    Status interact(int player);
    Status openInventory(int player);
    /// Plays on with the content of a newer export. If that fails, nothing changes.
    Status update(const Bundle& bundle);
    /// Plays one tick, unless an offer is open or the run is over.
    void step();

    int tick() const;
    Outcome outcome() const;
    std::optional<Offer> offer(int player) const;
    std::vector<Body> bodies() const;
    /// A formula or condition on a player, such as "gold", "wave" or "quest_active:the_seal".
    Result<double> evaluate(std::string_view text, int player = 0) const;
    std::uint64_t stateHash() const;

private:
    struct Run;
    explicit Simulation(std::unique_ptr<Run> run);

    std::unique_ptr<Run> run_;
};

} // namespace playbench
