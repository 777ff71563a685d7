#include "tests/editor/checks/small_game.h"
#include "tests/support/levels.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

constexpr auto plainWeapon = R"({"damage": 1})";
constexpr auto plainEnemy = R"({"max_health": 1})";
constexpr auto twoWaves = R"({"waves": [{"bosses": ["rat"]}, {"bosses": ["rat"]}]})";

/// A recipe that needs the weapon "zap", which nothing gives yet.
Project recipeGame(RecordTexts more, int level = 1) {
    more.insert(
        {{"weapons/zap", plainWeapon},
         {"weapons/storm", plainWeapon},
         {"upgrades/focus", "{}"},
         {"evolutions/storm", Json{{"weapon", "zap"},
                                   {"weapon_level", level},
                                   {"catalyst", {{"kind", "upgrade"}, {"upgrade", "focus"}}},
                                   {"result", "storm"}}
                                  .dump()}});
    return smallGame(more);
}

std::string onGain(const std::string& action) {
    return Json{{"triggers", Json::array({{{"on", "gain"}, {"action", action}}})}}.dump();
}

class ReachTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyWayToGetAWeaponServesARecipe() {
        const RecordTexts::value_type kit = {"items/kit", R"({"weapon": "zap"})"};
        const RecordTexts::value_type loot = {"loot_tables/box",
                                              R"({"entries": [{"item": "kit"}]})"};
        const std::vector<RecordTexts> ways = {
            {{"characters/hero", R"({"weapons": ["zap"]})"}},
            {{"modes/main", R"({"loadout": {"weapons": ["zap"]}})"}},
            {{"modes/main", R"({"profile": {"enabled": true},
                  "loadout": {"weapons": ["storm"], "locked_weapons": ["zap"]}})"},
             {"characters/hero", onGain("unlock:zap")}},
            {{"modes/main", R"({"profile": {"enabled": true, "armory": ["kit"]}})"},
             {"items/kit", R"({"item_type": "weapon", "weapon": "zap"})"}},
            {{"modes/main", R"({"profile": {"enabled": true}})"},
             {"skills/gift", onGain("give_weapon:zap")}},
            {{"upgrades/card", onGain("give_weapon:zap")}},
            {kit, {"characters/hero", R"({"items": ["kit"]})"}},
            {kit, {"levels/field", levelWithRoles(R"({"kind": "pickup", "item": "kit"})")}},
            {kit, loot, {"levels/field", levelWithRoles(R"({"kind": "chest", "loot": "box"})")}},
            {kit,
             loot,
             {"enemies/rat", R"({"max_health": 1, "loot": "box"})"},
             {"levels/field", levelWithRoles(R"({"kind": "enemy", "enemy": "rat"})")}},
            {kit,
             {"npcs/smith", R"({"wares": ["kit"]})"},
             {"levels/field", levelWithRoles(R"({"kind": "npc", "npc": "smith"})")}},
            {{"enemies/rat", R"({"max_health": 1,
                  "triggers": [{"on": "death", "action": "other.give_weapon:zap"}]})"},
             {"levels/field", levelWithRoles(R"({"kind": "enemy", "enemy": "rat"})")}}};
        for (const RecordTexts& way : ways) {
            QCOMPARE(placesOfFindings(recipeGame(way)), "");
        }
    }

    void whatNeverReachesAPlayerServesNoRecipe() {
        const std::vector<RecordTexts> deadEnds = {
            {},
            {{"items/unsold", onGain("give_weapon:zap")}},
            {{"modes/other", R"({"level": "field", "loadout": {"weapons": ["zap"]}})"},
             {"modes/main", R"({"evolutions": {"recipes": ["storm"]}})"}},
            {{"modes/main", R"({"profile": {"enabled": true},
                  "loadout": {"weapons": ["storm"], "locked_weapons": ["zap"]}})"}},
            {{"enemies/rat", R"({"max_health": 1,
                  "triggers": [{"on": "gain", "action": "give_weapon:zap"}]})"},
             {"levels/field", levelWithRoles(R"({"kind": "enemy", "enemy": "rat"})")}},
            {{"upgrades/card", R"({"condition": "has_weapon:zap",
                  "triggers": [{"on": "gain", "action": "give_weapon:zap"}]})"}},
            {{"items/kit", R"({"item_type": "weapon", "weapon": "zap"})"},
             {"levels/field", levelWithRoles(R"({"kind": "pickup", "item": "kit"})")}}};
        for (const RecordTexts& deadEnd : deadEnds) {
            PLAYBENCH_CONTAINS(placesOfFindings(recipeGame(deadEnd)),
                               "unreachable-recipe evolutions/storm/weapon");
        }
    }

    void theLevelsOfAnIngredientAddUp() {
        const RecordTexts three = {
            {"characters/hero", R"({"weapons": ["zap"]})"},
            {"characters/twin", R"({"weapons": ["zap"]})"},
            {"modes/main", R"({"loadout": {"weapons": ["zap"]}})"},
            {"items/kit", R"({"weapon": "zap"})"},
            {"levels/field", levelWithRoles(R"({"kind": "pickup", "item": "kit"})")}};
        QCOMPARE(placesOfFindings(recipeGame(three, 3)), "");
        PLAYBENCH_CONTAINS(messagesOfFindings(recipeGame(three, 4)), "'zap' past level 3");
    }

    void onePlayerIsOneCharacter() {
        const Project project =
            recipeGame({{"characters/hero", R"({"weapons": ["zap"], "tags": ["sun"]})"},
                        {"characters/twin", R"({"tags": ["moon"],
                  "triggers": [{"on": "gain", "action": "give_upgrade:focus"}]})"},
                        {"modes/main", R"({"synergies": true, "level_ups": {"choices": 0}})"},
                        {"synergies/eclipse", R"({"needs": [{"tag": "sun"}, {"tag": "moon"}]})"}});
        PLAYBENCH_CONTAINS(problemsOf(project), "for the character who comes nearest, nothing");
        PLAYBENCH_CONTAINS(problemsOf(project), "[synergy-unreachable]");
        QCOMPARE(placesOfFindings(with(with(project, "characters/twin/weapons", R"(["zap"])"),
                                       "characters/twin/tags", R"(["sun", "moon"])")),
                 "");
    }

    void manyModesAndCharactersRaiseNoFalseAlarm() {
        RecordTexts records = {{"characters/zed", R"({"weapons": ["zap"]})"}};
        for (int index = 0; index < 70; ++index) {
            records["characters/c" + std::to_string(index)] = "{}";
            QCOMPARE(placesOfFindings(recipeGame(records)), "");
        }
        for (int index = 0; index < 70; ++index) {
            records["modes/m" + std::to_string(index)] =
                R"({"level": "field", "evolutions": {"recipes": ["storm"]}})";
        }
        QCOMPARE(placesOfFindings(recipeGame(records)), "");
    }

    void recipesFromChestsNeedAnEnemyThatDropsOne() {
        const Project project = recipeGame(
            {{"characters/hero", R"({"weapons": ["zap"]})"},
             {"modes/main", R"({"wave_table": "t", "evolutions": {"delivery": "chest"}})"},
             {"wave_tables/t", twoWaves},
             {"enemies/rat", plainEnemy}});
        PLAYBENCH_CONTAINS(problemsOf(project), "no enemy has a 'chest_chance'");
        QCOMPARE(placesOfFindings(with(project, "enemies/rat/chest_chance", "0.1")), "");
    }

    void aShopSellsFromATierWithoutOddsAndRollsOnlySome() {
        const Project project = smallGame(
            {{"modes/main", R"({"wave_table": "t", "shop": "s"})"},
             {"wave_tables/t", twoWaves},
             {"enemies/rat", plainEnemy},
             {"tiers/low", "{}"},
             {"tiers/high", "{}"},
             {"items/crown", R"({"tier": "high"})"},
             {"shops/s", R"({"tiers": ["low", "high"], "brackets": [{"odds": {"high": 0}}]})"}});
        QCOMPARE(placesOfFindings(project), "empty-tier shops/s/tiers/0");
        const Project certain = with(project, "shops/s/brackets/0/odds/high", "1");
        QCOMPARE(placesOfFindings(certain), "");
        QCOMPARE(placesOfFindings(with(certain, "shops/s/roll", R"("thresholds")")), "");
        PLAYBENCH_CONTAINS(
            placesOfFindings(with(certain, "wave_tables/t/waves", R"([{"bosses": ["rat"]}])")),
            "unused items/crown; no-effect modes/main/shop");
    }

    void recordsThatOnlyNameEachOtherAreUnused() {
        const auto spawning = [](const char* id) {
            return Json{{"max_health", 1},
                        {"triggers", Json::array({{{"on", "death"},
                                                   {"chance", 0.5},
                                                   {"action", std::string("spawn:") + id}}})}}
                .dump();
        };
        const editor::Analysis analysis(
            smallGame({{"enemies/hen", spawning("egg")}, {"enemies/egg", spawning("hen")}}));
        QCOMPARE(placesOfFindings(analysis.project()), "unused enemies/egg; unused enemies/hen");
        QVERIFY(!analysis.diagnostics().front().fix);
    }

    void whatIsNamedButNeverGivenIsNotOfferedForDeleting() {
        QCOMPARE(
            placesOfFindings(smallGame(
                {{"items/pass", "{}"}, {"modes/main", R"({"win_condition": "has_item:pass"})"}})),
            "never-appears items/pass");
        QCOMPARE(placesOfFindings(smallGame(
                     {{"enemies/rat", plainEnemy},
                      {"scenarios/s",
                       R"({"enemies": ["rat"], "expectations": [{"that": "won == 0"}]})"}})),
                 "never-appears enemies/rat");
    }

    void aWeightOrChanceOfNothingKeepsARecordOut() {
        QCOMPARE(placesOfFindings(smallGame({{"modes/main", R"({"wave_table": "t"})"},
                                             {"wave_tables/t", twoWaves},
                                             {"enemies/rat", plainEnemy},
                                             {"elites/giant", "{}"},
                                             {"upgrades/secret", R"({"weight": 0})"}})),
                 "unused elites/giant; unused upgrades/secret");
    }

    void whatTheTeamsOwnTypesNameIsInUse() {
        QCOMPARE(placesOfFindings(smallGame(
                     {{"schemas/factions.schema",
                       R"({"properties": {"leader": {"type": "string", "x-ref": "enemies"}}})"},
                      {"factions/horde", R"({"leader": "rat"})"},
                      {"enemies/rat", R"({"max_health": 1, "weapons": ["zap"]})"},
                      {"weapons/zap", plainWeapon}})),
                 "");
    }

    void aSynergyCountsWhatOnePlayerCanHaveInOneMode() {
        constexpr auto holyWeapon = R"({"damage": 1, "tags": ["holy"]})";
        const Project project = smallGame(
            {{"modes/main", R"({"synergies": true, "loadout": {"weapons": ["mace", "wand"]}})"},
             {"characters/hero", R"({"tags": ["holy"]})"},
             {"weapons/mace", holyWeapon},
             {"weapons/wand", holyWeapon},
             {"weapons/bite", holyWeapon},
             {"enemies/rat", R"({"max_health": 1, "weapons": ["bite"]})"},
             {"levels/field", levelWithRoles(R"({"kind": "enemy", "enemy": "rat"})")},
             {"synergies/chosen", R"({"needs": [{"tag": "holy", "count": 3}]})"}});
        PLAYBENCH_CONTAINS(problemsOf(project), "a player can get only 2");
        QCOMPARE(problemsOf(with(project, "characters/hero/weapons", R"(["mace"])")), "");
        QCOMPARE(problemsOf(with(project, "levels/field/tags", R"(["holy"])")), "");
    }

    void aWaveIsEmptyWithoutGroupsOrRoomOrWeights() {
        const auto playing = [](const char* table) {
            return problemsOf(smallGame({{"modes/main", R"({"wave_table": "t"})"},
                                         {"wave_tables/t", table},
                                         {"enemies/rat", plainEnemy}}));
        };
        PLAYBENCH_CONTAINS(
            playing(R"({"waves": [{"enemy_weights": {"rat": 1}, "group_size": 0}]})"),
            "'group_size' is 0");
        PLAYBENCH_CONTAINS(playing(R"({"waves": [{"enemy_weights": {"rat": 1}, "max_alive": 0}]})"),
                           "'max_alive' is 0");
        QCOMPARE(
            playing(
                R"({"waves": [{"enemy_weights": {"rat": 1}, "group_size": 0, "min_alive": 2}]})"),
            "");
        PLAYBENCH_CONTAINS(
            playing(
                R"j({"rules": {"members": [{"enemy": "rat", "weight": "max(0, 7 - wave)"}]}})j"),
            "Nothing spawns in wave 7");
        PLAYBENCH_CONTAINS(
            playing(R"({"rules": {"boss_rules": [{"enemy": "rat", "from_wave": 1}]}})"),
            "Nothing spawns in wave 2");
        QCOMPARE(playing(R"({"waves": [{"bosses": ["rat"]}], "rules": {"last_wave": 1}})"), "");
    }

    void aFormulaIsJudgedOnlyAndAlwaysWhereItIsUsed() {
        QCOMPARE(problemsOf(smallGame({{"modes/main", R"({"wave_table": "t"})"},
                                       {"wave_tables/t", R"({"rules": {"members": [{"enemy": "rat"},
                                            {"enemy": "rat", "from_wave": 4, "weight": "wave - 3"}]}})"},
                                       {"enemies/rat", plainEnemy}})),
                 "");
        PLAYBENCH_CONTAINS(
            problemsOf(smallGame({{"characters/hero", R"({"weapons": ["zap"]})"},
                                  {"weapons/zap", R"({"damage": "wave - level"})"}})),
            "comes to -1 at wave 1 and level 2");
    }

    void aLoopIsOneThatNothingEnds() {
        const auto armedWith = [](const char* trigger) {
            return with(smallGame({{"characters/hero", R"({"weapons": ["zap"]})"},
                                   {"weapons/zap", plainWeapon}}),
                        "weapons/zap/triggers", trigger);
        };
        QCOMPARE(placesOfFindings(armedWith(R"([{"on": "hit", "action": "fire:zap"}])")),
                 "script-loop weapons/zap/triggers/0/action");
        QCOMPARE(placesOfFindings(armedWith(R"([{"on": "kill", "action": "fire:zap"}])")), "");
        QCOMPARE(
            problemsOf(with(
                survivors(), "enemies/walker/triggers",
                R"j([{"on": "death", "action": "spawn:walker(count=if(scale > 0.5, 2, 0), scale=0.4)"}])j")),
            "");
    }

    void aLevelIsWalkedFromWhereverPlayersArrive() {
        const auto reachedBy = [](const Json& entrance, const std::vector<Json>& entities) {
            return problemsOf(
                smallGame({{"levels/field", levelWithRoles(entrance.dump())},
                           {"levels/cave", drawnLevel({".#...", ".#..."}, entities).dump()}}));
        };
        Json point = placed("spawn_point", {0, 0});
        point["name"] = "back";
        const std::vector<Json> chestAtCentre = {point, placed("chest", {4, 1})};
        QCOMPARE(reachedBy({{"kind", "exit"}, {"level", "cave"}}, chestAtCentre), "");
        PLAYBENCH_CONTAINS(
            reachedBy({{"kind", "exit"}, {"level", "cave"}, {"spawn", "back"}}, chestAtCentre),
            "[unreachable]");
        const auto inRoom = [](content::Cell chest) {
            return problemsOf(withFile(
                survivors(), "levels/cell",
                drawnLevel({"#.#.."}, {placed("room_door", {0, 0}), placed("chest", chest)})
                    .dump()
                    .c_str()));
        };
        QCOMPARE(inRoom({0, 0}) + inRoom({1, 0}), "");
        PLAYBENCH_CONTAINS(inRoom({3, 0}), "[unreachable]");
    }
};

const Suite<ReachTest> reachSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "reach_test.moc"
