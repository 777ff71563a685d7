#pragma once

#include "runtime/base/random.h"
#include "runtime/sim/api/director.h"
#include "runtime/sim/api/simulation.h"
#include "runtime/sim/core/state/actors.h"

#include <string>
#include <vector>

/// Everything that a run is, as plain data. Times are ticks and distances are pixels.
namespace playbench::sim {

/// A skill or a piece of gear that outlasts a run.
struct ProfileEntry {
    Source source;
    int level = 1;
    bool isWorn = false;
    PLAYBENCH_STATE(source, level, isWorn)
};

/// A player's profile, as of leaving the camp. A run adds only unlocks to it.
struct LinkedProfile {
    int bank = 0;
    int runs = 0;
    std::vector<ProfileEntry> kept;
    std::vector<Ref<content::WeaponDef>> unlocked;
    PLAYBENCH_STATE(bank, runs, kept, unlocked)
};

/// What a player had when the run ended for them, and the bank that came of it.
struct Settlement {
    bool isFinal = false;
    int gold = 0;
    int gear = 0;
    int bank = 0;
    PLAYBENCH_STATE(isFinal, gold, gear, bank)
};

struct Player {
    /// Empty until a character is chosen. The body stays after death, no longer alive.
    Handle body;
    Ref<content::CharacterDef> character;
    Input input;
    Vec2 facing = {1, 0};
    int level = 1;
    double xp = 0;
    int gold = 0;
    int kills = 0;
    /// Level-ups whose choice has not been offered yet.
    int owedChoices = 0;
    /// The same for picks between waves.
    int owedPicks = 0;
    Vec2 dashDirection;
    int dashEndsAt = 0;
    int dashReadyAt = 0;
    /// What is missing from the mode's `max_energy`.
    double spentEnergy = 0;
    /// The recipes that have been offered or made.
    std::vector<Ref<content::EvolutionDef>> spentRecipes;
    /// Whether the character, the camp and the loadout are behind them.
    bool isReady = false;
    LinkedProfile profile;
    Settlement settlement;
    /// Among the floor's rooms: the one that the player is in, or -1, and those entered so far.
    int room = -1;
    std::vector<int> roomsEntered;
    PLAYBENCH_STATE(body, character, input, facing, level, xp, gold, kills, owedChoices, owedPicks,
                    dashDirection, dashEndsAt, dashReadyAt, spentEnergy, spentRecipes, isReady,
                    profile, settlement, room, roomsEntered)
};

struct Projectile {
    Vec2 position;
    Vec2 velocity;
    float radius = 0;
    double damage = 0;
    int ticksLeft = 0;
    /// The targets that it can still hit, the one that stops it included.
    int hitsLeft = 1;
    Team team = Team::Players;
    Handle owner;
    Ref<content::WeaponDef> weapon;
    std::vector<RecentHit> passedThrough = {};
    /// The radius of its splash.
    float splash = 0;
    /// The owner as it was, among the makers, and the weapon's level then.
    int snapshot = -1;
    int level = 1;
    PLAYBENCH_STATE(position, velocity, radius, damage, ticksLeft, hitsLeft, team, owner, weapon,
                    passedThrough, splash, snapshot, level)
};

/// A blade that is out. It moves with its owner, and holds its direction.
struct Swing {
    /// Where it is swung from. A script can make that another than its maker.
    Handle owner;
    Ref<content::WeaponDef> weapon;
    Vec2 direction;
    float reach = 0;
    /// The cosine of half its arc.
    float edge = 0;
    double damage = 0;
    int since = 0;
    int endsAt = 0;
    /// Sorted.
    std::vector<Handle> hit = {};
    int snapshot = -1;
    int level = 1;
    PLAYBENCH_STATE(owner, weapon, direction, reach, edge, damage, since, endsAt, hit, snapshot,
                    level)
};

struct Hazard {
    Ref<content::HazardDef> type;
    Vec2 position;
    Vec2 velocity;
    int since = 0;
    /// Its maker and the side that it spares; nobody for one that a wave placed.
    Handle owner;
    Team team = Team::Nobody;
    /// Whether it is part of the level, and so never ends.
    bool isPlaced = false;
    int snapshot = -1;

    PLAYBENCH_STATE(type, position, velocity, since, owner, team, isPlaced, snapshot)
};

enum class PickupKind : std::uint8_t { Gold, Health, Chest, Xp, Item };

struct Pickup {
    PickupKind kind = PickupKind::Gold;
    Vec2 position;
    double amount = 0;
    /// The player that it flies to, or -1.
    int drawnTo = -1;
    float speed = 0;
    Ref<content::ItemDef> item = {};
    /// Whether the item fell out of a player's bag, and so is not gained anew.
    bool wasHeld = false;

    PLAYBENCH_STATE(kind, position, amount, drawnTo, speed, item, wasHeld)
};

/// A pickup that waits in a level which the players have left.
struct LeftPickup {
    Ref<content::LevelDef> level;
    Pickup pickup;

    PLAYBENCH_STATE(level, pickup)
};

/// A lasting enemy that waits in a level which the players have left.
struct LeftEnemy {
    Ref<content::LevelDef> level;
    Ref<content::EnemyDef> enemy;
    Vec2 position;
    double healthFactor = 1;
    double scaleFactor = 1;

    PLAYBENCH_STATE(level, enemy, position, healthFactor, scaleFactor)
};

enum class OfferKind : std::uint8_t {
    Character,
    LevelUp,
    Pick,
    Treasure,
    Loadout,
    Evolution,
    Shop,
    Camp,
    Dialogue,
    Inventory,
    Trade
};

enum class OptionKind : std::uint8_t { Take, Reroll, Leave, Answer, Use, Equip, Unequip, Sell };

struct Option {
    Source source = {};
    /// The level that choosing it gives.
    int level = 1;
    OptionKind kind = OptionKind::Take;
    int price = 0;
    bool isSold = false;
    /// Whether it can be chosen now.
    bool isAvailable = true;
    /// For an answer: its position among the line's choices, or -1 to go on.
    int choice = -1;
    /// The copies that a treasure gives.
    int count = 1;

    PLAYBENCH_STATE(source, level, kind, price, isSold, isAvailable, choice, count)
};

/// A decision that play waits for. A player answers the first of theirs.
struct Offer {
    OfferKind kind = OfferKind::Character;
    int player = 0;
    std::vector<Option> options = {};
    Ref<content::EvolutionDef> recipe = {};
    Ref<content::ShopDef> shop = {};
    int rerolls = 0;
    Ref<content::NpcDef> npc = {};
    Ref<content::DialogueDef> dialogue = {};
    /// The position of the line that is shown, and its id, by which it is found after an edit.
    int line = 0;
    std::string lineId = {};
    /// Whether the NPC's wares open after the conversation.
    bool leadsToTrade = false;

    PLAYBENCH_STATE(kind, player, options, recipe, shop, rerolls, npc, dialogue, line, lineId,
                    leadsToTrade)
};

/// In the aftermath the last wave is over, and victory waits for the enemies that are left.
enum class WavePhase : std::uint8_t { Waiting, Announcement, Combat, Clear, Shop, Aftermath };

struct WaveState {
    int number = 1;
    WavePhase phase = WavePhase::Waiting;
    /// Ticks played in this phase. Counting up lets a live edit of its length apply at once.
    int elapsed = 0;
    /// Ticks since the last group, at the director's pace; negative before the first.
    double sinceGroup = -1;
    /// The enemies of this wave that have appeared, apart from bosses.
    int came = 0;
    bool bossesCame = false;
    /// Over the whole run: enemies that appeared, and those that `max_alive` held back.
    std::int64_t spawned = 0;
    std::int64_t skipped = 0;
    PLAYBENCH_STATE(number, phase, elapsed, sinceGroup, came, bossesCame, spawned, skipped)
};

struct ObjectiveProgress {
    std::string objective;
    int count = 0;
    PLAYBENCH_STATE(objective, count)
};

/// A quest that has been started.
struct QuestState {
    Ref<content::QuestDef> quest;
    bool complete = false;
    std::vector<ObjectiveProgress> progress = {};
    PLAYBENCH_STATE(quest, complete, progress)
};

/// The way out of a level, while the picture fades.
struct LevelTransition {
    Ref<content::LevelDef> to = {};
    std::string spawn = {};
    Vec2 facing;
    int endsAt = 0;
    bool isToNextFloor = false;
    PLAYBENCH_STATE(to, spawn, facing, endsAt, isToNextFloor)

    bool isUnderway() const { return to || isToNextFloor; }
};

struct LevelState {
    /// Empty for the mode's.
    Ref<content::LevelDef> record;
    Vec2 start;
    /// Sorted keys of the entities, of any level, that have done what they do once.
    std::vector<std::uint64_t> spent;
    /// Sorted: a trigger area's key plus the number of a player who is in it.
    std::vector<std::uint64_t> visits;

    LevelTransition transition;
    /// The tick at which the last journey ended; 0 before the first.
    int arrivedAt = 0;
    std::vector<LeftPickup> left;

    /// The floor that has been reached, and whether play is on it.
    int floor = 0;
    bool isOnFloor = false;
    std::vector<LeftEnemy> leftEnemies;
    PLAYBENCH_STATE(record, start, spent, visits, transition, arrivedAt, left, floor, isOnFloor,
                    leftEnemies)
};

/// A stream for each system, so that a change to one does not move the others' luck.
struct RandomStreams {
    RandomStream waves;
    RandomStream elites;
    RandomStream variation;
    RandomStream hazards;
    RandomStream weapons;
    RandomStream criticals;
    RandomStream drops;
    RandomStream offers;
    RandomStream scripts;
    RandomStream shop;
    PLAYBENCH_STATE(waves, elites, variation, hazards, weapons, criticals, drops, offers, scripts,
                    shop)
};

struct State {
    std::uint64_t seed = 0;
    Ref<content::ModeDef> mode;
    /// Ticks played. It stands still while an offer is open.
    int tick = 0;
    Outcome outcome = Outcome::Playing;
    bool playersAreInvulnerable = false;
    /// A trial has no camp and no choice of loadout, and changes no profile.
    bool isTrial = false;
    RandomStreams random;
    LevelState level;
    WaveState wave;
    DirectorState director;
    std::vector<Player> players;
    std::vector<Offer> offers;
    int livingEnemies = 0;
    Columns actors;
    Handles handles;
    std::vector<Kit> kits;
    /// Defenders and walls to defend.
    std::vector<Handle> structures;
    std::vector<Projectile> projectiles;
    std::vector<Swing> swings;
    std::vector<Hazard> hazards;
    std::vector<Pickup> pickups;
    /// Sorted.
    std::vector<std::string> flags;
    std::vector<QuestState> quests;
    ActorSnapshots snapshots;
    PLAYBENCH_STATE(seed, mode, tick, outcome, playersAreInvulnerable, isTrial, random, level, wave,
                    director, players, offers, livingEnemies, actors, handles, kits, structures,
                    projectiles, swings, hazards, pickups, flags, quests, snapshots)
};

/// `nobody` once the actor has been removed.
inline Row rowOf(const State& state, Handle handle) {
    if (handle.index < 0) {
        return nobody;
    }
    const HandleSlot& slot = state.handles.slots[handle.index];
    return slot.generation == handle.generation ? slot.row : nobody;
}

/// An empty handle for `nobody`.
inline Handle handleOf(const State& state, Row row) {
    return row == nobody ? Handle{} : state.actors.identity[row].handle;
}

/// Null if the actor has none.
inline const Kit* findKit(const State& state, Row row) {
    const int kit = state.actors.identity[row].kit;
    return kit < 0 ? nullptr : &state.kits[kit];
}

} // namespace playbench::sim
