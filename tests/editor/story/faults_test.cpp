#include "editor/story/story_check.h"
#include "tests/support/levels.h"
#include "tests/support/stories.h"
#include "tests/support/suite.h"

namespace playbench::tests {

namespace {

Json json(const char* text) {
    return Json::parse(text);
}

Json chestWith(const char* item) {
    return placed({{"kind", "chest"}, {"item", item}}, {5, 5});
}

std::vector<Json> rats(int count, int column = 2) {
    std::vector<Json> entities;
    entities.reserve(count);
    for (int row = 0; row < count; ++row) {
        entities.push_back(placed({{"kind", "enemy"}, {"enemy", "rat"}}, {column, row}));
    }
    return entities;
}

/// All that is wrong with a hunt that has enough rats.
constexpr auto ratKilledTooEarly = "dead-end levels/field/layers/1/entities/0";

/// The elder asks for two rats.
Project hunt(int ratCount) {
    return storyOf(
        {{"quests/hunt", json(R"({"title": "Hunt", "objectives": [{"id": "rats", "target": 2}]})")},
         {"dialogues/elder", json(R"({"lines": [{"text": "Go.", "action": "start_quest:hunt"}]})")},
         {"levels/field",
          json(
              R"({"triggers": [{"on": "kill", "condition": "enemy:rat", "action": "progress:hunt.rats"}]})")}},
        rats(ratCount));
}

/// The game is won by bringing a gem from a chest to the elder.
Project errand() {
    return storyOf(
        {{"items/gem", json(R"({"name": "Gem", "item_type": "key_item"})")},
         {"npcs/trader", json(R"({"name": "Trader", "buys": true})")},
         {"modes/main",
          json(R"({"win_condition": "flag:done", "player": {"inventory_slots": 20}})")},
         {"dialogues/elder",
          json(
              R"({"lines": [{"text": "Thanks.", "condition": "has_item:gem", "action": "set_flag:done"}]})")}},
        {chestWith("gem")});
}

Project talk(const char* lines) {
    return storyOf({{"dialogues/elder", {{"lines", json(lines)}}}});
}

editor::story::Finding firstFindingOf(const Project& project) {
    return editor::story::checkStory(*contentOf(project)).at(0);
}

class FaultsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aLineThatIsCutOffIsReportedWithoutAllThatWaitsForIt() {
        // No answer leads any more to the line that starts the first quest.
        editor::Analysis analysis(
            with(rpg(), "dialogues/maren/lines/7/choices/0/next", R"("end")"));
        editor::story::addStoryCheck(analysis);
        std::string warnings;
        for (const editor::Diagnostic& one : analysis.diagnostics()) {
            if (one.severity == editor::Severity::Warning) {
                warnings += one.code + " " + one.record.name() + one.pointer + "\n";
            }
        }
        QCOMPARE(warnings, "never-shown dialogues/maren/lines/9\n"
                           "unwinnable modes/adventure/win_condition\n"
                           "quest-never-starts quests/slime_trouble\n");
    }

    void theSampleIsCleanAndProven() { QCOMPARE(findingsOf(rpg()), ""); }

    void aPrerequisiteCycle() {
        const Project clean =
            withFile(hunt(2), "quests/next", R"({"title": "Next", "prerequisites": ["hunt"]})");
        QCOMPARE(problemsOf(clean), "");
        PLAYBENCH_CONTAINS(problemsOf(with(clean, "quests/hunt/prerequisites", R"(["next"])")),
                           "'hunt' needs 'next', which needs 'hunt'. [prerequisite-cycle]");
        PLAYBENCH_CONTAINS(problemsOf(with(clean, "quests/hunt/prerequisites", R"(["hunt"])")),
                           "[prerequisite-cycle]");
    }

    void aQuestThatNothingStarts() {
        const Project faulty = with(hunt(2), "dialogues/elder/lines/0/action", R"("")");
        QCOMPARE(findingsOf(faulty), "quest-never-starts quests/hunt");
        QCOMPARE(findingsOf(with(faulty, "npcs/elder/quest", R"("hunt")")), ratKilledTooEarly);
    }

    void anObjectiveThatNothingAdvances() {
        QCOMPARE(findingsOf(with(hunt(2), "levels/field/triggers", "[]")),
                 "objective-never-advances quests/hunt/objectives/0");
        QCOMPARE(findingsOf(hunt(0)), "objective-never-advances quests/hunt/objectives/0");
        QCOMPARE(findingsOf(hunt(2)), ratKilledTooEarly);
    }

    void tooFewEnemies() {
        QCOMPARE(findingsOf(hunt(1)), "objective-falls-short quests/hunt/objectives/0");
        Project waved =
            withFile(hunt(1), "wave_tables/rats", R"({"waves": [{"enemy_weights": {"rat": 1}}]})");
        waved = with(with(waved, "modes/main/wave_table", R"("rats")"), "modes/main/waves/endless",
                     "true");
        QCOMPARE(findingsOf(waved), "");
    }

    void aLineThatCanNeverShow() {
        const Project faulty = talk(
            R"([{"text": "A", "action": "set_flag:met"}, {"text": "B", "condition": "not flag:met"}])");
        QCOMPARE(findingsOf(faulty), "never-shown dialogues/elder/lines/1");
        QCOMPARE(
            findingsOf(talk(
                R"([{"text": "B", "condition": "not flag:met"}, {"text": "A", "action": "set_flag:met"}])")),
            "");
        const Project cutOff =
            talk(R"([{"text": "A", "next": "end"}, {"text": "B"}, {"text": "C"}])");
        QCOMPARE(findingsOf(cutOff), "never-shown dialogues/elder/lines/1");
        PLAYBENCH_CONTAINS(firstFindingOf(cutOff).message, "nothing leads to it");
    }

    void aMenuWhoseChoicesCanAllBeHidden() {
        const Project faulty = talk(
            R"([{"text": "Well?", "choices": [{"text": "Once", "condition": "not flag:asked", "action": "set_flag:asked"}]}])");
        QCOMPARE(findingsOf(faulty), "empty-menu dialogues/elder/lines/0");
        PLAYBENCH_CONTAINS(firstFindingOf(faulty).message,
                           "talk to elder, answer “Once”; talk to elder.");
        QCOMPARE(findingsOf(after(
                     faulty, insertEntry(faulty, editor::RecordKey{"dialogues", "elder"},
                                         "/lines/0/choices", 1,
                                         json(R"({"text": "Again", "condition": "flag:asked"})")))),
                 "");
    }

    void aLoopWithNoWayOut() {
        const Project faulty = talk(
            R"([{"id": "a", "text": "A"}, {"text": "B", "choices": [{"text": "Again", "next": "a"}]}])");
        QCOMPARE(firstFindingOf(faulty).code, "endless-loop");
        QCOMPARE(findingsOf(with(faulty, "dialogues/elder/lines/1/choices",
                                 R"([{"text": "Again", "next": "a"}, {"text": "Bye"}])")),
                 "");
    }

    void aKeyItemBehindItsOwnGate() {
        const auto vault = [](int chestColumn) {
            const Json level = drawnLevel(
                {"...#...", ".......", "...#..."},
                {placed("player_start", {0, 1}),
                 placed({{"kind", "gate"}, {"condition", "has_item:key"}}, {3, 1}, {1, 1}),
                 placed({{"kind", "chest"}, {"item", "key"}}, {chestColumn, 0})});
            return storyOf({{"items/key", json(R"({"name": "Key", "item_type": "key_item"})")},
                            {"levels/field", level}});
        };
        QCOMPARE(findingsOf(vault(5)), "key-item-unobtainable items/key");
        QCOMPARE(findingsOf(vault(1)), "");
    }

    void aRewardWithoutEnd() {
        QCOMPARE(findingsOf(talk(R"([{"text": "Here.", "action": "give_gold:5"}])")),
                 "endless-reward dialogues/elder/lines/0");
        QCOMPARE(
            findingsOf(talk(
                R"([{"text": "Here.", "condition": "not flag:paid", "action": "give_gold:5; set_flag:paid"}])")),
            "");
    }

    void anItemThatSellsForMoreThanItCosts() {
        const Project shop = with(
            withFile(errand(), "items/rope", R"({"name": "Rope", "price": 5, "sell_price": 5})"),
            "npcs/trader/wares", R"(["rope"])");
        QCOMPARE(findingsOf(shop), "");
        QCOMPARE(findingsOf(with(shop, "items/rope/sell_price", "6")),
                 "endless-reward items/rope/sell_price");
    }

    void sellingANeededItem() {
        QCOMPARE(findingsOf(errand()), "");
        const Project faulty = with(errand(), "items/gem/sell_price", "5");
        QCOMPARE(findingsOf(faulty), "dead-end items/gem/sell_price");
        PLAYBENCH_CONTAINS(firstFindingOf(faulty).message,
                           "The way there: open a chest in Drawn; talk to Trader, sell Gem.");
    }

    void usingUpANeededItem() {
        const Project faulty = with(errand(), "items/gem/item_type", R"("consumable")");
        QCOMPARE(findingsOf(faulty), "dead-end items/gem/item_type");
        QCOMPARE(findingsOf(
                     with(with(faulty, "npcs/trader/wares", R"(["gem"])"), "items/gem/price", "0")),
                 "");
    }

    void killingALimitedEnemyTooEarly() {
        const Project faulty =
            with(hunt(3), "modes/main/win_condition", R"("quest_complete:hunt")");
        QCOMPARE(firstFindingOf(faulty).code, "dead-end");
        PLAYBENCH_CONTAINS(firstFindingOf(faulty).message, "The way there: kill Rat in Drawn ×2.");
        QCOMPARE(findingsOf(with(faulty, "levels/field/triggers/0/action",
                                 R"("start_quest:hunt; progress:hunt.rats")")),
                 "");
    }

    void aGameThatCannotBeWon() {
        QCOMPARE(findingsOf(with(errand(), "modes/main/win_condition", R"("flag:never")")),
                 "unwinnable modes/main/win_condition");
    }

    void whatOnlyPlayCanDecideIsNotProven() {
        const Project project =
            with(hunt(2), "dialogues/elder/lines/0/condition", R"("gold >= 100")");
        QCOMPARE(findingsOf(project), "not-proven dialogues/elder/lines/0\nnot-proven quests/hunt");
    }

    void aSpentBudgetIsNeverFine() {
        const auto findings = editor::story::checkStory(*contentOf(rpg()), nullptr, 100);
        QVERIFY(!findings.empty());
        for (const editor::story::Finding& finding : findings) {
            PLAYBENCH_CONTAINS(finding.message, "The search ran out of its budget.");
        }
    }

    void independentQuestsDoNotMultiplyTheWork() {
        // Ten chains side by side have more than 10^15 states.
        QVERIFY(editor::story::checkStory(*contentOf(largeStory(100))).empty());
    }

    void validateRunsTheCheck() {
        const Sandbox sandbox("rpg");
        QCOMPARE(runProgram(sandbox, "playbench", {"validate", "project", "--strict"}).status, 0);
        sandbox.write("project/quests/orphan.json", R"({"title": "Orphan"})");
        const Finished strict =
            runProgram(sandbox, "playbench", {"validate", "project", "--strict"});
        QCOMPARE(strict.status, 1);
        PLAYBENCH_CONTAINS(strict.output,
                           "quests/orphan.json:1:1: warning: Nothing starts this quest.");
    }
};

const Suite<FaultsTest> faultsSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "faults_test.moc"
