#include "editor/checks/checks.h"
#include "editor/checks/effects/holders.h"
#include "editor/checks/survey/name_index.h"
#include "editor/checks/survey/script_sites.h"
#include "editor/project/field_values.h"
#include "editor/schema/scripts.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {
namespace {

/// Finds the fields of a record in play that nothing comes of.
class FieldsCheck {
public:
    FieldsCheck(Inspection& record, Modes modes)
        : record_(record), value_(&record.value()), modes_(modes) {}

    void conditions() {
        record_.forEachField([&](const schema::Field& field) {
            const auto parsed = field.node.script == schema::ScriptKind::Condition
                                    ? schema::parseScript(field.node, field.value)
                                    : std::nullopt;
            if (parsed && *parsed && constantOf((*parsed)->expressions.front()) == 0.0) {
                advise(field.pointer, "This condition never holds.");
            }
        });
    }

    void item() {
        const bool isConsumable = textAt(value_, "/item_type") == "consumable";
        for (const auto& [pointer, isSet] :
             {std::pair{"/heal", numberAt(value_, "/heal") > 0},
              std::pair{"/action", !script::isBlank(textAt(value_, "/action"))}}) {
            if (isSet && !isConsumable) {
                advise(pointer, "Only a consumable is used, so this has no effect.");
            } else if (isSet && lacks(about(Topic::Bag))) {
                advise(pointer, "A consumable is used from the bag, and no mode that has this one "
                                "has 'inventory_slots'.");
            }
        }
        if (value_->contains("weapon") && isEquipment(*value_) &&
            lacks(worksFor(record_.key(), *value_, Holder::Player))) {
            advise("/weapon", "This weapon is never granted: " + whyItNeverWorks(record_) + ".");
        }
    }

    void lootTable() {
        const Json& entries = listAt(value_, "/entries");
        if (!entries.empty() && numberAt(value_, "/drop_chance") <= 0 &&
            lacks(about(Topic::OffersChoice, record_.key()))) {
            advise("/drop_chance", "With a chance of 0, none of the entries ever drops.");
        }
        weights("/entries", "With a weight of 0, this entry never drops.");
    }

    void waveTable() { weights("/rules/members", "With a weight of 0, this enemy never spawns."); }

    void npc() {
        const RecordKey dialogue = {"dialogues", textAt(value_, "/dialogue")};
        const bool sells = !listAt(value_, "/wares").empty();
        if ((sells || isSetAt(value_, "/buys")) && !dialogue.id.empty() &&
            lacks(about(Topic::OpensWares, dialogue)) && lacks(about(Topic::TradeByTrigger))) {
            advise(sells ? "/wares" : "/buys", "Nobody can trade here: the dialogue " +
                                                   inQuotes(dialogue.id) +
                                                   " never runs the action 'trade'.");
        }
    }

    void shop() {
        const Json& listed = listAt(value_, "/tiers");
        const std::set<Json> tiers(listed.begin(), listed.end());
        const Json& items = listAt(value_, "/items");
        for (std::size_t index = 0; index < items.size(); ++index) {
            const std::string id = textAt(&items[index], "");
            if (!tiers.contains(textAt(record_.valueOf({"items", id}), "/tier"))) {
                advise(childPointer("/items", index),
                       inQuotes(id) + " is never on sale here: it has none of this shop's tiers.");
            }
        }
    }

    void mode() {
        if (value_->contains("shop") &&
            (lacks(about(Topic::Waves)) || lacks(about(Topic::SecondWave)))) {
            advise("/shop", "This shop never opens: it comes between two waves.");
        }
        if (value_->contains("level") && !listAt(value_, "/floors").empty() &&
            lacks(about(Topic::WayDown))) {
            advise("/floors", "Players never get to these floors: none of the mode's levels has an "
                              "exit that names no level.");
        }
    }

    void generator() {
        const Json* start = record_.valueOf({"levels", textAt(value_, "/start_room")});
        if (numberAt(start, "/width") > numberAt(value_, "/width") - 2 ||
            numberAt(start, "/height") > numberAt(value_, "/height") - 2) {
            advise("/start_room",
                   "This room is left out: it does not fit inside the floor's edge.");
        }
        const Json& tags = listAt(value_, "/method/room_tags");
        for (std::size_t index = 0; index < tags.size(); ++index) {
            const std::string tag = textAt(&tags[index], "");
            if (record_.namesIn(about(Topic::Rooms, tag)).all().empty()) {
                advise(childPointer("/method/room_tags", index),
                       "No level with the tag " + inQuotes(tag) + " can be picked as a room.");
            }
        }
    }

    void level() {
        double space = 0;
        for (const Json& tag : listAt(value_, "/tags")) {
            space = std::max(space,
                             record_.totalIn(about(Topic::RoomSide, textAt(&tag, "")), outsideBit));
        }
        const char* side =
            numberAt(value_, "/width") >= numberAt(value_, "/height") ? "/width" : "/height";
        if (space > 0 && numberAt(value_, side) > space) {
            advise(side, "This room is never picked: its generators have space for " +
                             formatNumber(space) + " tiles a side at most.");
        }
        if (lacks(about(Topic::Floors))) {
            exitsToFloors();
        }
    }

private:
    bool lacks(Atom atom) { return (modes_ & record_.modesWhere(atom)) == 0; }

    void advise(const std::string& pointer, const std::string& message) {
        if (servesOnly(record_, pointer)) {
            record_.advice(noEffectCode, pointer, message);
        }
    }

    void weights(const std::string& list, const std::string& message) {
        const Json& entries = listAt(value_, list);
        for (std::size_t index = 0; index < entries.size(); ++index) {
            if (!mayBePositive(&entries[index], "/weight")) {
                advise(childPointer(list, index) + "/weight", message);
            }
        }
    }

    void exitsToFloors() {
        record_.forEachField([&](const schema::Field& field) {
            if (field.pointer.ends_with("/role") && textOf(field.value, "kind") == "exit" &&
                !field.value.contains("level")) {
                advise(field.pointer, "This exit never opens: it names no level, and no mode that "
                                      "plays it has floors.");
            }
        });
    }

    Inspection& record_;
    const Json* value_;
    Modes modes_;
};

} // namespace

void checkFieldEffects(Inspection& record) {
    static const std::map<std::string, void (FieldsCheck::*)()> byType = {
        {"items", &FieldsCheck::item},
        {"loot_tables", &FieldsCheck::lootTable},
        {"wave_tables", &FieldsCheck::waveTable},
        {"npcs", &FieldsCheck::npc},
        {"shops", &FieldsCheck::shop},
        {"modes", &FieldsCheck::mode},
        {"generators", &FieldsCheck::generator},
        {"levels", &FieldsCheck::level}};
    const Modes modes = record.modesWhere(appears(record.key()));
    if (modes == 0 || record.hasErrorWithin("")) {
        return;
    }
    FieldsCheck check(record, modes);
    check.conditions();
    if (const auto found = byType.find(record.key().type); found != byType.end()) {
        (check.*found->second)();
    }
}

} // namespace playbench::editor
