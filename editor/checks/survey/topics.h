#pragma once

#include "editor/project/resolved_project.h"
#include "editor/schema/fields.h"

#include <array>

/// The things that the Survey knows. An Atom is a hash of a topic and of what it is about.
namespace playbench::editor {

/// Names one thing that the Survey knows, such as "a player can have the sword". `about` makes
/// them.
using Atom = std::uint64_t;

/// A set of modes, as bits. A mode may have a bit for each of its characters.
using Modes = std::uint64_t;

/// Who can carry modifiers and triggers. A wall to defend counts as a defender.
enum class Holder : std::uint8_t { Player, Enemy, Defender };

inline constexpr std::array allHolders = {Holder::Player, Holder::Enemy, Holder::Defender};

enum class Topic : std::uint8_t {
    // Of a record, the modes in which:
    Appears,         ///< it can come into play.
    Needed,          ///< it appears, is shown, or is named by a record that is needed.
    Chosen,          ///< the character may be the one that is played.
    Extended,        ///< another record extends it.
    Listed,          ///< the mode's or a shop's list takes it. An empty id is the list of all.
    Has,             ///< a holder can have it.
    Works,           ///< its modifiers, triggers and tags can count for a holder.
    Wields,          ///< a holder can fire the weapon, carried or not.
    Reads,           ///< a script reads a holder's stat.
    NonZero,         ///< the stat can be other than 0 before percents and factors.
    Shelved,         ///< a shop has the tier.
    FullyShelved,    ///< a shop sells every item of the tier.
    HasItems,        ///< an item has the tier.
    InLoadout,       ///< the weapon can be chosen before the run.
    BesidesLoadout,  ///< a player can get the weapon in another way.
    Locked,          ///< the weapon is among the locked ones of a loadout.
    Unlocked,        ///< an action unlocks the weapon.
    Drops,           ///< the loot table is rolled, and not only chosen from.
    OffersChoice,    ///< a chest offers a choice from the loot table.
    OpensWares,      ///< the dialogue has the action `trade`.
    Entered,         ///< players come to the level as a place of its own.
    EnteredAtStart,  ///< a mode or an exit leads to the level without naming a spawn point.
    IsRoom,          ///< the level is part of a floor.
    IsStartRoom,     ///< a generator digs the level out around the start.
    PostsGuards,     ///< a floor's guards come from the wave table.
    PlayedEndlessly, ///< the wave table's last wave is not the end.

    // Of a flag or a tag, the modes in which:
    FlagSet,   ///< a script that can run sets it.
    FlagRead,  ///< any script reads it.
    TagHeld,   ///< someone can have it.
    TagCounts, ///< it can count towards a synergy.
    RoomTag,   ///< a generator picks rooms by it.

    // The modes that have:
    Waves,
    SecondWave,
    EliteRolls,
    WaveHazards,
    Floors,
    WayDown,
    Travel,
    Lanes,
    WallsPlaced,
    WallsDefended,
    Dashes,
    Bag,
    Equipping,
    Profile,
    Synergies,
    TwoWeapons,
    ChestDrops,
    EvolutionDelivery,
    /// A dialogue whose actions can set off triggers.
    TriggersInTalk,
    /// A `trade` in such a trigger.
    TradeByTrigger,

    // Totals:
    Levels,     ///< of a weapon, upgrade or item that one player can gain.
    TagCount,   ///< of things with a tag that one player can have at once.
    SkillBonus, ///< of all skills' modifiers, by stat and operation. Factors add up as logarithms.
    RoomSide,   ///< The longest side of a room that a generator with the tag has space for.

    // Lists of names:
    ModeIds,
    SoloModes, ///< Those for one player.
    Cast,      ///< The characters that a mode lists. An empty id is the list of all.
    ModeOfBit, ///< The mode that has a bit.
    Flags,
    Tags,
    Carriers,   ///< The records with a tag, as "type/id".
    Rooms,      ///< The levels with a tag that can be picked as rooms.
    Pickers,    ///< The generators that ask for a tag.
    Arrivals,   ///< A level's named spawn points and player starts.
    Objectives, ///< Of a quest.

    // Sets of waves:
    WavesInUse, ///< in which a record can be in play.
    TableWaves, ///< of one wave table.
    AnyWave,    ///< of all modes.
    RolledAt,   ///< that roll records of a type.

    // Cycles, each under its first record:
    PrerequisiteCycle,
    RecipeCycle,
    ScriptLoop,
    FiringLoop,

    // Steps between rules:
    Both,
    Either,
    InAnyMode,
    /// Supplies that exclude each other.
    Group,
};

constexpr Atom never = 0;
constexpr Atom always = 1;
/// Holds in a mode of its own, which stands for whatever uses content outside the project's modes:
/// the team's own game, and the editor's generator view.
constexpr Atom outside = 2;

/// The bit of that mode. The project's modes have the others.
constexpr int outsideBit = 0;
constexpr Modes projectModes = ~Modes{1};

/// The bits that are set, from the lowest.
std::vector<int> bitsOf(Modes modes);

Atom about(Topic topic, std::string_view first = {}, std::string_view second = {});
Atom about(Topic topic, const RecordKey& key);
Atom about(Topic topic, const RecordKey& key, Holder holder);
Atom about(Topic topic, Atom first, Atom second);

inline Atom appears(const RecordKey& key) {
    return about(Topic::Appears, key);
}

/// Whether records of the type are given to a holder, and are not part of one.
bool isCarried(std::string_view type);

/// Whether records of the type have modifiers, triggers and tags.
bool grantsPower(std::string_view type);

/// That the record's modifiers, triggers and tags count for the holder. It is `never` if the record
/// alone rules that out.
Atom worksFor(const RecordKey& key, const Json& value, Holder holder);

bool isEquipment(const Json& item);

/// The set of waves at which the record can be in play.
Atom wavesInUse(const RecordKey& key);

} // namespace playbench::editor
