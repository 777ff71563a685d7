#include "editor/dialogue/flow.h"
#include "editor/story/story_check.h"
#include "runtime/base/random.h"
#include "tests/editor/story/brute_force.h"
#include "tests/support/levels.h"
#include "tests/support/stories.h"
#include "tests/support/suite.h"

namespace playbench::tests {

namespace {

using editor::Location;

class Storyteller {
public:
    explicit Storyteller(int seed) : random_(RandomStream::derive(seed, "story")) {}

    std::map<std::string, Json> records() {
        std::map<std::string, Json> all = {
            {"items/gem",
             {{"name", "Gem"},
              {"item_type", "key_item"},
              {"max_count", 2},
              {"sell_price", random_.below(2)}}},
            {"npcs/trader", {{"name", "Trader"}, {"buys", true}}},
            {"modes/main",
             {{"story", {{"fade_time", 0}}},
              {"pickups", {{"health_orb_chance", 0}}},
              {"player", {{"inventory_slots", 9}}},
              {"win_condition",
               pick({"", "quest_complete:a", "quest_complete:b", "flag:x and has_item:gem",
                     "quest_complete:a and flag:y"})}}}};
        for (const std::string id : {"a", "b"}) {
            all["quests/" + id] = {
                {"title", id}, {"objectives", {{{"id", "do"}, {"target", 1 + random_.below(2)}}}}};
            all["dialogues/" + id] = {{"lines", lines()}};
        }
        if (random_.chance(0.5)) {
            all["quests/b"]["prerequisites"] = {"a"};
        }
        if (random_.chance(0.5)) {
            all["npcs/a"]["quest"] = pick({"a", "b"});
        }
        all["levels/field"]["triggers"] = {
            {{"on", "kill"},
             {"condition", condition()},
             {"action", pick({"progress:a.do", "progress:b.do", "set_flag:y"})}}};
        return all;
    }

    /// A second level, which there may be no way back from. Returns the exit that leads there.
    Json addCave(std::map<std::string, Json>& all) {
        std::vector<Json> things = entities();
        things.push_back(placed("player_start", {29, 0}));
        if (random_.chance(0.8)) {
            things.push_back(placed(
                {{"kind", "exit"}, {"level", "field"}, {"condition", condition()}}, {15, 15}));
        }
        const bool hasBarrier = random_.chance(0.4);
        if (hasBarrier) {
            things.push_back(placed({{"kind", "trigger_area"},
                                     {"when", pick({"entered", "left"})},
                                     {"condition", condition()},
                                     {"action", effect()},
                                     {"once", random_.chance(0.5)}},
                                    {barrierColumn, 0}, {1, 20}));
        }
        Json cave = drawnLevel(std::vector(20, std::string(30, '.')), things);
        if (hasBarrier) {
            cave["tags"] = {"barrier"};
        }
        cave["triggers"] = {
            {{"on", pick({"gain", "kill"})},
             {"action", pick({"progress:a.do", "set_flag:y", "clear_flag:x", "start_quest:b"})}}};
        all["levels/cave"] = cave;
        return placed({{"kind", "exit"}, {"level", "cave"}, {"condition", condition()}}, {15, 15});
    }

    std::vector<Json> entities() {
        std::vector<Json> all;
        for (int rat = random_.below(3); rat > 0; --rat) {
            all.push_back(placed({{"kind", "enemy"}, {"enemy", "rat"}}, {2, rat * 3}));
        }
        if (random_.chance(0.5)) {
            all.push_back(placed({{"kind", "chest"}, {"item", "gem"}}, {9, 9}));
        }
        if (random_.chance(0.4)) {
            all.push_back(placed({{"kind", "trigger_area"},
                                  {"condition", condition()},
                                  {"action", pick({"start_quest:b", "progress:a.do", "clear_flag:x",
                                                   "take_item:gem"})},
                                  {"once", random_.chance(0.5)}},
                                 {20, 9}, {1, 1}));
        }
        return all;
    }

    /// One more place that a script runs from, or way to get or lose a thing.
    void addTwist(int kind, std::map<std::string, Json>& all, std::vector<Json>& entities) {
        const auto addIdol = [&](const Json& fields) {
            all["items/idol"] = {{"name", "Idol"}, {"max_count", 1}};
            all["items/idol"].update(fields);
            entities.push_back(
                placed({{"kind", pick({"pickup", "chest"})}, {"item", "idol"}}, {25, 3}));
        };
        const auto addArea = [&](const char* action) {
            entities.push_back(
                placed({{"kind", "trigger_area"}, {"action", action}}, {25, 6}, {1, 1}));
        };
        switch (kind) {
        case 0:
            all["items/gem"]["triggers"] = triggerOn("gain");
            break;
        case 1:
            addIdol({{"triggers", triggerOn(pick({"gain", "kill", "arrive"}))}});
            break;
        case 2:
            addIdol({{"tags", {"holy"}}});
            all["items/gem"]["tags"] = {"holy"};
            all["modes/main"]["synergies"] = true;
            all["synergies/blessed"] = {
                {"name", "Blessed"},
                {"needs", {{{"tag", "holy"}, {"count", 1 + random_.below(2)}}}},
                {"triggers", triggerOn(pick({"gain", "gain", "kill"}))}};
            break;
        case 3:
            addIdol({{"item_type", "consumable"}, {"action", effect()}});
            break;
        case 4:
            all["elites/big"] = {{"name", "Big"}, {"triggers", triggerOn("death", "other.")}};
            entities.push_back(
                placed({{"kind", "enemy"}, {"enemy", "rat"}, {"elite", "big"}}, {25, 9}));
            break;
        case 5:
            all["loot_tables/gems"] = {
                {"name", "Gems"}, {"drop_chance", 1}, {"entries", {{{"item", "gem"}}}}};
            all["enemies/rat"] = {{"loot", "gems"}};
            all["modes/main"]["triggers"] = {
                {{"on", "pickup"}, {"condition", "item:gem"}, {"action", effect()}}};
            break;
        case 6:
            all["modes/main"]["lose_condition"] =
                pick({"flag:x and flag:y", "flag:y", "quest_complete:b"});
            break;
        case 7:
            all["characters/hero"] = {{"items", {"gem"}},
                                      {"triggers", triggerOn(pick({"gain", "kill", "arrive"}))}};
            break;
        case 8:
            all["modes/main"]["triggers"] = {
                {{"on", "interval"},
                 {"every", 0.01},
                 {"condition", fact()},
                 {"action", pick({"start_quest:b", "set_flag:y", "clear_flag:x"})}}};
            break;
        case 9:
            all["upgrades/gift"] = {{"name", "Gift"},
                                    {"triggers", triggerOn(pick({"gain", "kill"}))}};
            addArea("give_upgrade:gift");
            break;
        case 10:
            all["status_effects/curse"] = {
                {"name", "Curse"}, {"max_stacks", 1}, {"at_cap", effect()}};
            addArea("apply_status:curse");
            break;
        default:
            all["defenders/dog"] = {{"name", "Dog"}, {"triggers", triggerOn("gain")}};
            addArea("add_defender:dog");
        }
    }

    static constexpr int twists = 12;
    /// From this one on, a twist runs its script at a moment that the check does not follow.
    static constexpr int firstUnfollowed = 8;

private:
    std::string effect() {
        return pick({"set_flag:x", "set_flag:y", "clear_flag:x", "take_item:gem", "start_quest:a",
                     "start_quest:b", "progress:a.do", "progress:b.do"});
    }

    Json triggerOn(const std::string& event, const std::string& subject = "") {
        return {{{"on", event},
                 {"condition", subject.empty() ? condition() : ""},
                 {"action", subject + effect()}}};
    }

    std::string pick(const std::vector<std::string>& options) {
        return options[random_.below(static_cast<int>(options.size()))];
    }

    std::string fact() {
        const std::string negation = pick({"", "not "});
        return negation + pick({"flag:x", "flag:y", "has_item:gem", "quest_active:a",
                                "quest_complete:a", "quest_active:b"});
    }

    std::string condition() {
        std::string text = random_.chance(0.45) ? fact() : "";
        if (!text.empty() && random_.chance(0.3)) {
            text += pick({" and ", " or "});
            text += fact();
        }
        return text;
    }

    Json said(int lineCount) {
        std::string action;
        while (random_.chance(action.empty() ? 0.65 : 0.3)) {
            action += action.empty() ? "" : "; ";
            action += pick({"set_flag:x", "set_flag:y", "clear_flag:x", "give_item:gem",
                            "take_item:gem", "start_quest:a", "start_quest:b", "progress:a.do",
                            "progress:b.do", "give_gold:1"});
        }
        Json one = {{"text", "Words"}, {"condition", condition()}, {"action", action}};
        if (random_.chance(0.35)) {
            one["next"] = random_.chance(0.55) ? Json("end") : Json(random_.below(lineCount));
        }
        return one;
    }

    Json lines() {
        const int count = 1 + random_.below(4);
        Json all = Json::array();
        for (int line = 0; line < count; ++line) {
            all.push_back(said(count));
            for (int choice = random_.chance(0.45) ? 1 + random_.below(3) : 0; choice > 0;
                 --choice) {
                all.back()["choices"].push_back(said(count));
            }
        }
        return all;
    }

    RandomStream random_;
};

/// Lists where the check and the play differ. "Not proven" says nothing, and so differs from
/// nothing.
class Comparison {
public:
    Comparison(const content::ContentPtr& all, const Project& project)
        : findings(editor::story::checkStory(*all)), project_(project),
          played_(playEverything(all)) {
        for (const std::string id : {"a", "b"}) {
            compareDialogue(id);
            compareQuest(id);
        }
        expect("key-item-unobtainable", {{"items", "gem"}},
               !played_.reached.contains({{"items", "gem"}}));
        const bool hasGoal = valueIn(project, "modes/main/win_condition") != Json("");
        const Location goal = {{"modes", "main"}, "/win_condition"};
        expect("unwinnable", goal, hasGoal && !played_.canBeWon);
        compareDeadEnds("the game", played_.canBeWon && played_.hasDeadEnd,
                        says("not-proven", goal));
    }

    std::vector<editor::story::Finding> findings;
    std::string differences;

private:
    bool says(const std::string& code, const Location& place, bool anywhereInside = false) const {
        return std::ranges::any_of(findings, [&](const auto& one) {
            return one.code == code &&
                   (anywhereInside ? one.place.key == place.key : one.place == place);
        });
    }

    void expect(const std::string& code, const Location& place, bool isSo,
                bool anywhereInside = false) {
        if (says(code, place, anywhereInside) != isSo &&
            !(isSo && says("not-proven", place, anywhereInside))) {
            differences +=
                (isSo ? " missed " : " invented ") + code + " " + place.key.name() + place.pointer;
        }
    }

    void compareDeadEnds(const std::string& subject, bool isSo, bool isExcused) {
        const bool isSaid = std::ranges::any_of(findings, [&](const auto& one) {
            return one.message.starts_with("After this, " + subject);
        });
        if (isSaid != isSo && !(isSo && isExcused)) {
            differences += (isSo ? " missed" : " invented") + (" a dead end of " + subject);
        }
    }

    void compareDialogue(const std::string& id) {
        const editor::RecordKey key = {"dialogues", id};
        const Json lines = valueIn(project_, key.name() + "/lines");
        bool isAnyHidden = false;
        for (const editor::dialogue::Row row : editor::dialogue::Flow(lines).rows()) {
            const Location place = {key, row.pointer()};
            // Of those that hide each other, only the first is reported.
            if (played_.reached.contains(place)) {
                expect("never-shown", place, false);
            }
            isAnyHidden = isAnyHidden || !played_.reached.contains(place);
            expect("empty-menu", place, played_.emptyMenus.contains(place));
            expect("endless-reward", place, played_.endlessRewards.contains(place));
        }
        expect("never-shown", {key}, isAnyHidden, true);
        expect("endless-loop", {key}, played_.traps.contains(id), true);
    }

    void compareQuest(const std::string& id) {
        const Location quest = {{"quests", id}};
        const Location objective = {quest.key, "/objectives/0"};
        // One step is reported once, whatever it is the end of.
        compareDeadEnds(
            "the quest “" + id, played_.stuckQuests.contains(id),
            std::ranges::any_of(findings, [&](const auto& one) {
                return one.code == "dead-end" || one.place.key == quest.key ||
                       (one.code == "not-proven" && one.place.pointer == "/win_condition") ||
                       (one.place.key.type == "quests" &&
                        valueIn(project_, "quests/" + id + "/prerequisites").is_array());
            }));
        if ((valueIn(project_, "quests/" + id + "/prerequisites").is_array() &&
             (!played_.completedQuests.contains("a") ||
              says("not-proven", {{"quests", "a"}}, true))) ||
            says("not-proven", quest)) {
            return;
        }
        expect("quest-never-starts", quest, !played_.reached.contains(quest));
        if (played_.reached.contains(quest)) {
            expect("objective-never-advances", objective,
                   !played_.advancedObjectives.contains(objective));
            expect("objective-falls-short", objective,
                   played_.advancedObjectives.contains(objective) &&
                       !played_.reached.contains(objective));
        }
    }

    const Project& project_;
    Playable played_;
};

class AgreementTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theCheckAgreesWithPlayingEverything() {
        const int stories = std::max(200, qEnvironmentVariableIntValue("PLAYBENCH_STORIES"));
        std::map<std::string, int> storiesWith;
        std::string differences;
        for (int seed = 1; seed <= stories; ++seed) {
            Storyteller teller(seed);
            auto records = teller.records();
            std::vector<Json> entities = teller.entities();
            if (seed % 3 == 0) {
                entities.push_back(teller.addCave(records));
            }
            const int twist = seed % 5 < 3 ? seed / 5 % Storyteller::twists : -1;
            if (twist >= 0) {
                teller.addTwist(twist, records, entities);
            }
            const Project project = storyOf(records, entities);
            const Comparison comparison(contentOf(project), project);
            if (!comparison.differences.empty()) {
                differences += "Seed " + std::to_string(seed) + ":" + comparison.differences + "\n";
                qInfo("Seed %d: %s %s", seed, Json(records).dump().c_str(),
                      Json(entities).dump().c_str());
            }
            std::set<std::string> codes;
            for (const auto& finding : comparison.findings) {
                std::string code = finding.code;
                code += finding.message.starts_with("After this, the quest") ? " of a quest" : "";
                code += code == "not-proven" && twist >= Storyteller::firstUnfollowed
                            ? " with cause"
                            : "";
                storiesWith[code] += codes.insert(code).second ? 1 : 0;
            }
        }
        qInfo("Stories with each finding: %s", Json(storiesWith).dump().c_str());
        QVERIFY2(differences.empty(), differences.c_str());
        QVERIFY(storiesWith["not-proven"] * 10 < stories);
        for (const char* code :
             {"unwinnable", "dead-end", "dead-end of a quest", "quest-never-starts",
              "objective-never-advances", "objective-falls-short", "key-item-unobtainable",
              "never-shown", "empty-menu", "endless-loop", "endless-reward"}) {
            QVERIFY2(storiesWith[code] > 0, code);
        }
    }
};

const Suite<AgreementTest> agreementSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "agreement_test.moc"
