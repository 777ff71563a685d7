#include "editor/checks/survey/facts.h"
#include "editor/checks/survey/recipe_parts.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace playbench::editor {
namespace {

Atom playerHas(const RecordKey& key) {
    return isCarried(key.type) ? about(Topic::Has, key, Holder::Player) : appears(key);
}

/// That a mode's list takes the record, by its id or by being empty.
Atom whenListed(const Surveyed& record) {
    const Atom isListed = about(Topic::Listed, record.key);
    record.facts.add(isListed, about(Topic::Listed, record.key.type));
    return isListed;
}

Atom whenPrerequisitesMet(const Surveyed& record) {
    Atom met = always;
    for (const RecordKey& other : record.allNamed(record.key.type, "/prerequisites")) {
        met = record.facts.both(met, playerHas(other));
    }
    return met;
}

/// That a profile brings the record along, from a run of this mode or of another.
Atom whenKept(const Surveyed& record) {
    Facts& facts = record.facts;
    const Atom profile = about(Topic::Profile);
    return facts.both(facts.inAnyMode(facts.both(playerHas(record.key), profile)), profile);
}

void addOwnWeapons(const Surveyed& record, Holder holder) {
    for (const RecordKey& weapon : record.allNamed("weapons", "/weapons")) {
        record.facts.give(weapon, holder, appears(record.key), 1,
                          about(Topic::Group, "characters"));
    }
}

void addCharacter(const Surveyed& character) {
    Facts& facts = character.facts;
    const Atom isPlayed = appears(character.key);
    const Atom isChosen = about(Topic::Chosen, character.key);
    facts.names.emplace_back(about(Topic::Cast), character.key.id);
    facts.add(isChosen, about(Topic::Chosen));
    facts.add(isPlayed, whenListed(character), isChosen);
    addOwnWeapons(character, Holder::Player);
    std::map<RecordKey, double> copies;
    for (const RecordKey& item : character.allNamed("items", "/items")) {
        facts.give(item, Holder::Player, isPlayed, ++copies[item],
                   about(Topic::Group, "characters"));
        facts.add(about(Topic::Works, item, Holder::Player), isPlayed);
    }
    for (const RecordKey& defender : character.allNamed("defenders", "/defenders")) {
        facts.add(appears(defender), isPlayed);
    }
}

void addDefender(const Surveyed& defender) {
    addOwnWeapons(defender, Holder::Defender);
}

void addEnemy(const Surveyed& enemy) {
    Facts& facts = enemy.facts;
    const Atom spawns = appears(enemy.key);
    addOwnWeapons(enemy, Holder::Enemy);
    for (const Json& move : listAt(&enemy.value, "/moves")) {
        facts.add(about(Topic::Wields, {"weapons", textOf(move, "weapon")}, Holder::Enemy), spawns);
    }
    facts.add(about(Topic::Drops, enemy.named("loot_tables", "/loot")),
              enemy.value.contains("loot") ? spawns : never);
    facts.add(about(Topic::ChestDrops),
              numberAt(&enemy.value, "/chest_chance") > 0 ? spawns : never);
}

/// An elite or a hazard.
void addRolled(const Surveyed& record) {
    record.facts.add(appears(record.key), whenListed(record),
                     numberAt(&record.value, "/weight") > 0 ? always : never);
}

void addWeapon(const Surveyed& weapon) {
    Facts& facts = weapon.facts;
    for (const Holder holder : allHolders) {
        const Atom wields = about(Topic::Wields, weapon.key, holder);
        facts.add(wields, about(Topic::Has, weapon.key, holder));
        facts.add(appears(weapon.key), wields);
    }
    facts.add(appears(weapon.named("hazards", "/attack/leaves")), appears(weapon.key));
}

Atom whenOnOffer(const Surveyed& record, Atom isStocked) {
    return record.facts.both(isStocked, mayHold(record.facts, textOf(record.value, "condition")));
}

void addUpgrade(const Surveyed& upgrade) {
    Facts& facts = upgrade.facts;
    const Atom isDrawn = numberAt(&upgrade.value, "/weight") > 0 ? whenListed(upgrade) : never;
    facts.give(upgrade.key, Holder::Player,
               whenOnOffer(upgrade, facts.both(isDrawn, whenPrerequisitesMet(upgrade))));
    if (upgrade.value.contains("defender")) {
        facts.add(about(Topic::Works, upgrade.key, Holder::Defender), playerHas(upgrade.key),
                  appears(upgrade.named("defenders", "/defender")));
    }
}

/// Equipment grants one level while it is worn. Any other item grants one for each copy that is
/// held, or used up.
void addGrantedWeapon(const Surveyed& item, const RecordKey& weapon) {
    Facts& facts = item.facts;
    if (isEquipment(item.value)) {
        facts.give(weapon, Holder::Player, about(Topic::Works, item.key, Holder::Player), 1);
        return;
    }
    for (const Holder holder : allHolders) {
        facts.give(weapon, holder, about(Topic::Has, item.key, holder), 0);
    }
    const bool isUsedUp = textOf(item.value, "item_type") == "consumable";
    facts.supplies.push_back(
        {.total = about(Topic::Levels, weapon),
         .limit = about(Topic::Levels, item.key),
         .amount = isUsedUp ? unlimited : numberAt(&item.value, "/max_count")});
}

void addItem(const Surveyed& item) {
    Facts& facts = item.facts;
    if (const RecordKey tier = item.named("tiers", "/tier"); !tier.id.empty()) {
        facts.add(about(Topic::HasItems, tier), always);
        const Atom isPicked =
            facts.both(about(Topic::Shelved, tier), about(Topic::Listed, item.key));
        facts.give(item.key, Holder::Player,
                   whenOnOffer(item, facts.either(about(Topic::FullyShelved, tier), isPicked)));
    }
    if (isEquipment(item.value)) {
        facts.give(item.key, Holder::Player, whenKept(item));
        facts.add(about(Topic::Works, item.key, Holder::Player), playerHas(item.key),
                  about(Topic::Equipping));
    }
    if (const RecordKey weapon = item.named("weapons", "/weapon"); !weapon.id.empty()) {
        addGrantedWeapon(item, weapon);
    }
}

void addSkill(const Surveyed& skill) {
    Facts& facts = skill.facts;
    const Atom isShown = whenListed(skill);
    facts.add(about(Topic::Needed, skill.key), isShown);
    facts.add(appears(skill.key), isShown, whenPrerequisitesMet(skill));
    facts.add(appears(skill.key), whenKept(skill));
    for (const auto& [bonus, amount] : bonusesOf(skill.value)) {
        facts.supplies.push_back({.total = bonus, .amount = amount});
    }
}

void addSynergy(const Surveyed& synergy) {
    Facts& facts = synergy.facts;
    const Json& needs = listAt(&synergy.value, "/needs");
    facts.add(about(Topic::Needed, synergy.key), about(Topic::Synergies));
    Atom holds = needs.empty() ? never : about(Topic::Synergies);
    for (const Json& need : needs) {
        holds = facts.both(holds, about(Topic::TagCounts, textOf(need, "tag")));
    }
    facts.add(appears(synergy.key), holds);
}

/// The result has the levels of its weapon, and gains those that the weapon would have.
void addRecipe(const Surveyed& recipe) {
    Facts& facts = recipe.facts;
    const RecordKey result = resultOf(&recipe.value);
    const auto parts = partsOf(&recipe.value);
    facts.add(appears(recipe.key), whenListed(recipe));
    facts.links.push_back({Topic::RecipeCycle, recipe.key, result});
    Atom isMade = facts.both(appears(recipe.key), about(Topic::EvolutionDelivery));
    for (const RecipePart& part : parts) {
        isMade = facts.both(isMade, playerHas(part.key));
        facts.links.push_back({Topic::RecipeCycle, part.key, recipe.key});
    }
    if (parts.back().key.type == "weapons" && parts.back().key != parts.front().key) {
        isMade = facts.both(isMade, about(Topic::TwoWeapons));
    }
    facts.give(result, Holder::Player, isMade, 0);
    facts.supplies.push_back({.total = about(Topic::Levels, result),
                              .when = isMade,
                              .limit = about(Topic::Levels, parts.front().key)});
}

void addLootTable(const Surveyed& table) {
    Facts& facts = table.facts;
    const Atom drops = about(Topic::Drops, table.key);
    const Atom offers = about(Topic::OffersChoice, table.key);
    facts.add(appears(table.key), facts.either(drops, offers));
    const Atom yields = numberAt(&table.value, "/drop_chance") > 0 ? appears(table.key) : offers;
    for (const Json& entry : listAt(&table.value, "/entries")) {
        facts.give({"items", textOf(entry, "item")}, Holder::Player,
                   numberAt(&entry, "/weight") > 0 ? yields : never);
    }
}

void addNpc(const Surveyed& npc) {
    Facts& facts = npc.facts;
    const Atom isMet = appears(npc.key);
    const RecordKey dialogue = npc.named("dialogues", "/dialogue");
    facts.add(appears(dialogue), isMet);
    facts.add(appears(npc.named("quests", "/quest")), isMet);
    const Atom opens = dialogue.id.empty() ? always
                                           : facts.either(about(Topic::OpensWares, dialogue),
                                                          about(Topic::TradeByTrigger));
    for (const RecordKey& item : npc.allNamed("items", "/wares")) {
        facts.give(item, Holder::Player, facts.both(isMet, opens));
    }
}

void addQuest(const Surveyed& quest) {
    int position = 0;
    for (const Json& objective : listAt(&quest.value, "/objectives")) {
        // One without an id goes by its position.
        const std::string id = textOf(objective, "id");
        quest.facts.names.emplace_back(about(Topic::Objectives, quest.key),
                                       id.empty() ? std::to_string(position) : id);
        ++position;
    }
}

/// A player is one character in one level, has one weapon of a loadout, and wears one item of each
/// kind.
void addTagCount(const Surveyed& record, const std::string& tag) {
    const RecordKey& key = record.key;
    Supply supply = {.total = about(Topic::TagCount, tag),
                     .when = worksFor(key, record.value, Holder::Player),
                     .amount = 1};
    record.facts.add(about(Topic::TagCounts, tag), supply.when);
    record.facts.names.emplace_back(about(Topic::Carriers, tag), key.name());
    if (key.type == "weapons") {
        supply.when = about(Topic::BesidesLoadout, key);
        record.facts.supplies.push_back({.total = supply.total,
                                         .group = about(Topic::Group, "loadout"),
                                         .when = about(Topic::InLoadout, key),
                                         .unless = supply.when,
                                         .amount = 1});
    } else if (key.type == "items" && isEquipment(record.value)) {
        supply.group = about(Topic::Group, textOf(record.value, "item_type"));
    } else if (key.type == "characters" || key.type == "levels") {
        supply.group = about(Topic::Group, key.type);
    }
    record.facts.supplies.push_back(supply);
}

void addTags(const Surveyed& record) {
    const bool counts = record.key.type != "status_effects" && record.key.type != "synergies" &&
                        worksFor(record.key, record.value, Holder::Player) != never;
    for (const Json& entry : listAt(&record.value, "/tags")) {
        const std::string tag = textAt(&entry, "");
        record.facts.names.emplace_back(about(Topic::Tags), tag);
        for (const Holder holder : allHolders) {
            record.facts.add(about(Topic::TagHeld, tag),
                             worksFor(record.key, record.value, holder));
        }
        if (counts) {
            addTagCount(record, tag);
        }
    }
}

void addStatValues(const Surveyed& record) {
    for (const Reference& reference : record.references) {
        if (reference.target.type != "stats" || reference.place == Reference::Place::Script) {
            continue;
        }
        const std::string operation = parentPointer(reference.pointer) + "/operation";
        if (reference.place == Reference::Place::Key ||
            textAt(&record.value, operation) == "flat") {
            record.facts.add(about(Topic::NonZero, reference.target), always);
        }
    }
}

} // namespace

std::vector<std::pair<Atom, double>> bonusesOf(const Json& skill) {
    std::vector<std::pair<Atom, double>> bonuses;
    for (const Json& modifier : listAt(&skill, "/modifiers")) {
        const std::string operation = textOf(modifier, "operation");
        const double value = numberAt(&modifier, "/value");
        bonuses.emplace_back(
            about(Topic::SkillBonus, textOf(modifier, "stat"), operation),
            numberAt(&skill, "/max_level") *
                (operation == "multiply" ? std::log(std::max(value, 1e-300)) : value));
    }
    return bonuses;
}

void addHoldingFacts(const Surveyed& record) {
    static const std::map<std::string, void (*)(const Surveyed&)> byType = {
        {"characters", addCharacter},
        {"defenders", addDefender},
        {"enemies", addEnemy},
        {"elites", addRolled},
        {"hazards", addRolled},
        {"weapons", addWeapon},
        {"upgrades", addUpgrade},
        {"items", addItem},
        {"skills", addSkill},
        {"synergies", addSynergy},
        {"evolutions", addRecipe},
        {"loot_tables", addLootTable},
        {"npcs", addNpc},
        {"quests", addQuest}};
    if (const auto found = byType.find(record.key.type); found != byType.end()) {
        found->second(record);
    }
    if (isCarried(record.key.type)) {
        for (const Holder holder : allHolders) {
            record.facts.add(appears(record.key), about(Topic::Has, record.key, holder));
        }
    }
    if (grantsPower(record.key.type)) {
        addTags(record);
        addStatValues(record);
    }
}

} // namespace playbench::editor
