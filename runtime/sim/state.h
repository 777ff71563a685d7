#pragma once

#include "runtime/base/random.h"
#include "runtime/sim/actors/actors.h"
#include "runtime/sim/simulation.h"

#include <string>
#include <vector>

/// Everything that a run is, as plain data. Times are ticks and distances are pixels.
namespace playbench::sim {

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
    Vec2 dashDirection;
    int dashEndsAt = 0;
    int dashReadyAt = 0;
    /// What is missing from the mode's `max_energy`.
    double spentEnergy = 0;
    /// The recipes that have been offered or made.
    std::vector<Ref<content::EvolutionDef>> spentRecipes;
    PLAYBENCH_STATE(body, character, input, facing, level, xp, gold, kills, owedChoices,
                    dashDirection, dashEndsAt, dashReadyAt, spentEnergy, spentRecipes)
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
    std::vector<Handle> passedThrough = {};
    PLAYBENCH_STATE(position, velocity, radius, damage, ticksLeft, hitsLeft, team, owner, weapon,
                    passedThrough)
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

    PLAYBENCH_STATE(type, position, velocity, since, owner, team, isPlaced)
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

    PLAYBENCH_STATE(kind, position, amount, drawnTo, speed, item)
};

/// A pickup that waits in a level which the players have left.
struct LeftPickup {
    Ref<content::LevelDef> level;
    Pickup pickup;

    PLAYBENCH_STATE(level, pickup)
};

enum class OfferKind : std::uint8_t {
    Character,
    LevelUp,
    Evolution,
    Shop,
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

    PLAYBENCH_STATE(source, level, kind, price, isSold, isAvailable, choice)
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

enum class WavePhase : std::uint8_t { Waiting, Announcement, Combat, Clear, Shop };

struct WaveState {
    int number = 1;
    WavePhase phase = WavePhase::Waiting;
    /// Ticks played in this phase. Counting up lets a live edit of its length apply at once.
    int elapsed = 0;
    /// The value of `elapsed` at the last group, or -1.
    int lastGroup = -1;
    bool bossesCame = false;
    /// Over the whole run: enemies that appeared, and those that `max_alive` held back.
    std::int64_t spawned = 0;
    std::int64_t skipped = 0;
    PLAYBENCH_STATE(number, phase, elapsed, lastGroup, bossesCame, spawned, skipped)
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
struct Journey {
    Ref<content::LevelDef> to;
    std::string spawn;
    Vec2 facing;
    int endsAt = 0;

    PLAYBENCH_STATE(to, spawn, facing, endsAt)
};

struct LevelState {
    /// Empty for the mode's.
    Ref<content::LevelDef> record;
    Vec2 start;
    /// Sorted keys of the entities, of any level, that have done what they do once.
    std::vector<std::uint64_t> spent;
    /// Sorted: a trigger area's key plus the number of a player who is in it.
    std::vector<std::uint64_t> visits;

    Journey journey;
    /// The tick at which the last journey ended; 0 before the first.
    int arrivedAt = 0;
    std::vector<LeftPickup> left;

    PLAYBENCH_STATE(record, start, spent, visits, journey, arrivedAt, left)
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
    RandomStreams random;
    LevelState level;
    WaveState wave;
    std::vector<Player> players;
    std::vector<Offer> offers;
    int livingEnemies = 0;
    Columns actors;
    Handles handles;
    std::vector<Kit> kits;
    std::vector<Projectile> projectiles;
    std::vector<Hazard> hazards;
    std::vector<Pickup> pickups;
    /// Sorted.
    std::vector<std::string> flags;
    std::vector<QuestState> quests;
    PLAYBENCH_STATE(seed, mode, tick, outcome, playersAreInvulnerable, random, level, wave, players,
                    offers, livingEnemies, actors, handles, kits, projectiles, hazards, pickups,
                    flags, quests)
};

} // namespace playbench::sim
