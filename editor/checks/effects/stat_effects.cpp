#include "editor/checks/checks.h"
#include "editor/checks/effects/holders.h"
#include "editor/project/field_values.h"
#include "runtime/base/wording.h"
#include "runtime/content/engine_stats.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {
namespace {

using content::EngineStat;

std::optional<EngineStat> engineStatOf(const RecordKey& stat) {
    const int position = script::findDeclaration(content::engineStats, stat.id);
    return position >= 0 ? std::optional(static_cast<EngineStat>(position)) : std::nullopt;
}

bool engineReads(EngineStat stat, Holder holder) {
    switch (stat) {
    case EngineStat::ContactDamage:
    case EngineStat::XpValue:
        return holder == Holder::Enemy;
    case EngineStat::PickupRange:
    case EngineStat::Regeneration:
    case EngineStat::XpGain:
        return holder == Holder::Player;
    case EngineStat::MoveSpeed:
    case EngineStat::KnockbackResistance:
        return holder != Holder::Defender;
    default:
        return true;
    }
}

/// Whether an enemy has the stat from a field of the same name.
bool isEnemyField(const RecordKey& stat) {
    const schema::Node& enemies = *schema::Catalog::builtIn()->find("enemies");
    return engineStatOf(stat) && schema::findProperty(enemies.properties, stat.id) != nullptr;
}

Modes modesThatRead(Inspection& record, const RecordKey& stat, Holder holder) {
    const auto engine = engineStatOf(stat);
    return engine && engineReads(*engine, holder)
               ? ~Modes{0}
               : record.modesWhere(about(Topic::Reads, stat, holder));
}

bool isReadAtAll(Inspection& record, const RecordKey& stat) {
    return std::ranges::any_of(
        allHolders, [&](Holder holder) { return modesThatRead(record, stat, holder) != 0; });
}

/// Whether there is anything for a percent or a factor to work on.
bool mayHaveBase(Inspection& record, const RecordKey& stat) {
    const auto engine = engineStatOf(stat);
    const Json* def = record.valueOf(stat);
    const double usual =
        engine ? content::engineStats.at(static_cast<std::size_t>(*engine)).base : 0;
    return record.holds(about(Topic::NonZero, stat)) || numberAt(def, "/base", usual) != 0 ||
           numberAt(def, "/enemy_base") != 0 || isEnemyField(stat);
}

/// Why the stat means nothing to whoever has the record; empty if it may. A stat that nothing at
/// all reads is reported in its own record.
std::string whyItIsUnread(Inspection& record, const RecordKey& stat) {
    std::vector<Holder> holders;
    for (const Holder holder : allHolders) {
        const Modes modes = record.modesWhere(worksFor(record.key(), record.value(), holder));
        if ((modes & modesThatRead(record, stat, holder)) != 0) {
            return "";
        }
        if (modes != 0) {
            holders.push_back(holder);
        }
    }
    if (holders.empty()) {
        return whyItNeverWorks(record);
    }
    return isReadAtAll(record, stat) ? "where it is in play, nothing reads the " +
                                           inQuotes(stat.id) + " of " + describeHolders(holders)
                                     : "";
}

std::string whyModifierIdles(Inspection& record, const Json& modifier, const RecordKey& stat) {
    const std::string operation = textOf(modifier, "operation");
    if (numberAt(&modifier, "/value") == (operation == "multiply" ? 1 : 0)) {
        return "its value changes nothing";
    }
    if (operation != "flat" && !mayHaveBase(record, stat)) {
        return inQuotes(stat.id) + " is always 0, and so is any share of it. Make it flat";
    }
    return whyItIsUnread(record, stat);
}

std::string whyStartingValueIdles(Inspection& record, const RecordKey& stat) {
    const std::string& type = record.key().type;
    if ((type == "enemies" && isEnemyField(stat)) ||
        (type == "defenders" && engineStatOf(stat) == EngineStat::MaxHealth)) {
        return "the record's own field " + inQuotes(stat.id) + " is used instead";
    }
    return whyItIsUnread(record, stat);
}

void checkStatUse(Inspection& record, const Reference& use) {
    const bool isModifier = use.pointer.ends_with("/stat") &&
                            lastStep(parentPointer(parentPointer(use.pointer))) == "modifiers";
    if ((!isModifier && !use.pointer.starts_with("/stats/")) || !servesOnly(record, use.pointer)) {
        return;
    }
    const std::string why =
        isModifier ? whyModifierIdles(
                         record, *findValue(record.value(), parentPointer(use.pointer)), use.target)
                   : whyStartingValueIdles(record, use.target);
    if (!why.empty()) {
        record.advice(noEffectCode, use.pointer,
                      (isModifier ? "This modifier" : "This starting value") +
                          (" has no effect: " + why + "."));
    }
}

} // namespace

void checkStatEffects(Inspection& record) {
    const RecordKey& key = record.key();
    if (key.type == "stats" && record.holds(about(Topic::Needed, key)) &&
        !record.holds(about(Topic::Extended, key)) && !isReadAtAll(record, key)) {
        record.advice(noEffectCode, "",
                      "No formula or condition in play reads the stat " + inQuotes(key.id) +
                          ", so its modifiers change nothing.");
    }
    if (!grantsPower(key.type) || !record.holds(appears(key))) {
        return;
    }
    for (const Reference& reference : record.references()) {
        if (reference.target.type == "stats" && reference.place != Reference::Place::Script) {
            checkStatUse(record, reference);
        }
    }
}

} // namespace playbench::editor
