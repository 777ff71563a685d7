#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// Every word of the language, declared once. The parser, the checks, completion and the
/// documentation all read these lists; each list is in the order of its enumeration.
namespace playbench::script {

/// Whom a word is about: `other.health`, `self.apply_status:burn`.
enum class Subject : std::uint8_t {
    Self,
    Other,
    OtherOrSelf, ///< The other party if the event has one.
};

enum class Variable : std::uint8_t {
    Wave,
    Level,
    Amount,
    Time,
    Enemies,
    Base,
    Rerolls,
    FloorNumber,
    Won,
    Lost,
    WallHealth,
    Health,
    PlayerLevel,
    Gold,
    Bank,
    Gear,
    Runs,
    Kills,
};

enum class Question : std::uint8_t {
    QuestComplete,
    QuestActive,
    HasItem,
    HasUpgrade,
    HasWeapon,
    HasStatus,
    Flag,
    Enemy,
    Elite,
    Tag,
    Item,
    HasDefender,
    HasSkill,
};

/// An action's position in `verbs()`. One that no other code names needs no enumerator.
enum class Verb : std::uint8_t {
    Heal,
    Damage,
    Blast,
    GiveGold,
    TakeGold,
    GiveXp,
    GiveItem,
    TakeItem,
    GiveUpgrade,
    GiveWeapon,
    ApplyStatus,
    ClearStatus,
    SetFlag,
    ClearFlag,
    StartQuest,
    Progress,
    Spawn,
    PlaceHazard,
    Vanish,
    Stun,
    Trade,
    AddDefender,
    Unlock,
    Fire,
    SetDamage,
    Repair,
};

enum class TriggerEvent : std::uint8_t {
    Gain,
    Interval,
    Hit,
    Hurt,
    Kill,
    Death,
    Dash,
    Pickup,
    LevelUp,
    WaveStart,
    WaveEnd,
    Deal,
    Arrive,
};

/// What follows the colon.
enum class Argument : std::uint8_t { None, Record, Word, Objective, Formula, OptionalFormula };

/// A named value in brackets, as `count` in `spawn:walker(count=2)`.
struct OptionDeclaration {
    std::string_view name;
    double fallback = 0;
};

struct Declaration {
    std::string_view name;
    std::string_view help;
    Argument argument = Argument::None;
    /// The content type that a Record or Objective argument names.
    std::string_view recordType = {};
    /// Whom it is about when the script does not say.
    Subject subject = Subject::Self;
    std::vector<OptionDeclaration> options = {};
};

struct FunctionDeclaration {
    std::string_view name;
    std::string_view usage;
    int fewestArguments = 1;
    int mostArguments = 1;
    double (*apply)(std::span<const double>) = nullptr;
};

const std::vector<Declaration>& variables();
const std::vector<Declaration>& questions();
const std::vector<Declaration>& verbs();
const std::vector<Declaration>& triggerEvents();
const std::vector<FunctionDeclaration>& functions();

/// Whether a variable describes `self` or `other`, not the run or the script's owner.
constexpr bool belongsToActor(Variable variable) {
    return variable >= Variable::Health;
}

/// How a question or action is written: "spawn:<id>(count=1, scale=1)".
std::string usageOf(const Declaration& declaration);

/// The position of `name` in a list, or -1.
template <class Declarations>
int findDeclaration(const Declarations& list, std::string_view name) {
    for (std::size_t index = 0; index < list.size(); ++index) {
        if (list[index].name == name) {
            return static_cast<int>(index);
        }
    }
    return -1;
}

template <class Declarations>
std::vector<std::string> namesOf(const Declarations& list) {
    std::vector<std::string> names;
    names.reserve(list.size());
    for (const auto& declaration : list) {
        names.emplace_back(declaration.name);
    }
    return names;
}

} // namespace playbench::script
