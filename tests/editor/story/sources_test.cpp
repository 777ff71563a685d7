#include "editor/story/model/scripts.h"
#include "editor/story/story_check.h"
#include "tests/support/levels.h"
#include "tests/support/stories.h"
#include "tests/support/suite.h"

namespace playbench::tests {

namespace {

/// A story from JSON text, in which ' stands for ". `entities` stand in a row.
Project sourcesStory(std::string records, std::string entities = "[]") {
    std::ranges::replace(records, '\'', '"');
    std::ranges::replace(entities, '\'', '"');
    std::vector<Json> row;
    for (const Json& role : Json::parse(entities)) {
        row.push_back(placed(role, {3 + 3 * static_cast<int>(row.size()), 5}));
    }
    return storyOf(Json::parse("{" + records + "}").get<std::map<std::string, Json>>(), row);
}

/// Where scripts run from, and how things are had and lost.
class SourcesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theWalkFindsEveryScriptOfTheSamples() {
        for (const char* id : {"arena", "crossover", "roguelike", "rpg", "siege", "survivors"}) {
            const content::ContentPtr all = contentOf(sample(id));
            int written = 0;
            for (const content::ResolvedRecord& record : all->records()) {
                const Json fields = record.value->flatten();
                for (const auto& [pointer, value] : fields.items()) {
                    const bool isScript = pointer.ends_with("/action") ||
                                          pointer.ends_with("/at_cap") ||
                                          pointer.ends_with("condition");
                    written += isScript && value.is_string() && value != Json("") ? 1 : 0;
                }
            }
            int found = 0;
            editor::story::forEachScript(*all, [&](const editor::story::Script& script) {
                found += (script.condition.isEmpty ? 0 : 1) + (script.action.empty() ? 0 : 1);
            });
            QCOMPARE(found, written);
        }
    }

    void aScriptCountsOnlyIfItsOwnerIsInPlay_data() {
        QTest::addColumn<QString>("owner");
        QTest::addColumn<QString>("use");
        QTest::addColumn<bool>("isProven");
        const auto row = [](const char* name, const char* owner, const char* use, bool isProven) {
            QTest::newRow(name) << owner << use << isProven;
        };
        row("synergy",
            "'synergies/s': {'name': 'S', 'needs': [{'tag': 't'}], 'triggers': [{'on': 'gain', "
            "'action': '@'}]}",
            "'modes/main': {'synergies': true}, 'characters/hero': {'tags': ['t']}", true);
        row("item", "'items/i': {'name': 'I', 'triggers': [{'on': 'interval', 'action': '@'}]}",
            "'characters/hero': {'items': ['i']}", true);
        row("defender", "'defenders/d': {'name': 'D', 'triggers': [{'on': 'kill', 'action': '@'}]}",
            "'characters/hero': {'defenders': ['d']}", false);
        row("skill", "'skills/s': {'name': 'S', 'triggers': [{'on': 'gain', 'action': '@'}]}",
            "'modes/main': {'profile': {'enabled': true}}", false);
        row("loadout",
            "'weapons/w': {'name': 'W', 'damage': 1, 'triggers': [{'on': 'gain', 'action': '@'}]}",
            "'modes/main': {'loadout': {'weapons': ['w']}}", false);
        row("armory",
            "'items/i': {'name': 'I', 'item_type': 'armor', 'triggers': [{'on': 'gain', 'action': "
            "'@'}]}",
            "'modes/main': {'profile': {'enabled': true, 'armory': ['i']}}", false);
        row("at_cap", "'status_effects/s': {'name': 'S', 'at_cap': '@'}",
            "'modes/main': {'triggers': [{'on': 'hurt', 'action': 'self.apply_status:s'}]}", false);
        row("phase",
            "'enemies/e': {'name': 'E', 'max_health': 9, 'phases': [{'health': 0.5, 'action': "
            "'@'}]}",
            "'modes/main': {'triggers': [{'on': 'gain', 'action': 'spawn:e'}]}", false);
        row("room",
            "'levels/r': {'name': 'R', 'width': 7, 'height': 7, 'triggers': [{'on': 'gain', "
            "'action': '@'}]}",
            "'modes/down': {'name': 'Down', 'floors': [{'generator': 'g'}]}, 'generators/g': "
            "{'name': 'G', 'start_room': 'r'}",
            false);
        row("floor's shop",
            "'tiers/t': {'name': 'T'}, 'items/i': {'name': 'I', 'tier': 't', 'triggers': [{'on': "
            "'gain', 'action': '@'}]}",
            "'modes/down': {'name': 'Down', 'floors': [{'generator': 'g', 'shop': 's'}, "
            "{'generator': 'g'}]}, 'generators/g': {'name': 'G'}, "
            "'shops/s': {'name': 'S', 'tiers': ['t'], 'brackets': [{'odds': {'t': 1}}]}",
            false);
    }

    void aScriptCountsOnlyIfItsOwnerIsInPlay() {
        QFETCH(QString, owner);
        const QFETCH(QString, use);
        const QFETCH(bool, isProven);
        const std::string records =
            "'quests/q': {'title': 'Q'}, " + owner.replace("@", "start_quest:q").toStdString();
        QCOMPARE(findingsOf(sourcesStory(records)), "quest-never-starts quests/q");
        QCOMPARE(findingsOf(sourcesStory(records + ", " + use.toStdString())),
                 isProven ? "" : "not-proven quests/q");
    }

    void aSynergyThatTakesTheKeyIsADeadEnd() {
        const Project project =
            sourcesStory("'items/key': {'name': 'Key', 'item_type': 'key_item'}, 'items/idol': "
                         "{'name': 'Idol', 'tags': ['cursed']},"
                         "'synergies/curse': {'name': 'Curse', 'needs': [{'tag': 'cursed'}], "
                         "'triggers': [{'on': 'gain', 'action': 'take_item:key'}]},"
                         "'characters/hero': {'items': ['key']}, 'modes/main': {'synergies': true, "
                         "'win_condition': 'flag:out'}",
                         "[{'kind': 'pickup', 'item': 'idol'}, {'kind': 'trigger_area', "
                         "'condition': 'has_item:key', 'action': 'set_flag:out'}]");
        QCOMPARE(findingsOf(project), "dead-end synergies/curse/triggers/0");
        QCOMPARE(findingsOf(with(project, "synergies/curse/needs/0/count", "2")), "");
    }

    void anItemsTriggerRunsAfterTheRestOfTheScript() {
        QCOMPARE(findingsOf(sourcesStory(
                     "'quests/q': {'title': 'Q', 'objectives': [{'id': 'find'}]},"
                     "'items/map': {'name': 'Map', 'triggers': [{'on': 'gain', 'action': "
                     "'progress:q.find'}]}",
                     "[{'kind': 'trigger_area', 'action': 'give_item:map; start_quest:q'}]")),
                 "");
    }

    void aTimerThatMayComeFirstIsNeitherAFaultNorFine() {
        const Project project =
            sourcesStory("'quests/q': {'title': 'Q', 'objectives': [{'id': 'rats'}]},"
                         "'modes/main': {'triggers': [{'on': 'interval', 'every': 1, 'action': "
                         "'start_quest:q'}, {'on': 'kill', 'action': 'progress:q.rats'}]}",
                         "[{'kind': 'enemy', 'enemy': 'rat'}]");
        QCOMPARE(findingsOf(project), "not-proven quests/q");
    }

    void aSideQuestThatGetsStuck() {
        const Project project =
            sourcesStory("'quests/q': {'title': 'Errand', 'objectives': [{'id': 'find'}]},"
                         "'items/map': {'name': 'Map', 'triggers': [{'on': 'gain', 'action': "
                         "'progress:q.find'}]}",
                         "[{'kind': 'pickup', 'item': 'map'}, {'kind': 'trigger_area', 'action': "
                         "'start_quest:q'}]");
        QCOMPARE(findingsOf(project), "dead-end levels/field/layers/1/entities/0");
        PLAYBENCH_CONTAINS(
            editor::story::checkStory(*contentOf(project)).at(0).message,
            "the quest “Errand” can no longer be completed. The way there: pick up Map");
        const Project waved =
            withFile(project, "wave_tables/w", R"({"waves": [{"enemy_weights": {"rat": 1}}]})");
        QCOMPARE(findingsOf(with(waved, "modes/main/wave_table", R"("w")")),
                 "dead-end levels/field/layers/1/entities/0");
    }

    void aQuestThatIsTurnedDownIsNotStuck() {
        QCOMPARE(findingsOf(sourcesStory(
                     "'quests/q': {'title': 'Q', 'objectives': [{'id': 'go'}]},"
                     "'dialogues/d': {'lines': [{'text': 'Well?', 'condition': 'not flag:asked', "
                     "'action': 'set_flag:asked',"
                     "'choices': [{'text': 'Yes', 'action': 'start_quest:q'}, {'text': 'No'}]}]}",
                     "[{'kind': 'trigger_area', 'once': false, 'action': 'progress:q.go'}]")),
                 "");
    }

    void objectivesThatRuleEachOtherOut() {
        QCOMPARE(findingsOf(sourcesStory("'quests/q': {'title': 'Q', 'objectives': [{'id': 'a'}, "
                                         "{'id': 'b'}]}, 'npcs/d': {'quest': 'q'},"
                                         "'dialogues/d': {'lines': [{'text': 'Well?', 'condition': "
                                         "'not flag:asked', 'action': 'set_flag:asked',"
                                         "'choices': [{'text': 'A', 'action': 'progress:q.a'}, "
                                         "{'text': 'B', 'action': 'progress:q.b'}]}]}")),
                 "dead-end quests/q");
    }

    void aModeWithoutTheQuestHidesNoFault() {
        QCOMPARE(findingsOf(sourcesStory(
                     "'quests/q': {'title': 'Q', 'objectives': [{'id': 'go', 'target': 2}]},"
                     "'modes/other': {'name': 'Other', 'level': 'bare'}, 'levels/bare': {'name': "
                     "'Bare'}",
                     "[{'kind': 'trigger_area', 'action': 'start_quest:q; progress:q.go'}]")),
                 "objective-falls-short quests/q/objectives/0");
    }

    void aFloorCannotBeGoneBackTo() {
        Project project = sourcesStory(
            "'quests/q': {'title': 'Q', 'objectives': [{'id': 'go'}]}, 'npcs/d': {'quest': 'q'},"
            "'dialogues/d': {'lines': [{'text': 'Done?', 'choices': [{'text': 'Yes', 'action': "
            "'progress:q.go'}, {'text': 'No'}]}]},"
            "'generators/g': {'name': 'G'}, 'modes/main': {'floors': [{'generator': 'g'}]}",
            "[{'kind': 'exit'}]");
        QCOMPARE(findingsOf(project), "dead-end levels/field/layers/1/entities/0");
        project =
            with(project, "levels/field/layers/1/entities/0/role/condition", R"("flag:never")");
        QCOMPARE(findingsOf(project), "unwinnable modes/main/floors");
    }

    void anAreaAcrossTheWayCannotBeWalkedRound() {
        const auto corridor = [](int height) {
            const Json level =
                drawnLevel({".......", ".......", "......."},
                           {placed("player_start", {0, 1}),
                            placed({{"kind", "trigger_area"}, {"action", "set_flag:seen"}}, {3, 0},
                                   {1, height}),
                            placed({{"kind", "trigger_area"},
                                    {"condition", "not flag:seen"},
                                    {"action", "set_flag:out"}},
                                   {6, 0}, {1, 1})});
            return storyOf(
                {{"levels/field", level}, {"modes/main", {{"win_condition", "flag:out"}}}});
        };
        QCOMPARE(findingsOf(corridor(3)), "unwinnable modes/main/win_condition");
        QCOMPARE(findingsOf(corridor(1)), "dead-end levels/field/layers/1/entities/1");
    }

    void aGameThatIsLostBeforeItIsWon() {
        QCOMPARE(findingsOf(sourcesStory(
                     "'modes/main': {'win_condition': 'flag:a', 'lose_condition': 'flag:b'}",
                     "[{'kind': 'trigger_area', 'action': 'set_flag:a; set_flag:b'}]")),
                 "unwinnable modes/main/win_condition");
    }

    void waitingWinsOnlyWithoutADeadline() {
        QCOMPARE(findingsOf(sourcesStory("'modes/main': {'win_condition': 'time > 100'}")), "");
        QCOMPARE(
            findingsOf(sourcesStory("'modes/main': {'win_condition': 'time > 100 and time < 50'}")),
            "not-proven modes/main/win_condition");
    }

    void oneCharacterThatCannotWinIsADeadEnd() {
        QCOMPARE(findingsOf(sourcesStory("'items/key': {'name': 'Key'}, 'characters/thief': "
                                         "{'name': 'Thief', 'items': ['key']},"
                                         "'modes/main': {'win_condition': 'has_item:key'}")),
                 "dead-end characters/hero");
    }

    void aCopyThatDoesNotFitWaitsOnTheGround() {
        QCOMPARE(findingsOf(sourcesStory(
                     "'items/key': {'name': 'Key', 'max_count': 1}, 'modes/main': "
                     "{'win_condition': 'flag:a and flag:b'}",
                     "[{'kind': 'chest', 'item': 'key'}, {'kind': 'pickup', 'item': 'key'},"
                     "{'kind': 'trigger_area', 'condition': 'has_item:key', 'action': "
                     "'take_item:key; set_flag:a'},"
                     "{'kind': 'trigger_area', 'condition': 'has_item:key', 'action': "
                     "'take_item:key; set_flag:b'}]")),
                 "");
    }

    void aBagThatMayBeFullIsNotProven() {
        const Project project = sourcesStory(
            "'items/key': {'name': 'Key'}, 'items/rock': {'name': 'Rock'}, 'characters/hero': "
            "{'items': ['rock']},"
            "'modes/main': {'win_condition': 'has_item:key', 'player': {'inventory_slots': 1}}",
            "[{'kind': 'chest', 'item': 'key'}]");
        QCOMPARE(findingsOf(project), "not-proven modes/main/player/inventory_slots");
        QCOMPARE(findingsOf(with(project, "modes/main/player/inventory_slots", "2")), "");
    }

    void aKillThatMayNotHappenIsNotProven() {
        const Project project =
            sourcesStory("'modes/main': {'win_condition': 'flag:won', 'triggers': [{'on': 'kill', "
                         "'action': 'set_flag:won'}]}",
                         "[{'kind': 'enemy', 'enemy': 'rat'}]");
        QCOMPARE(findingsOf(project), "");
        QCOMPARE(findingsOf(with(project, "characters/hero/weapons", "[]")),
                 "not-proven modes/main/characters");
        for (const auto& [field, value] :
             {std::pair{"weapons/stick/damage", "0"},
              {"weapons/stick/condition", R"("flag:won")"},
              {"modes/main/combat/damage_taken", R"x("if(flag:won, amount, 0)")x"}}) {
            QCOMPARE(findingsOf(with(project, field, value)), "not-proven modes/main/characters");
        }
        const Project lent = withFile(
            withFile(
                project, "items/rod",
                R"({"name": "Rod", "weapon": "stick", "triggers": [{"on": "dash", "action": "take_item:rod"}]})"),
            "characters/hero", R"({"name": "Hero", "items": ["rod"]})");
        QCOMPARE(findingsOf(lent), "not-proven modes/main/characters");
        QCOMPARE(findingsOf(with(project, "enemies/rat/triggers",
                                 R"([{"on": "interval", "action": "self.damage:99"}])")),
                 "not-proven modes/main/win_condition");
        QCOMPARE(findingsOf(with(project, "enemies/rat/triggers",
                                 R"([{"on": "interval", "action": "vanish"}])")),
                 "not-proven modes/main/win_condition");
    }

    void goldBehindThePriceDoesNotPayIt() {
        const Project project =
            sourcesStory("'items/key': {'name': 'Key', 'price': 50}, 'npcs/n': {'name': 'N', "
                         "'wares': ['key']}, 'enemies/rat': {'gold_chance': 1},"
                         "'levels/mine': {'name': 'Mine'}, 'wave_tables/w': {'waves': "
                         "[{'enemy_weights': {'rat': 1}}]},"
                         "'modes/main': {'win_condition': 'has_item:key', 'wave_table': 'w', "
                         "'waves': {'endless': true, 'levels': ['mine']}}",
                         "[{'kind': 'exit', 'level': 'mine', 'condition': 'has_item:key'}]");
        QCOMPARE(findingsOf(project), "not-proven modes/main/win_condition");
        QCOMPARE(findingsOf(with(project, "modes/main/waves/levels", R"(["field"])")), "");
    }

    void goldLoops_data() {
        QTest::addColumn<QString>("records");
        QTest::addColumn<QString>("place");
        QTest::newRow("two traders")
            << "'items/gem': {'name': 'Gem', 'price': 10, 'sell_price': @},"
               "'npcs/a': {'name': 'A', 'wares': ['gem']}, 'npcs/b': {'name': 'B', 'buys': true}"
            << "items/gem/sell_price";
        QTest::newRow("a consumable") << "'items/gem': {'name': 'Gem', 'price': 10, 'item_type': "
                                         "'consumable', 'action': 'give_gold:@'},"
                                         "'npcs/a': {'name': 'A', 'wares': ['gem']}, 'modes/main': "
                                         "{'player': {'inventory_slots': 5}}"
                                      << "items/gem/action";
        QTest::newRow("a refund") << "'items/gem': {'name': 'Gem', 'price': 14, 'sell_price': @, "
                                     "'triggers': [{'on': 'gain', 'action': 'give_gold:4'}]},"
                                     "'npcs/a': {'name': 'A', 'wares': ['gem'], 'buys': true}"
                                  << "items/gem/sell_price";
        QTest::newRow("a barter") << "'items/ore': {'name': 'Ore', 'price': 10}, 'items/gem': "
                                     "{'name': 'Gem', 'sell_price': @},"
                                     "'npcs/a': {'name': 'A', 'wares': ['ore'], 'buys': true},"
                                     "'dialogues/smith': {'lines': [{'text': 'Here.', 'condition': "
                                     "'has_item:ore', 'action': 'take_item:ore; give_item:gem'}]}"
                                  << "items/gem/sell_price";
        QTest::newRow("a wager") << "'dialogues/d': {'lines': [{'text': 'Here.', 'condition': "
                                    "'gold >= 10', 'action': 'take_gold:10; give_gold:@'}]}"
                                 << "dialogues/d/lines/0";
    }

    /// Each costs 10.
    void goldLoops() {
        QFETCH(QString, records);
        const QFETCH(QString, place);
        const auto warningsAt = [&](const char* pay) {
            const Project project = sourcesStory(QString(records).replace("@", pay).toStdString());
            editor::Analysis analysis(project);
            editor::story::addStoryCheck(analysis);
            std::string text;
            for (const editor::Diagnostic& one : analysis.diagnostics()) {
                text += one.code == "endless-reward" ? one.record.name() + one.pointer : "";
            }
            return text;
        };
        QCOMPARE(warningsAt("10"), "");
        QCOMPARE(warningsAt("11"), place.toStdString());
    }

    void aTraderOutOfReachMakesNoGold() {
        const Project project =
            sourcesStory("'items/gem': {'name': 'Gem', 'price': 10, 'sell_price': 30, 'condition': "
                         "'flag:never'},"
                         "'npcs/a': {'name': 'A', 'wares': ['gem'], 'buys': true}");
        QCOMPARE(findingsOf(project), "");
    }

    void noSampleHasAWarning() {
        for (const char* id : {"arena", "crossover", "roguelike", "rpg", "siege", "survivors"}) {
            for (const auto& finding : editor::story::checkStory(*contentOf(sample(id)))) {
                QVERIFY2(finding.severity == editor::Severity::Advice, finding.message.c_str());
            }
        }
    }
};

const Suite<SourcesTest> sourcesSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "sources_test.moc"
