#pragma once

#include "runtime/sim/api/bodies.h"
#include "runtime/sim/api/map/level_map.h"
#include "runtime/sim/api/offer.h"
#include "runtime/sim/api/profile.h"

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

namespace playbench::sim {

/// A weapon, upgrade, item, status effect, defender, skill or synergy that a player has.
struct HoldingView {
    Source source;
    /// The level, count or stacks.
    int level = 1;
    bool isWorn = false;
};

struct PlayerView {
    /// `nobody` until a character is chosen. The body stays after death.
    Row body = nobody;
    bool isAlive = false;
    Ref<content::CharacterDef> character;
    /// Whether the choice of character, the camp and the loadout are behind them.
    bool isReady = false;
    Vec2 facing;
    /// As it is drawn, which may be more than can be hit.
    float radius = 0;
    int level = 1;
    double xp = 0;
    int gold = 0;
    int kills = 0;
    bool isDashing = false;
    Vec2 dashDirection;
    /// 0 when the dash is ready.
    int ticksUntilDash = 0;
    /// What is missing from the mode's `max_energy`.
    double spentEnergy = 0;
    /// Whether a hit, a dash or a change of level protects them for the moment.
    bool isProtected = false;
    /// Of the profile.
    int bank = 0;
    int runs = 0;
    Settlement settlement;
    /// In the order in which they were gained.
    std::vector<HoldingView> holdings;
    /// The recipes that have been offered or made.
    std::span<const Ref<content::EvolutionDef>> spentRecipes;

    /// 0 if the player does not hold it.
    int levelOf(Source source) const {
        const auto held = std::ranges::find(holdings, source, &HoldingView::source);
        return held != holdings.end() ? held->level : 0;
    }
};

struct ShotView {
    Ref<content::WeaponDef> weapon;
    Team team = Team::Players;
    Vec2 position;
    /// In pixels a second.
    Vec2 velocity;
    float radius = 0;
};

/// A blade that is out.
struct SwingView {
    Ref<content::WeaponDef> weapon;
    Vec2 origin;
    Vec2 direction;
    float reach = 0;
    /// The cosine of half its arc.
    float edge = 0;
    /// From 0 to 1.
    float progress = 0;
};

/// Where an orbital weapon's bodies are.
struct Orbit {
    Ref<content::WeaponDef> weapon;
    Vec2 centre;
    float distance = 0;
    float bodyRadius = 0;
    float turns = 0;
    int count = 0;

    Vec2 body(int index) const {
        const float share = static_cast<float>(index) / static_cast<float>(count);
        return centre + directionOfTurns(turns + share) * distance;
    }
};

struct HazardView {
    Ref<content::HazardDef> type;
    /// The side that it spares.
    Team team = Team::Nobody;
    Vec2 position;
    float radius = 0;
    /// The tick at which it was placed.
    int since = 0;
};

struct PickupView {
    PickupKind kind = PickupKind::Gold;
    Ref<content::ItemDef> item;
    Vec2 position;
    double amount = 0;
    /// Whether it is on its way to a player.
    bool isFlying = false;
};

/// An attack that an enemy is winding up.
struct Warning {
    enum class Kind : std::uint8_t {
        Charge,   ///< It will run `rush` along `direction`.
        Charging, ///< It is doing so.
        Melee,    ///< It will run `rush`, and strike within `reach` and the arc of `edge`.
        Blast,    ///< It will hit all within `reach`.
        Other,    ///< It will run `rush`, shoot or act.
    };

    Kind kind = Kind::Other;
    Row body = nobody;
    Vec2 direction;
    float rush = 0;
    float reach = 0;
    /// The cosine of half the arc.
    float edge = 0;
    /// Whether the move takes time for a rush, however slow.
    bool hasRush = false;
};

struct StatusView {
    Row body = nobody;
    Ref<content::StatusEffectDef> status;
};

/// A quest that has been started.
struct QuestView {
    Ref<content::QuestDef> quest;
    bool isComplete = false;
};

struct WaveView {
    /// Whether waves come in the present level.
    bool isOn = false;
    int number = 1;
    /// The present wave, or the floor's last once all of them are outlived.
    int reached = 1;
    const content::WaveDef* def = nullptr;
    WavePhase phase = WavePhase::Waiting;
    /// Ticks played in this phase, and its length; 0 for one that has none.
    int elapsed = 0;
    int length = 0;
    /// The enemies of this wave that have appeared, apart from bosses.
    int came = 0;
    /// Over the whole run: enemies that appeared, and those that `max_alive` held back.
    std::int64_t spawned = 0;
    std::int64_t skipped = 0;
};

struct LevelView {
    /// Empty on a generated floor.
    Ref<content::LevelDef> record;
    const content::LevelDef* def = nullptr;
    const LevelMap* map = nullptr;
    /// The level reaches from (0, 0) to here.
    Vec2 size;
    Vec2 start;
    /// The floor that has been reached, and whether play is on it.
    int floor = 0;
    bool isOnFloor = false;
    /// The tick at which the players came from another level; 0 in the first.
    int arrivedAt = 0;
    /// While the picture fades on the way to another level, the tick at which they get there.
    std::optional<int> leavesAt;
};

/// All that can be seen of a run at one moment, as flat arrays. Times are ticks and distances are
/// pixels. It points into the simulation, so it is valid only until the next step or command.
struct Frame {
    const content::Content* content = nullptr;
    Ref<content::ModeDef> mode;
    std::uint64_t seed = 0;
    int tick = 0;
    Outcome outcome = Outcome::Playing;
    /// Whether all players are ready.
    bool hasBegun = false;
    bool isTrial = false;
    bool playersAreInvulnerable = false;
    int livingEnemies = 0;
    LevelView level;
    WaveView wave;
    std::vector<PlayerView> players;
    Bodies bodies;
    /// The rows of the defenders and the walls to defend.
    std::vector<Row> structures;
    std::vector<ShotView> shots;
    std::vector<SwingView> swings;
    std::vector<Orbit> orbits;
    std::vector<HazardView> hazards;
    std::vector<PickupView> pickups;
    /// These two are in the order of their bodies' rows.
    std::vector<Warning> warnings;
    std::vector<StatusView> statuses;
    std::span<const Offer> offers;
    std::vector<QuestView> quests;
    /// Sorted.
    std::span<const std::string> flags;

    template <class Def>
    const Def& operator[](Ref<Def> record) const {
        return (*content)[record];
    }

    const content::ModeDef& rules() const { return (*this)[mode]; }
};

} // namespace playbench::sim
