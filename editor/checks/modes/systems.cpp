#include "editor/checks/checks.h"
#include "editor/checks/survey/topics.h"
#include "editor/project/field_values.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {

namespace {

class SystemsCheck {
public:
    explicit SystemsCheck(Inspection& record) : record_(record), mode_(&record.value()) {}

    void places() {
        if (textAt(mode_, "/level").empty() && !hasFloors()) {
            record_.error("no-place", "",
                          "This mode has nowhere to play. Give it a level, or floors.");
        }
        if (isSetAt(mode_, "/defense/lanes") && !has(Topic::Lanes)) {
            clash("/defense/lanes", "Lanes are on, but none of the mode's levels has a lane.",
                  "false");
        }
        if (hasWalls() && !has(Topic::WallsPlaced)) {
            clash(
                "/defense/walls",
                "Walls are defended, but none of the mode's levels or rooms has a wall to defend.",
                "false");
        }
        const Json& floors = listAt(mode_, "/floors");
        for (std::size_t index = 0; index < floors.size(); ++index) {
            const std::string pointer = childPointer("/floors", index);
            for (const char* field : {"/guards", "/waves_to_outlive"}) {
                if (!hasWaves() && numberAt(&floors[index], field) > 0) {
                    clash(pointer + field,
                          "A floor's guards and waves come from the wave table, and this mode has "
                          "none.",
                          "0");
                }
            }
            if (numberAt(&floors[index], "/chests") > 0 &&
                textAt(&floors[index], "/loot").empty()) {
                clash(pointer + "/chests",
                      "These chests are empty, because the floor has no loot table.", "0");
            }
        }
    }

    void waves() {
        for (const auto& [pointer, what] : {std::pair{"/director/enabled", "The director has"},
                                            std::pair{"/defense/lanes", "Lanes have"},
                                            std::pair{"/waves/endless", "Endless has"}}) {
            if (!hasWaves() && isSetAt(mode_, pointer)) {
                clash(pointer, std::string(what) + " no effect without a wave table.", "false");
            }
        }
        if (isSetAt(mode_, "/waves/must_clear") &&
            (isSetAt(mode_, "/waves/endless") || hasFloors())) {
            clash("/waves/must_clear",
                  "There is no last wave to clear, with endless waves or floors.", "false");
        }
        if (numberAt(mode_, "/waves/picks") == 0) {
            return;
        }
        if (!hasWaves()) {
            clash("/waves/picks", "Picks come between waves, and this mode has none.", "0");
        } else if (numberAt(mode_, "/level_ups/choices") == 0) {
            clash("/waves/picks", "A pick offers as many upgrades as a level-up does, which is 0.",
                  "0");
        } else if (record_.recordCount("upgrades") == 0) {
            clash("/waves/picks", "There is no upgrade to pick.", "0");
        }
    }

    void bodies() {
        const char* pointer = "/player/has_body";
        if (isSetAt(mode_, pointer)) {
            return;
        }
        if (hasFloors()) {
            clash(pointer, "A player without a body cannot walk to a floor's exit.", "true");
        } else if (!hasWalls() && textAt(mode_, "/lose_condition").empty()) {
            clash(pointer, "With no body and no wall to defend, the run cannot be lost.", "true");
        } else if (record_.recordCount("defenders") == 0) {
            clash(pointer, "With no body and no defender, nobody fights.", "true");
        }
    }

    void growth() {
        if (isSetAt(mode_, "/synergies") && record_.recordCount("synergies") == 0) {
            clash("/synergies", "Synergies are on, but the project has none.", "false");
        }
        const bool hasProfile = isSetAt(mode_, "/profile/enabled");
        for (const char* pointer :
             {"/profile/armory", "/profile/skills", "/loadout/locked_weapons"}) {
            if (!hasProfile && !listAt(mode_, pointer).empty()) {
                record_.warning(code, pointer,
                                "Nobody can get these, because the mode keeps no profile.",
                                Fix{"Switch the profile on", Fix::Kind::Set, record_.key(),
                                    "/profile/enabled", "true"});
            }
        }
        if (!listAt(mode_, "/loadout/locked_weapons").empty() &&
            listAt(mode_, "/loadout/weapons").empty()) {
            record_.warning(code, "/loadout/locked_weapons",
                            "A loadout needs a weapon that is not locked, or it is never offered.");
        }
        const Json& armory = listAt(mode_, "/profile/armory");
        for (std::size_t index = 0; index < armory.size(); ++index) {
            const std::string id = textAt(&armory[index], "");
            if (const std::string type = textAt(record_.valueOf({"items", id}), "/item_type");
                type == "passive" || type == "key_item" || type == "consumable") {
                record_.warning(code, childPointer("/profile/armory", index),
                                "The armory sells only equipment, and " + inQuotes(id) +
                                    " is none.");
            }
        }
    }

    void saving() {
        const bool saves = isSetAt(mode_, "/saving/by_hand") ||
                           isSetAt(mode_, "/saving/on_travel") || isSetAt(mode_, "/saving/on_quit");
        if (!saves && isSetAt(mode_, "/saving/strict")) {
            clash("/saving/strict", "Saving is strict, but nothing ever saves.", "false");
        }
    }

private:
    static constexpr auto code = "systems-clash";

    bool has(Topic topic) {
        return (record_.modesWhere(appears(record_.key())) & record_.modesWhere(about(topic))) != 0;
    }
    bool hasFloors() const { return !listAt(mode_, "/floors").empty(); }
    bool hasWaves() const { return !textAt(mode_, "/wave_table").empty(); }
    bool hasWalls() const { return isSetAt(mode_, "/defense/walls"); }

    void clash(const std::string& pointer, const std::string& message, const std::string& cure) {
        record_.warning(code, pointer, message,
                        Fix{"Set " + lastStep(pointer) + " to " + cure, Fix::Kind::Set,
                            record_.key(), pointer, cure});
    }

    Inspection& record_;
    const Json* mode_;
};

} // namespace

void checkSystems(Inspection& record) {
    if (record.key().type != "modes" || record.hasErrorWithin("")) {
        return;
    }
    SystemsCheck check(record);
    check.places();
    check.waves();
    check.bodies();
    check.growth();
    check.saving();
}

} // namespace playbench::editor
