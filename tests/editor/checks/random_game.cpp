#include "tests/editor/checks/random_game.h"

#include "runtime/base/random.h"
#include "runtime/script/vocabulary.h"
#include "tests/editor/checks/small_game.h"

namespace playbench::tests {
namespace {

/// Every type has the records "r0" to "r3". Draws are made in braces or one to a statement, so that
/// their order is the same with any compiler.
class GameMaker {
public:
    explicit GameMaker(std::uint64_t seed) : random_(RandomStream::derive(seed, "game")) {}

    Project make() {
        using Maker = Json (GameMaker::*)();
        const std::map<std::string, Maker> makers = {
            {"characters", &GameMaker::character}, {"defenders", &GameMaker::defender},
            {"dialogues", &GameMaker::dialogue},   {"elites", &GameMaker::weighted},
            {"enemies", &GameMaker::enemy},        {"evolutions", &GameMaker::recipe},
            {"generators", &GameMaker::generator}, {"hazards", &GameMaker::weighted},
            {"items", &GameMaker::item},           {"levels", &GameMaker::level},
            {"loot_tables", &GameMaker::loot},     {"npcs", &GameMaker::npc},
            {"shops", &GameMaker::shop},           {"skills", &GameMaker::skill},
            {"stats", &GameMaker::plain},          {"status_effects", &GameMaker::plain},
            {"synergies", &GameMaker::synergy},    {"tiers", &GameMaker::plain},
            {"upgrades", &GameMaker::upgrade},     {"wave_tables", &GameMaker::table},
            {"weapons", &GameMaker::weapon}};
        for (const auto& [type, maker] : makers) {
            for (number_ = 0; number_ < perType; ++number_) {
                add({type, idOf(number_)}, (this->*maker)());
            }
        }
        add({"modes", "main"}, mode());
        add({"modes", "other"}, mode());
        return smallGame(records_);
    }

private:
    static constexpr int perType = 4;

    static std::string idOf(int number) { return "r" + std::to_string(number); }
    std::string id() { return idOf(random_.below(perType)); }
    bool often() { return random_.chance(0.7); }
    bool seldom() { return random_.chance(0.25); }
    int weight() { return seldom() ? 0 : 1; }

    std::string oneOf(const std::vector<std::string>& words) {
        return words[random_.below(static_cast<int>(words.size()))];
    }

    /// Each of the first `count` ids, by chance.
    Json ids(double chance, int count = perType) {
        Json list = Json::array();
        for (int number = 0; number < count; ++number) {
            if (random_.chance(chance)) {
                list.push_back(idOf(number));
            }
        }
        return list;
    }

    /// Leaves out each of these fields by chance.
    Json thinned(Json value, double chance, const std::vector<std::string>& fields) {
        for (const std::string& field : fields) {
            if (random_.chance(chance)) {
                value.erase(field);
            }
        }
        return value;
    }

    std::string action() {
        std::string text = oneOf({"", "", "self.", "other."});
        text +=
            oneOf({"give_item:", "give_upgrade:", "give_weapon:", "apply_status:", "apply_status:",
                   "spawn:", "place_hazard:", "add_defender:", "unlock:", "fire:", "heal:1 + "});
        text += id();
        return text +
               (text.find("apply_status") != std::string::npos && seldom() ? "(radius=300)" : "");
    }

    std::string condition() {
        std::string text = oneOf({"", "not "});
        text += oneOf({"has_item:", "has_weapon:", "has_upgrade:", "self.tag:"});
        return seldom() ? text + id() : "";
    }

    void add(const editor::RecordKey& key, Json value) {
        if (schema::findProperty(schema::Catalog::builtIn()->find(key.type)->properties,
                                 "triggers") != nullptr) {
            value["tags"] = ids(0.12);
            if (seldom()) {
                value["modifiers"].push_back(
                    {{"stat",
                      seldom() ? id()
                               : oneOf({"move_speed", "contact_damage", "xp_value", "regeneration",
                                        "xp_gain", "pickup_range", "crit_chance"})},
                     {"operation", oneOf({"flat", "percent"})},
                     {"value", 0.5}});
            }
            if (random_.chance(0.4)) {
                const Json trigger = {seldom() ? oneOf({"gain", "interval", "hit"})
                                               : oneOf(script::namesOf(script::triggerEvents())),
                                      weight(), action()};
                value["triggers"].push_back({{"on", trigger[0]},
                                             {"chance", trigger[1]},
                                             {"action", "set_flag:" + flagOfTrigger(key, "0") +
                                                            "; " + trigger[2].get<std::string>()}});
            }
            if (key.type == "modes" && seldom()) {
                value["triggers"].push_back(
                    {{"on", "interval"}, {"action", "apply_status:" + id()}});
            }
        }
        records_[key.name()] = value.dump();
    }

    Json plain() { return Json::object(); }
    Json weighted() { return {{"weight", weight()}}; }
    Json character() {
        return {{"weapons", ids(0.3, 2)}, {"items", ids(0.08)}, {"defenders", ids(0.08)}};
    }
    Json defender() { return {{"weapons", ids(0.2)}, {"max_health", 20 * weight()}}; }
    Json skill() { return {{"cost", 0}, {"prerequisites", ids(0.3, number_)}}; }
    Json npc() { return thinned({{"dialogue", id()}, {"wares", ids(0.3)}}, 0.5, {"dialogue"}); }

    Json synergy() {
        return {{"needs", Json::array({{{"tag", id()}, {"count", 1 + random_.below(3)}}})}};
    }

    Json dialogue() {
        return {{"lines",
                 Json::array({{{"text", "Hello."}, {"action", often() ? action() : "trade"}}})}};
    }

    Json enemy() {
        return thinned({{"max_health", 5},
                        {"contact_damage", 1},
                        {"move_speed", 150},
                        {"xp_value", 6},
                        {"loot", id()},
                        {"weapons", ids(0.1)},
                        {"chest_chance", 1},
                        {"moves", Json::array({{{"weapon", id()}, {"action", action()}}})}},
                       0.7, {"loot", "chest_chance", "moves"});
    }

    Json weapon() {
        return {{"damage", seldom() ? "3 + " + id() : "3"},
                {"attack", thinned({{"kind", "nova"}, {"leaves", id()}}, 0.8, {"leaves"})}};
    }

    /// A recipe's result comes after its ingredients, so there is no cycle.
    Json recipe() {
        const int result = 1 + random_.below(perType - 1);
        const std::string kind = oneOf({"upgrade", "item", "weapon"});
        return {{"weapon", idOf(random_.below(result))},
                {"weapon_level", 1 + random_.below(2)},
                {"catalyst", {{"kind", kind}, {kind, idOf(random_.below(result))}}},
                {"result", idOf(result)}};
    }

    Json item() {
        return thinned({{"item_type", oneOf({"passive", "passive", "consumable", "weapon"})},
                        {"price", 0},
                        {"max_count", 1 + random_.below(2)},
                        {"tier", id()},
                        {"weapon", id()},
                        {"action", action()},
                        {"condition", condition()}},
                       0.5, {"tier", "weapon", "action"});
    }

    Json upgrade() {
        return thinned({{"weight", weight()},
                        {"prerequisites", ids(0.2, number_)},
                        {"condition", condition()},
                        {"defender", id()}},
                       0.8, {"defender"});
    }

    Json loot() {
        return {{"drop_chance", weight()},
                {"entries", Json::array({{{"item", id()}, {"weight", weight()}}})}};
    }

    Json shop() {
        const std::string tier = idOf(random_.below(2));
        return {{"tiers", Json::array({tier, idOf(2 + random_.below(2))})},
                {"brackets", Json::array({{{"odds", {{tier, 1}}}}})},
                {"items", ids(0.15)}};
    }

    Json table() {
        Json rows = Json::array();
        for (int row = random_.below(3); row >= 0; --row) {
            rows.push_back({{"enemy_weights", Json::object({{id(), weight()}})},
                            {"group_size", 3 * weight()},
                            {"duration", 3},
                            {"max_alive", 12},
                            {"bosses", ids(0.05)},
                            {"elite_chance", seldom() ? 0.5 : 0},
                            {"hazards", seldom() ? 1 : 0}});
        }
        const Json members = Json::array({{{"enemy", id()}, {"from_wave", 1 + random_.below(5)}}});
        return thinned(
            {{"waves", rows},
             {"rules",
              {{"last_wave", 3}, {"duration", 3}, {"max_alive", 12}, {"members", members}}}},
            0.6, {"rules"});
    }

    Json generator() {
        return thinned({{"width", 36},
                        {"height", 36},
                        {"spawns", 2},
                        {"start_room", id()},
                        {"method", {{"kind", "bsp"}, {"room_chance", 1}, {"room_tags", ids(0.3)}}}},
                       0.7, {"start_room"});
    }

    Json level() {
        const std::vector<Json> roles = {{{"kind", "enemy"}, {"enemy", id()}},
                                         {{"kind", "enemy"}, {"enemy", id()}, {"elite", id()}},
                                         {{"kind", "hazard"}, {"hazard", id()}},
                                         {{"kind", "npc"}, {"npc", id()}},
                                         {{"kind", "pickup"}, {"item", id()}},
                                         {{"kind", "chest"}, {"loot", id()}, {"choices", weight()}},
                                         {{"kind", "trigger_area"}, {"action", action()}},
                                         {{"kind", "room_door"}},
                                         {{"kind", "exit"}, {"level", id()}}};
        Json entities =
            Json::array({{{"role", {{"kind", "player_start"}}}, {"x", 150}, {"y", 150}}});
        for (const Json& role : roles) {
            if (seldom()) {
                entities.push_back({{"role", role},
                                    {"x", 100 + random_.below(100)},
                                    {"y", 100 + random_.below(100)}});
            }
        }
        return {{"width", 6},
                {"height", 6},
                {"weight", weight()},
                {"layers", Json::array({{{"kind", "entities"}, {"entities", entities}}})}};
    }

    Json mode() {
        const Json floor = {{"generator", id()}, {"guards", weight()}, {"chests", weight()},
                            {"loot", id()},      {"shop", id()},       {"bosses", ids(0.1)}};
        Json value = {
            {"level", id()},
            {"wave_table", id()},
            {"shop", id()},
            {"characters", ids(0.3)},
            {"synergies", often()},
            {"waves",
             {{"announce_time", 0},
              {"clear_time", 0},
              {"boss_delay", 0},
              {"endless", seldom()},
              {"elites", ids(0.2)},
              {"hazards", ids(0.2)}}},
            {"profile", {{"enabled", often()}, {"armory", ids(0.15)}, {"skills", ids(0.3)}}},
            {"loadout", {{"weapons", ids(0.3, 2)}, {"locked_weapons", ids(0.15)}}},
            {"player", {{"inventory_slots", 9 * weight()}}},
            {"dash", {{"duration", 0.1 * weight()}}},
            {"level_ups", {{"choices", 2 * weight()}, {"upgrades", ids(0.3)}}},
            {"evolutions",
             {{"delivery", oneOf({"card", "at_once", "chest"})}, {"recipes", ids(0.2)}}}};
        if (seldom()) {
            value["level"] = nullptr;
            value["floors"] = Json::array({floor});
        }
        return thinned(value, 0.2, {"wave_table", "shop", "profile"});
    }

    RandomStream random_;
    /// Of the record that is being made.
    int number_ = 0;
    RecordTexts records_;
};

} // namespace

Project randomGame(std::uint64_t seed) {
    return GameMaker(seed).make();
}

std::string flagOfTrigger(const editor::RecordKey& key, const std::string& position) {
    return "ran_" + key.type + "_" + key.id + "_" + position;
}

} // namespace playbench::tests
