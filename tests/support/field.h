#pragma once

#include "tests/support/run.h"

namespace playbench::tests {

/// Two JSON texts as one, in which the second has the last word.
inline std::string mergedJson(const std::string& base, const std::string& changes) {
    Json all = Json::parse(base);
    all.merge_patch(Json::parse(changes));
    return all.dump();
}

/// A hero with 100 health at (1000, 1000) in an empty field, who has a bag of four slots. An enemy
/// "dummy" stands still with 10 health, a "post" has a million, and the weapon "zap" strikes
/// for 10.
///
/// `changes` is JSON that is merged into the records, by TYPE/ID. Beside those, "things" lists
/// entities as [pixels to the right of the hero, role, width], and "wall" puts a wall between x =
/// 1024 and 1040, from top to bottom.
inline Project fieldWith(const std::string& changes) {
    Json all = Json::parse(R"({
        "modes/main": {"name": "Main", "level": "field", "player": {"inventory_slots": 4},
                       "pickups": {"health_orb_chance": 0}},
        "characters/hero": {"name": "Hero"},
        "enemies/dummy": {"name": "Dummy", "max_health": 10, "move_speed": 0, "contact_damage": 0,
                          "xp_value": 0, "gold_chance": 0, "knockback_resistance": 1,
                          "wobble": {"amplitude": 0}},
        "enemies/post": {"extends": "dummy", "name": "Post", "max_health": 1000000},
        "weapons/zap": {"name": "Zap", "damage": 10, "attack": {"kind": "strike"}},
        "levels/field": {"name": "Field", "width": 256, "height": 128, "tile_size": 16},
        "things": [], "wall": false})");
    all.merge_patch(Json::parse(changes));
    Json entities = Json::parse(R"([{"role": {"kind": "player_start"}, "x": 1000, "y": 1000}])");
    for (const Json& thing : all["things"]) {
        const int width = thing.size() > 2 ? thing[2].get<int>() : 0;
        entities.push_back({{"role", thing[1]},
                            {"x", 1000 + thing[0].get<int>()},
                            {"y", width > 0 ? 900 : 1000},
                            {"width", width},
                            {"height", width > 0 ? 200 : 0}});
    }
    Json& layers = all["levels/field"]["layers"];
    layers.push_back({{"kind", "entities"}, {"entities", entities}});
    if (all["wall"].get<bool>()) {
        const std::string row = std::string(64, '.') + '#' + std::string(191, '.');
        layers.push_back({{"kind", "collision"}, {"rows", std::vector(128, row)}});
    }
    all.erase("things");
    all.erase("wall");
    Project project({survivors().find(editor::RecordKey::project())});
    for (const auto& [name, record] : all.items()) {
        project = withFile(project, name, record.dump().c_str());
    }
    return project;
}

/// A run of fieldWith.
class Field : public Run {
public:
    explicit Field(const std::string& changes) : Run(fieldWith(changes), "hero") {}
    explicit Field(const Project& project) : Run(project, "hero") {}

    /// Runs actions as the hero, as one command.
    void cheat(const std::string& actions) {
        must(simulation().apply(sim::Cheat{.text = actions}));
    }

    /// Puts on, takes off or uses an item of the bag.
    void handle(const std::string& item) {
        must(simulation().apply(sim::OpenInventory{0}));
        const auto wanted = source<content::ItemDef>(sim::SourceKind::Item, item);
        const auto& options = offer().options;
        choose(static_cast<int>(std::ranges::find(options, wanted, &sim::Option::source) -
                                options.begin()));
        leave();
    }

    int weaponLevel(const std::string& id) {
        return sim::levelOf(world(), body(),
                            source<content::WeaponDef>(sim::SourceKind::Weapon, id));
    }

    double ownHealth() { return health(body()); }
    double maxHealth() { return world().actors.maxHealth[body()]; }
    int gold() { return player().gold; }

    /// What the first enemy of this kind has lost.
    double damageTo(const std::string& id) {
        const sim::Row row = enemies(id).at(0);
        return world().actors.maxHealth[row] - health(row);
    }
};

} // namespace playbench::tests
