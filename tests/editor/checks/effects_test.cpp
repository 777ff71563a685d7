#include "editor/checks/fixes.h"
#include "tests/editor/checks/small_game.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

/// The hero with a weapon and an item, an enemy and an NPC.
const Project& hamlet() {
    static const Project project = smallGame(
        {{"characters/hero", R"({"weapons": ["zap"], "items": ["ring"]})"},
         {"weapons/zap", R"({"damage": 1})"},
         {"items/ring", "{}"},
         {"enemies/rat", R"({"max_health": 1})"},
         {"npcs/odo", R"({"dialogue": "odo"})"},
         {"dialogues/odo",
          R"({"lines": [{"id": "a", "text": "Yes?", "choices": [{"text": "Bye."}]}]})"},
         {"levels/field",
          levelWithRoles(R"({"kind": "enemy", "enemy": "rat"}, {"kind": "npc", "npc": "odo"})")}});
    return project;
}

Project hamletWithTrigger(const std::string& record, const char* event, const char* action) {
    return with(hamlet(), record + "/triggers",
                Json::array({{{"on", event}, {"action", action}}}).dump());
}

Project hamletWithModifier(const std::string& record, const char* stat,
                           const char* operation = "flat") {
    return with(hamlet(), record + "/modifiers",
                Json::array({{{"stat", stat}, {"operation", operation}, {"value", 2}}}).dump());
}

class EffectsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aFlagThatIsNeverSetIsAWarningWhereverItIsRead() {
        const Project set = hamletWithTrigger("characters/hero", "dash", "set_flag:asked_odo");
        QCOMPARE(placesOfFindings(set), "no-effect characters/hero/triggers/0/action");
        for (const auto& [field, script] : std::map<std::string, Json>{
                 {"dialogues/odo/lines/0/choices/0/condition", "not flag:askd_odo"},
                 {"modes/main/win_condition", "time > 1 and flag:askd_odo"},
                 {"weapons/zap/damage", "if(flag:askd_odo, 1, 2)"},
                 {"dialogues/odo/lines/0/action", "heal:if(flag:askd_odo, 1, 2)"}}) {
            const editor::Analysis analysis(with(set, field, script.dump()));
            PLAYBENCH_CONTAINS(
                problemsOf(analysis.project()),
                "warning: Nothing sets the flag 'askd_odo'. Did you mean 'asked_odo'?");
            const auto fix = std::ranges::min(analysis.diagnostics(), editor::isMoreSevere,
                                              &editor::Diagnostic::severity)
                                 .fix;
            QCOMPARE(placesOfFindings(after(analysis.project(), editOf(analysis.project(), *fix))),
                     "");
        }
    }

    void aFlagFollowsEditsToItsSetter() {
        editor::Analysis analysis(with(hamlet(), "modes/main/win_condition", R"("flag:out")"));
        QCOMPARE(analysis.count(editor::Severity::Warning), 1);
        analysis.apply(must(
            setField(analysis.project(), {"dialogues", "odo"}, "/lines/0/action", "set_flag:out")));
        QCOMPARE(analysis.count(editor::Severity::Warning), 0);
        analysis.apply(must(removeField(analysis.project(), {"npcs", "odo"}, "/dialogue")));
        PLAYBENCH_CONTAINS(analysis.diagnostics().back().message, "No script that can run sets");
    }

    void aFileThatDoesNotParseMayBeTheSetter() {
        QCOMPARE(
            placesOfFindings(withFile(with(hamlet(), "modes/main/win_condition", R"("flag:out")"),
                                      "dialogues/odo", "{")),
            "syntax dialogues/odo");
    }

    void aScenarioMaySetItsOwnFlags() {
        constexpr auto scenario = R"({"name": "S", "expectations": [{"that": "flag:own"}]})";
        const Project project = withFile(hamlet(), "scenarios/s", scenario);
        QCOMPARE(placesOfFindings(project), "unset-flag scenarios/s/expectations/0/that");
        QCOMPARE(placesOfFindings(with(project, "scenarios/s/action", R"("set_flag:own")")), "");
    }

    void aTagThatNothingHasIsAWarning() {
        const Project project = with(hamlet(), "weapons/zap/condition", R"("tag:blesed")");
        PLAYBENCH_CONTAINS(problemsOf(with(project, "items/ring/tags", R"(["blessed"])")),
                           "Did you mean 'blessed'? [unknown-tag]");
        QCOMPARE(placesOfFindings(with(project, "items/ring/tags", R"(["blesed"])")), "");
    }

    void aChoiceNeedsText() {
        for (const char* text : {R"("")", R"(" \t")"}) {
            PLAYBENCH_CONTAINS(
                problemsOf(with(hamlet(), "dialogues/odo/lines/0/choices/0/text", text)),
                "blank button. [empty-text]");
        }
        QCOMPARE(placesOfFindings(with(hamlet(), "dialogues/odo/lines/0/text", R"("")")), "");
    }

    void aStatNeedsAReaderForItsHolder() {
        const Project project = withFile(hamletWithModifier("items/ring", "power"), "stats/power",
                                         R"({"name": "Power"})");
        QCOMPARE(placesOfFindings(project), "no-effect stats/power");
        QCOMPARE(placesOfFindings(
                     withFile(project, "weapons/spare", R"({"name": "S", "damage": "power"})")),
                 "no-effect stats/power; unused weapons/spare");
        QCOMPARE(placesOfFindings(with(project, "weapons/zap/damage", R"("power")")), "");
        const auto enemyDoes = [&](const char* action) {
            return placesOfFindings(
                with(project, "enemies/rat/triggers",
                     Json::array({{{"on", "hit"}, {"action", action}}}).dump()));
        };
        QCOMPARE(enemyDoes("heal:power"), "no-effect items/ring/modifiers/0/stat");
        QCOMPARE(enemyDoes("heal:other.power"), "");
    }

    void anEngineStatMeansSomethingOnlyToSome() {
        QCOMPARE(placesOfFindings(hamletWithModifier("enemies/rat", "pickup_range")),
                 "no-effect enemies/rat/modifiers/0/stat");
        QCOMPARE(placesOfFindings(hamletWithModifier("items/ring", "xp_value")),
                 "no-effect items/ring/modifiers/0/stat");
        QCOMPARE(placesOfFindings(hamletWithModifier("enemies/rat", "xp_value", "percent")), "");
        QCOMPARE(placesOfFindings(with(hamlet(), "enemies/rat/stats", R"({"max_health": 5})")),
                 "no-effect enemies/rat/stats/max_health");
    }

    void aShareOfNothingIsNothing() {
        const Project project = hamletWithModifier("items/ring", "crit_chance", "percent");
        PLAYBENCH_CONTAINS(messagesOfFindings(project), "'crit_chance' is always 0");
        QCOMPARE(
            placesOfFindings(with(project, "characters/hero/stats", R"({"crit_chance": 0.1})")),
            "");
    }

    void aScriptThatCannotWorkWhereItStandsIsAWarning() {
        for (const auto& [record, event, action, words] : std::vector<std::array<const char*, 4>>{
                 {"enemies/rat", "level_up", "heal", "happens only to players"},
                 {"enemies/rat", "death", "give_gold:5", "With 'other.' in front"},
                 {"characters/hero", "hit", "set_damage:5", "only in a 'deal' trigger"},
                 {"characters/hero", "interval", "trade", "only in a dialogue"},
                 {"characters/hero", "dash", "other.heal", "no other party"},
                 {"characters/hero", "dash", "heal:other.health", "no other party"},
                 {"characters/hero", "hit", "vanish", "only on an enemy"},
                 {"characters/hero", "death", "heal", "has just died"},
                 {"items/ring", "kill", "stun:1", "has just died"},
                 {"items/ring", "kill", "heal:if(item:ring, 1, 0)", "'pickup' trigger"}}) {
            PLAYBENCH_CONTAINS(problemsOf(hamletWithTrigger(record, event, action)), words);
        }
    }

    void theirWorkingFormsAreLeftAlone() {
        for (const auto& [record, event, action] : std::vector<std::array<const char*, 3>>{
                 {"enemies/rat", "death", "other.give_gold:5"},
                 {"characters/hero", "deal", "set_damage:5"},
                 {"characters/hero", "hit", "other.vanish"},
                 {"items/ring", "kill", "stun:1 (radius=50); heal; blast:3"},
                 {"items/ring", "pickup", "heal:if(item:ring, 1, 0)"}}) {
            QCOMPARE(placesOfFindings(hamletWithTrigger(record, event, action)), "");
        }
    }

    void whatThisProjectGivesNoOccasionIsAdvice() {
        for (const auto& [event, action, words] : std::vector<std::array<const char*, 3>>{
                 {"wave_start", "heal", "never happens in a mode that has it"},
                 {"arrive", "heal", "never happens in a mode that has it"},
                 {"dash", "repair", "defends walls"},
                 {"dash", "unlock:zap", "keeps a profile"},
                 {"dash", "spawn:rat(count=0)", "less than 1"},
                 {"gain", "trade", "none sets this off"}}) {
            const Project project = hamletWithTrigger("items/ring", event, action);
            PLAYBENCH_CONTAINS(messagesOfFindings(project), words);
            QCOMPARE(problemsOf(project), "");
        }
        QCOMPARE(placesOfFindings(with(hamletWithTrigger("items/ring", "dash", "heal"),
                                       "items/ring/triggers/0/chance", "0")),
                 "no-effect items/ring/triggers/0/chance");
    }

    void waresOpenByTradeInTheDialogueOrInWhatItSetsOff() {
        const Project stall = with(hamlet(), "npcs/odo/wares", R"(["ring"])");
        QCOMPARE(placesOfFindings(stall), "no-effect npcs/odo/wares");
        QCOMPARE(placesOfFindings(with(stall, "dialogues/odo/lines/0/action", R"("trade")")), "");
        QCOMPARE(placesOfFindings(
                     with(with(stall, "dialogues/odo/lines/0/action", R"("give_item:ring")"),
                          "items/ring/triggers", R"([{"on": "gain", "action": "trade"}])")),
                 "");
    }

    void anItemWorksOnlyAsItsTypeDoes() {
        QCOMPARE(placesOfFindings(with(hamlet(), "items/ring/heal", "5")),
                 "no-effect items/ring/heal");
        PLAYBENCH_CONTAINS(messagesOfFindings(with(hamletWithModifier("items/ring", "max_health"),
                                                   "items/ring/item_type", R"("consumable")")),
                           "a consumable works only by");
    }
};

const Suite<EffectsTest> effectsSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "effects_test.moc"
